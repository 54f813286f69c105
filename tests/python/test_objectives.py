import math
import os

import pytest
from conftest import EXAMPLES, command, write

import memeplex


def study(evaluations=200, runs=1, **keys):
    problem = {"name": "python", "function": "model.py:f", "bounds": [[0, 1]] * 2, **keys}
    if "variables" in keys:
        del problem["bounds"]
    return {
        "runs": runs,
        "budget": {"evaluations": evaluations},
        "algorithms": "pso",
        "problems": problem,
    }


def test_the_example_finds_the_can_whose_height_is_its_diameter():
    best = memeplex.run(EXAMPLES / "own/can.yaml").table("best").best[0]
    radius = (330 / 2 / math.pi) ** (1 / 3)
    assert best == pytest.approx(6 * math.pi * radius**2 * 0.015 * 1.4, rel=1e-5)


@pytest.mark.parametrize("vectorized", [False, True])
def test_an_exception_fails_only_its_point_and_is_shown_once(vectorized, capsys):
    write(
        "model.py",
        """
        import numpy as np
        def f(x):
            print("chatter")
            if np.any(x[..., 0] > 0.7):
                raise ArithmeticError("diverged")
            return x[..., 1]
    """,
    )
    rows = memeplex.run({**study(vectorized=vectorized), "keep": ["evaluations"]}, ranks=2).table(
        "evaluations"
    )
    failed = rows.x1 > 0.7
    assert 0 < failed.sum() < 200
    assert set(rows.reason[failed]) - {""} == {"ArithmeticError: diverged"}
    assert list(rows.value[~failed]) == list(rows.x2[~failed])
    said = capsys.readouterr().err
    assert said.count("Traceback") == 1
    assert 'model.py", line 6, in f' in said
    assert "\n  Traceback" in said
    assert "chatter" in said


@pytest.mark.parametrize(
    ("trouble", "keys", "reason"),
    [
        ("os._exit(3)", {}, "Python ended with exit status 3"),
        ("time.sleep(99)", {"timeout": 1}, "it ran past the timeout of 1 s"),
    ],
)
def test_a_crash_or_a_hang_fails_only_its_point(trouble, keys, reason):
    write(
        "model.py",
        f"""
        import os, time
        def f(n):
            if n == 2: {trouble}
            return n
    """,
    )
    variables = {"n": {"bounds": [0, 3], "type": "integer"}}
    rows = memeplex.run(study(30, variables=variables, costly=True, **keys)).table("evaluations")
    assert set(rows.n) == {0, 1, 2, 3}
    assert list(rows.status == "failed") == list(rows.n == 2)
    assert rows.reason[rows.n == 2].iloc[0] == reason


@pytest.mark.parametrize("vectorized", [False, True])
def test_variables_and_parameters_arrive_with_their_types(vectorized):
    write(
        "model.py",
        """
        import numpy as np
        def f(n, law, size, rate, table, code, exact):
            assert [np.asarray(v).dtype.kind for v in (n, law, size, rate)] == list("iUif")
            assert (table, code, exact) == ({"a": [1, 2.5e-3]}, "007 'é'\\\\", True)
            return size + n + (law != "it's") + 0 * rate, n
    """,
    )
    variables = {
        "n": {"bounds": [1, 3], "type": "integer"},
        "law": {"choices": ["a b", "it's"]},
        "size": {"choices": [16, 8]},
        "rate": [0, 1],
    }
    parameters = {"table": {"a": [1, 2.5e-3]}, "code": "007 'é'\\", "exact": True}
    keys = {"outputs": ["cost", "load"], "constraints": ["load >= 2"], "vectorized": vectorized}
    assert (
        memeplex.run(study(variables=variables, parameters=parameters, **keys))
        .table("runs")
        .best[0]
        == 10
    )


def test_ranks_change_no_bit_and_a_changed_module_is_noticed():
    write("helper.py", "SHIFT = 0.25")
    write("random.py", "raise SystemError('this must not stand for the standard module')")
    write("model.py", "from helper import SHIFT\ndef f(x): return abs(x - SHIFT).sum()")
    alone = memeplex.run(study(runs=6), "alone.h5").table("runs")
    assert alone.equals(memeplex.run(study(runs=6), ranks=3).table("runs"))
    write("helper.py", "SHIFT = 0.75")
    with pytest.raises(memeplex.Error, match=r"helper\.py"):
        memeplex.run(study(runs=7))
    assert not os.path.exists("__pycache__")


@pytest.mark.parametrize(
    ("code", "keys", "message"),
    [
        ("def g(x): return 0", {}, "model.py has no f; it has g"),
        ("def f(x) return 0", {}, "SyntaxError"),
        ("import absent_module", {}, "No module named 'absent_module'"),
        ("def f(x, y): return 0", {}, "missing a required argument: 'y'"),
        ("def f(x): pass", {}, "it returned None"),
        ("def f(x): return 1, 2", {}, "returned 2 numbers, not 1"),
        ("def f(x): return {'a': 1}", {"outputs": ["a", "b"]}, "returned no b"),
        ("", {"function": "model.py"}, "a file and a name"),
        ("", {"function": "other.py:f"}, "there is no file"),
        ("", {"interpreter": "python0"}, "there is no program python0"),
    ],
)
def test_unfit_code_is_refused_with_its_cause(code, keys, message):
    write("model.py", code)
    with pytest.raises(memeplex.Error, match=message):
        memeplex.run(study(10**6, **keys))


def test_reading_results_runs_none_of_their_code():
    write(
        "model.py",
        """
        open("ran", "w").close()
        def f(x): return x[0]
        class Mine:
            def __init__(self, low, high, evaluations, rng): self.low = low
            def ask(self): return self.low
            def tell(self, x, f): pass
    """,
    )
    settings = study(5)
    settings["problems"] = [settings["problems"], {"name": "sphere", "dimension": 2}]
    settings["algorithms"] = {"name": "python", "class": "model.py:Mine"}
    memeplex.run(settings)
    os.remove("ran")
    assert command("report", "study.h5", "--html", "page.html").returncode == 0
    assert "search-python" in memeplex.load("study.h5").figures()
    assert not os.path.exists("ran")


def test_true_and_false_are_no_text_and_a_computed_import_is_noticed():
    write("helper.py", "COST = 10")
    write(
        "model.py",
        "helper = __import__('hel' + 'per')\ndef f(damp): return helper.COST if damp else 0",
    )
    settings = study(20, variables={"damp": {"choices": [False, True]}})
    assert memeplex.run(settings).table("runs").best[0] == 0
    write("helper.py", "COST = -1")
    with pytest.raises(memeplex.Error, match=r"helper\.py"):
        memeplex.run(settings)
