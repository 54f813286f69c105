import json
import os

import pytest
from conftest import EXAMPLES, command, write

import memeplex

MINE = """
    import os, signal, numpy as np
    class Mine:
        def __init__(self, low, high, evaluations, rng):
            self.centre, self.rng, self.best, self.asks = high, rng, np.inf, 0
        def ask(self):
            self.asks += 1
            if self.asks == 20 and os.path.exists("trouble"): {trouble}
            return self.centre + {noise}
        def tell(self, x, f):
            if f.min() < self.best: self.best, self.centre = f.min(), x[f.argmin()]
"""
NOISE = "self.rng.normal(size=(7, len(self.centre)))"


def study(problem="sphere", **keys):
    algorithms = {"name": "python", "class": "mine.py:Mine"}
    return {
        "runs": 2,
        "budget": {"evaluations": 2000},
        "problems": problem,
        "algorithms": algorithms,
        **keys,
    }


def test_the_example_sweeps_its_parameter_and_ranks_change_no_bit():
    alone = memeplex.run(EXAMPLES / "own/wolves.yaml", "alone.h5", overrides={"runs": 3}).table(
        "runs"
    )
    shared = memeplex.run(EXAMPLES / "own/wolves.yaml", ranks=3, overrides={"runs": 3})
    assert alone.equals(shared.table("runs"))
    assert set(alone.evaluations) == {10000}
    assert alone.best.nunique() >= 20
    assert set(shared.table("ranks").algorithm) == {
        "wolves parameters.a=1",
        "wolves parameters.a=2",
        "pso",
        "jso",
    }


@pytest.mark.parametrize("noise", [NOISE, "np.random.normal(size=(7, len(self.centre)))"])
@pytest.mark.parametrize("problem", ["sphere", "spring"])
def test_a_stopped_run_goes_on_to_the_same_bits(problem, noise):
    write("mine.py", MINE.format(trouble="os.kill(os.getppid(), signal.SIGTERM)", noise=noise))
    write("study.yaml", json.dumps(study(problem, budget={"evaluations": 20000})))
    write("trouble", "")
    assert command("run", "study.yaml").returncode == 75
    assert any(name.endswith("state") for name in os.listdir("study.h5.work"))
    os.remove("trouble")
    assert (
        memeplex.run("study.yaml")
        .table("runs")
        .equals(memeplex.run("study.yaml", "whole.h5").table("runs"))
    )


def test_randomness_beside_the_seed_is_named_when_a_run_is_resumed():
    write(
        "mine.py",
        MINE.format(
            trouble="os.kill(os.getppid(), signal.SIGTERM)",
            noise="np.random.default_rng(None if self.asks > 1 else 1).normal(size=(7, 30))",
        ),
    )
    write("study.yaml", json.dumps(study(budget={"evaluations": 20000})))
    write("trouble", "")
    assert command("run", "study.yaml").returncode == 75
    assert "does not come from its seed" in command("run", "study.yaml").stderr


@pytest.mark.parametrize(
    ("trouble", "message"),
    [
        ("return np.zeros((30, 7))", r"shape \(30, 7\), not \(N, 30\)"),
        (
            "return np.full((2, 30), np.nan)",
            "NaN as coordinate 1 of point 1, after 133 evaluations",
        ),
        ("return []", "ask gave no points"),
        ("return None", "ask returned None"),
        ("1 / 0", "(?s)ZeroDivisionError.*line 8, in ask"),
        ("os.abort()", "Python ended with signal 6"),
    ],
)
def test_a_faulty_optimiser_is_named_and_saved_work_is_kept(trouble, message):
    write("mine.py", MINE.format(trouble=trouble, noise=NOISE))
    memeplex.run(study())
    write("trouble", "")
    with pytest.raises(memeplex.Error, match=f"(?s)mine.py:Mine: .*{message.removeprefix('(?s)')}"):
        memeplex.run(study(runs=3))
    assert len(memeplex.load("study.h5").table("runs")) == 2


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"budget": {"iterations": 5}}, "needs a budget in evaluations"),
        (
            {"algorithms": {"name": "python", "class": "mine.py:Mine", "parameters": {"b": 1}}},
            "unexpected keyword argument 'b'",
        ),
        (
            {
                "algorithms": {
                    "name": "islands",
                    "of": [{"name": "python", "class": "mine.py:Mine"}],
                }
            },
            "takes no migrants",
        ),
    ],
)
def test_unfit_settings_are_refused(keys, message):
    write("mine.py", MINE.format(trouble="pass", noise=NOISE))
    with pytest.raises(memeplex.Error, match=message):
        memeplex.run(study(**keys))


def test_a_changed_class_is_never_pooled_with_the_old():
    write("mine.py", MINE.format(trouble="pass", noise=NOISE))
    memeplex.run(study())
    write("mine.py", MINE.format(trouble="pass", noise="2 * " + NOISE))
    with pytest.raises(memeplex.Error, match=r"mine\.py"):
        memeplex.run(study(runs=3))


@pytest.mark.parametrize(
    ("noise", "message"),
    [
        ("np.random.default_rng().normal(size=(7, 30))", "other points with the same seed"),
        ("(np.random.seed(42) or np.random.normal(size=(7, 30)))", "sets a seed of its own"),
    ],
)
def test_a_class_whose_runs_would_not_repeat_or_not_differ_is_refused(noise, message):
    write("mine.py", MINE.format(trouble="pass", noise=noise))
    with pytest.raises(memeplex.Error, match=message):
        memeplex.run(study())
