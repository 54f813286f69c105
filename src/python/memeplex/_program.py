"""Calls the command line, which starts ranks, draws figures and writes wells."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from memeplex._core import Error

PROGRAM = Path(__file__).resolve().parent / "program"
MOST_RANKS = 1024


def call(
    words: Sequence[str | os.PathLike[str]],
    *,
    ranks: int = 1,
    given: str = "",
    out: int = subprocess.DEVNULL,
) -> None:
    """Pass on what the program says, and raise its error. Ctrl-C waits until it has saved."""
    if not 1 <= ranks <= MOST_RANKS:
        raise Error(f"ranks must be from 1 to {MOST_RANKS}, not {ranks}")
    launcher = ["mpirun", "--oversubscribe", "-n", str(ranks)] if ranks > 1 else []
    with subprocess.Popen(
        [*launcher, PROGRAM.resolve(), *words],
        stdin=subprocess.PIPE,
        stdout=out,
        stderr=subprocess.PIPE,
        env={"MEMEPLEX_PYTHON": sys.executable, **os.environ},
        encoding="utf-8",
        errors="replace",
        start_new_session=True,
    ) as job:
        assert job.stdin and job.stderr
        error = ""
        try:
            job.stdin.write(given)
            job.stdin.close()
            for line in job.stderr:
                if error or line.startswith("error: "):
                    error += line
                else:
                    sys.stderr.write(line)
        except BaseException:
            # mpirun passes this signal on, and would kill the ranks on any other.
            job.send_signal(signal.SIGUSR1)
            sys.stderr.write(job.stderr.read())
            raise
    if job.returncode != 0:
        message = error.removeprefix("error: ").split("\n" + "-" * 50)[0].strip()
        raise Error(message or f"memeplex ended with status {job.returncode}")
