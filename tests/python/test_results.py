import io
import re

import numpy as np
import pandas as pd
import pytest
from conftest import EXAMPLES, command

import memeplex


def test_tables_equal_the_commands_and_a_label_stays_text_in_a_notebook():
    algorithms = [{"name": "pso", "label": "<b>=1"}, "jso"]
    results = memeplex.run(
        {"runs": 3, "budget": {"evaluations": 500}, "problems": "sphere", "algorithms": algorithms}
    )
    printed = pd.read_csv(
        io.StringIO(command("report", "study.h5", "--table", "runs", "--format", "csv").stdout),
        float_precision="round_trip",
    )
    assert (
        results.table("runs")
        .drop(columns="algorithm")
        .equals(printed.drop(columns="algorithm").astype(results.table("runs").dtypes[1:]))
    )
    assert list(results.table("tests", control="jso").algorithm) == ["<b>=1"]
    assert "history" in results.tables
    assert "&lt;b&gt;=1" in results._repr_html_()
    assert "<b>" not in results._repr_html_()
    assert "<svg" in results.figures()["convergence"]._repr_svg_()
    with pytest.raises(memeplex.Error, match="summary"):
        results.table("sumary")
    with pytest.raises(memeplex.Error, match=r"absent\.h5"):
        memeplex.load("absent.h5")


def test_predict_gives_the_same_for_a_file_and_for_its_data_frame():
    results = memeplex.run(EXAMPLES / "porosity.yaml", overrides={"models": ["ridge"]})
    command("example", "field")
    from_file = results.predict("field/SYNTH-7.las")
    assert set(from_file.FILE) == {"SYNTH-7.las"}
    command("predict", str(results.path), "field/SYNTH-7.las", "-o", "out")
    read = io.StringIO(command("inspect", "out/SYNTH-7.las", "--csv").stdout)
    assert from_file.iloc[:, 1:].equals(pd.read_csv(read, float_precision="round_trip"))
    rows = from_file.loc[:, :"POR_PRED"].iloc[:, 1:-1].iloc[::-1].copy()
    rows.iloc[5] = np.nan
    from_frame = results.predict(rows)
    assert list(from_frame.index) == list(rows.index)
    assert np.isnan(from_frame.POR_PRED.iloc[5])
    kept = from_frame.POR_PRED.dropna()
    assert len(kept) > 300
    assert list(kept) == pytest.approx(list(from_file.POR_PRED[kept.index]), rel=1e-4)


def test_the_manuals_examples_run():
    names = {}
    for page in "python.md", "own-optimiser.md":
        for code in re.findall(
            r"```python\n(.*?)```", (EXAMPLES.parent / "docs" / page).read_text(), re.S
        ):
            exec(code, names)
    assert names["result"].fun == pytest.approx(2)
    assert names["search"].result.fun < 1e-8
    assert len(names["results"].table("runs")) == 20
    assert memeplex.minimize(sum, [(0, 1)], names["RandomSearch"]).fun < 0.01
