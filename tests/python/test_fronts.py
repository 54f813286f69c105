from pathlib import Path

import numpy as np
import pytest
from conftest import write

import memeplex

BOUNDS = [(-4, 4), (-4, 4)]
SAMPLER = """
    import os, signal, numpy as np
    class Sampler:
        def __init__(self, low, high, evaluations, rng, objectives=1):
            self.rng, self.centre, self.objectives, self.asks = rng, high, objectives, 0
        def ask(self):
            self.asks += 1
            return self.centre + self.rng.normal(size=(7, len(self.centre)))
        def tell(self, x, f):
            assert f.shape == (7, self.objectives)
            self.centre = x[f.sum(axis=1).argmin()]
    class Single:
        def __init__(self, low, high, evaluations, rng): pass
        def ask(self): return [[0, 0]]
        def tell(self, x, f): pass
    def wells(x):
        return x[0] ** 2 + x[1] ** 2, (x[0] - 2) ** 2 + x[1] ** 2
"""


def wells(x):
    return x[0] ** 2 + x[1] ** 2, (x[0] - 2) ** 2 + x[1] ** 2


def study(algorithm):
    write("own.py", SAMPLER)
    problem = {"name": "python", "function": "own.py:wells", "bounds": BOUNDS, "objectives": 2}
    return {"budget": {"evaluations": 500}, "problems": problem, "algorithms": algorithm}


def test_minimize_gives_the_front_within_a_constraint():
    right = {"type": "ineq", "fun": lambda x: x[0] - 0.5}
    result = memeplex.minimize(wells, BOUNDS, evaluations=3000, objectives=2, constraints=right)
    assert result.success
    assert result.x.shape == result.fun.shape == (100, 2)
    assert np.array_equal(result.fun, [wells(x) for x in result.x])
    assert np.allclose(result.x, np.c_[np.linspace(0.5, 2, 100), np.zeros(100)], atol=0.2)


def test_minimize_the_loop_and_a_study_agree():
    result = memeplex.minimize(wells, BOUNDS, "nsga2", 500, objectives=2)
    search = memeplex.Optimizer("nsga2", BOUNDS, 500, objectives=2)
    while not search.done:
        search.tell([wells(x) for x in search.ask()])
        assert (np.diff(search.result.fun[:, 1]) < 0).all()
    assert np.array_equal(search.result.fun, result.fun)
    front = memeplex.run(study("nsga2"), output="s.h5").table("front")
    assert np.array_equal(front[["f1", "f2"]], result.fun)


def test_an_optimiser_of_ones_own_takes_several_objectives_only_if_it_says_so():
    own = {"name": "python", "class": "own.py:Sampler"}
    front = memeplex.run(study(own), output="s.h5").table("front")
    assert len(front) > 10
    assert front.x1.between(-0.5, 2.5).all()
    classes = {}
    exec(Path("own.py").read_text(), classes)
    result = memeplex.minimize(wells, BOUNDS, classes["Sampler"], 500, objectives=2)
    assert np.array_equal(front[["f1", "f2"]], result.fun)
    with pytest.raises(ValueError, match="it optimises one objective"):
        memeplex.minimize(wells, BOUNDS, classes["Single"], 500, objectives=2)


def test_a_missing_count_of_objectives_is_named():
    with pytest.raises(ValueError, match="give objectives=N"):
        memeplex.minimize(wells, BOUNDS)


def test_a_lone_nan_is_a_failed_evaluation():
    def front(failure):
        return memeplex.minimize(
            lambda x: failure if x[0] > 1 else wells(x), BOUNDS, evaluations=300, objectives=2
        )

    assert np.array_equal(front(np.nan).x, front([np.nan, np.nan]).x)
    assert "gave no finite value" in front(np.inf).message
    with pytest.raises(ValueError, match="returned 1 number, not 2"):
        front(1e9)


def test_indicators():
    found = memeplex.indicators([[1, 2], [2, 1]], [3, 3], [[1, 1], [1, 3]])
    assert found == (3, 0, 1, 0.5)
