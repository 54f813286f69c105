"""Running studies, and reading their results."""

from __future__ import annotations

import dataclasses
import html
import os
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Union

from memeplex import _core, _program
from memeplex._settings import to_yaml

if TYPE_CHECKING:
    import pandas as pd

Place = Union[str, os.PathLike[str]]


@dataclasses.dataclass(frozen=True)
class Figure:
    """A figure that shows itself in a notebook."""

    name: str
    svg: str = dataclasses.field(repr=False)

    def _repr_svg_(self) -> str:
        return self.svg


def _read_predicted(file: Path, scratch: Path) -> pd.DataFrame:
    """A file that `predict` wrote. Its LAS is plain, but a table keeps its own style."""
    import pandas as pd

    with file.open("rb") as text:
        if text.readline() == b"~Version Information\r\n":
            header = b"".join(iter(text.readline, b"~ASCII\r\n")).decode()
            curves = header.split("\n~Curve Information\r\n")[1].split("\n~")[0].splitlines()
            names = [line.split(".")[0].strip() for line in curves]
            return pd.read_csv(
                text, sep=r"\s+", names=names, na_values=["-999.25"], float_precision="round_trip"
            )
    with scratch.open("wb") as out:
        _program.call(["inspect", file, "--csv"], out=out.fileno())
    return pd.read_csv(scratch, float_precision="round_trip")


class Results:
    """The results of a study, finished or not. They show themselves in a notebook."""

    def __init__(self, path: Place) -> None:
        self._own = _core.Results(os.fspath(path))
        self.path = Path(path).absolute()

    @property
    def tables(self) -> list[str]:
        """The names that `table` takes."""
        return self._own.tables()

    def table(self, name: str = "summary", control: str = "") -> pd.DataFrame:
        """A table of `memeplex report`. `control` is the label that others are tested against."""
        import pandas as pd  # slow to import, and `minimize` does without it

        return pd.DataFrame(self._own.table(name, control))

    def figures(self, folder: Place | None = None) -> dict[str, Figure]:
        """The figures by name. A `folder` gets them as SVG, PDF and PNG, with their data."""
        with tempfile.TemporaryDirectory() as scratch:
            place = Path(folder or scratch).absolute()
            _program.call(["report", self.path, "--figures", place])
            drawn = sorted(place.glob("*.svg"))
            return {one.stem: Figure(one.stem, one.read_text("utf-8")) for one in drawn}

    def predict(
        self,
        wells: Place | Sequence[Place] | pd.DataFrame,
        model: str | None = None,
    ) -> pd.DataFrame:
        """Apply a fitted model to LAS files, tables, folders of them, or a DataFrame.

        Returns their rows with the prediction. Rows of files have their name in the column FILE.
        """
        import pandas as pd

        with tempfile.TemporaryDirectory() as scratch:
            if isinstance(wells, pd.DataFrame):
                files = [Path(scratch, "rows.csv")]
                # The numbers find each row again, since the reader skips those that are empty.
                numbered = wells.assign(MEMEPLEX_ROW=range(len(wells)))
                numbered.to_csv(files[0], index=wells.index.name is not None)
            else:
                listed = [wells] if isinstance(wells, (str, os.PathLike)) else wells
                files = [Path(one).absolute() for one in listed]
            place, table = Path(scratch, "predicted"), Path(scratch, "table.csv")
            chosen = [f"--model={model}"] if model else []
            _program.call(["predict", self.path, *files, "-o", place, *chosen])
            frames = {file.name: _read_predicted(file, table) for file in sorted(place.iterdir())}
        if isinstance(wells, pd.DataFrame):
            rows = frames["rows.csv"].set_index("MEMEPLEX_ROW", drop=False)
            added = rows.loc[:, "MEMEPLEX_ROW":].iloc[:, 1:].reindex(range(len(wells)))
            return pd.concat([wells, added.set_axis(wells.index)], axis=1)
        return pd.concat(frames, names=["FILE"]).reset_index(0).reset_index(drop=True)

    def __repr__(self) -> str:
        shown = [self.table(name).to_string(max_rows=60) for name in self._own.main_tables()]
        return "\n\n".join([*shown, *self._own.warnings()])

    def _repr_html_(self) -> str:
        said = [*self._own.warnings(), *self.table("findings").iloc[:, 0]]
        shown = [self.table(name).to_html(max_rows=60) for name in self._own.main_tables()]
        return "".join([*(f"<p>{html.escape(line)}</p>" for line in said), *shown])


def load(path: Place) -> Results:
    """Open the results of a study. No code in them is run."""
    return Results(path)


def run(
    study: Place | Mapping[str, Any],
    output: Place | None = None,
    ranks: int = 1,
    *,
    overrides: Mapping[str, Any] | None = None,
    fresh: bool = False,
) -> Results:
    """Run a study, or go on with it, as `memeplex run` does. Ctrl-C saves the work.

    Args:
        study: An experiment file, or a dict of its settings with paths from the current folder.
        output: The results file; by default the experiment's name, or "study", with ".h5".
        ranks: How many MPI ranks to start.
        overrides: Settings to change, as in {"budget.evaluations": 5000}.
        fresh: Whether to discard the output and its saved work first.
    """
    if isinstance(study, Mapping):
        file, given, stem = "-", to_yaml(dict(study)), "study"
    else:
        file, given, stem = os.path.join(".", study), "", Path(study).stem
    path = os.fspath(output or f"{stem}.h5")
    changes = [f"--set={key}={to_yaml(value)}" for key, value in (overrides or {}).items()]
    words = ["run", file, f"--output={path}", *changes, *(["--fresh"] if fresh else [])]
    _program.call(words, ranks=ranks, given=given)
    return Results(path)
