"""results_page.py MEMEPLEX: holds docs/results.md to a study of each kind.

Its tables must have the columns that it lists, its datasets must exist, and its examples must read
with h5py what `memeplex report` prints.
"""

import csv
import fnmatch
import math
import os
import pathlib
import re
import subprocess
import sys
import tempfile

import h5py
import numpy as np

MEMEPLEX = os.path.abspath(sys.argv[1])
CHECKOUT = pathlib.Path(__file__).resolve().parents[2]
PAGE = (CHECKOUT / "docs/results.md").read_text()
STUDIES = [
    ("benchmark", "quickstart", "runs=2", "budget.evaluations=5000"),
    ("benchmark", "own/reactor", "budget.evaluations=50"),
    ("regression", "porosity", "models=auto"),
    ("classification", "oil-layers", "reducts=exact", "models={name: svm, cost: 1, gamma: 0.1}"),
]
# What the page's capitals stand for in the table `evaluations`.
OWN_COLUMNS = {
    "reactor": "temperature, flow, volume, catalyst, tanks, wall, mixer, cost, stress, conversion, "
}


def memeplex(*arguments, check=True):
    return subprocess.run([MEMEPLEX, *arguments], capture_output=True, text=True, check=check)


def table(experiment, name):
    text = memeplex("report", experiment + ".h5", "--table", name, "--format", "csv").stdout
    return csv.DictReader(text.splitlines())


def column(experiment, name, wanted, **where):
    values = [row[wanted] for row in table(experiment, name) if where.items() <= row.items()]
    assert values, (name, where)
    return values


def numbers(*arguments, **where):
    return [float(value) for value in column(*arguments, **where)]


def section(title):
    return PAGE.split(f"### {title}\n")[1].split("\n#")[0]


def check_tables(study, experiment):
    text = section(study.capitalize()).replace("VARIABLES, OUTPUTS, ", OWN_COLUMNS.get(experiment, ""))
    text = text.replace("probability_CLASS for each class", "probability_0, probability_1")
    listed = {}
    for line in text.splitlines():
        if line.startswith("| Table |"):
            first = ["algorithm", "problem", "dimension"] if "after" in line else []
        elif row := re.match(r"\| `(.+?)` \| ([^:|]+)", line):
            listed[row[1]] = first + re.sub(r" \(.*?\)", "", row[2]).strip().split(", ")
    for name, columns in listed.items():
        found = [each for each in table(experiment, name).fieldnames if each not in ("data", "outputs")]
        assert found == columns, (study, name, found)
    offer = memeplex("report", experiment + ".h5", "--table", "?", check=False).stderr
    for name in re.split(", | or ", offer.strip().split("; use ")[1]):
        assert name == "findings" or f"`{name}`" in text, (study, name)


def check_datasets(study, experiment, group, common):
    rows = section(f"Of a {study}").split(f"| Dataset in `/{group}` |")[1].split("\n\n")[0]
    cells = re.findall(r"^\| (`.+?`) \|", rows, re.MULTILINE)
    listed = re.findall("`(.+?)`", " ".join(cells)) + common.split()
    with h5py.File(experiment + ".h5") as file:
        assert f"`format_version` ({file.attrs['format_version']})" in PAGE
        found = {name for name in file[group] if not name.endswith("_rows")}
    for pattern in listed:
        assert fnmatch.filter(found, pattern), (study, pattern)
    for name in found:
        assert any(fnmatch.fnmatch(name, pattern) for pattern in listed), (study, name)


def check_examples():
    read = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)), read)

    assert list(read["best"]) == numbers("quickstart", "runs", "best", algorithm="pso", problem="ackley")
    first_run = {"algorithm": read["algorithm"][0], "problem": read["problem"][0], "run": "1"}
    assert list(read["evaluations"]) == numbers("quickstart", "history", "evaluations", **first_run)
    assert list(read["curve"]) == numbers("quickstart", "history", "best", **first_run)

    stress = [float(value or "nan") for value in column("reactor", "evaluations", "stress")]
    assert np.array_equal(read["stress"], stress, equal_nan=True)

    assert list(read["wells"]) == column("porosity", "predictions", "well", model="auto")
    assert list(read["predicted"]) == numbers("porosity", "predictions", "predicted", model="auto")
    assert math.isclose(read["rmse"], *numbers("porosity", "summary", "rmse", model="auto"))

    assert list(read["predicted_classes"]) == column("oil-layers", "predictions", "predicted", model="svm")
    assert [" ".join(read["reduct"])] == column("oil-layers", "reducts", "attributes", method="exact")


def check_editing():
    path = pathlib.Path("reactor.h5")
    sealed = path.read_bytes()
    path.write_bytes(sealed[:1000] + bytes([sealed[1000] ^ 1]) + sealed[1001:])
    assert "checksum" in memeplex("report", path, check=False).stderr

    path.write_bytes(sealed)
    h5py.File(path, "r+").close()
    assert path.stat().st_size == len(sealed) - 48
    with h5py.File(path, "r+") as file:
        file["runs/best"][0] = 5
    assert numbers("reactor", "runs", "best") == [5]


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    for study, path, *changes in STUDIES:
        experiment = os.path.basename(path)
        overrides = [word for change in changes for word in ("--set", change)]
        memeplex("run", CHECKOUT / "experiments" / f"{path}.yaml", *overrides)
        check_tables(study, experiment)
        check_datasets(study, experiment, "runs", "series run")
    common = "name algorithm problem runs settings fingerprint version commit revision"
    check_datasets("benchmark", "reactor", "series", common)
    check_examples()
    check_editing()
print(f"ok: the tables, and the files as h5py {h5py.__version__} reads them, are as docs/results.md says")
