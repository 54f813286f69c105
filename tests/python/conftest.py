import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import memeplex

EXAMPLES = Path(__file__).parents[2] / "experiments"
PROGRAM = memeplex._program.PROGRAM.resolve()


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MEMEPLEX_PYTHON", sys.executable)
    if os.geteuid() == 0:
        monkeypatch.setenv("OMPI_ALLOW_RUN_AS_ROOT", "1")
        monkeypatch.setenv("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1")


def write(name, text):
    Path(name).write_text(textwrap.dedent(text))


def command(*words):
    return subprocess.run([PROGRAM, *words], capture_output=True, text=True, check=False)
