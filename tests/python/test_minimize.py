import re
import signal
import sys

import numpy as np
import pytest
import scipy.optimize
from conftest import EXAMPLES, write

import memeplex

BOUNDS = [(-5, 5)] * 4


def bowl(x):
    return ((x - 1) ** 2).sum(axis=-1)


def test_the_readme_example_runs():
    names = {}
    exec(
        re.search(r"```python\n(.*?)```", (EXAMPLES.parent / "README.md").read_text(), re.S)[1],
        names,
    )
    assert names["result"].fun < 1e-8


@pytest.mark.parametrize("algorithm", ["auto", "isfla", {"name": "pso", "islands": {"count": 3}}])
def test_every_way_to_call_gives_the_same_bits(algorithm):
    one = memeplex.minimize(bowl, BOUNDS, algorithm, 777, seed=5)
    batch = memeplex.minimize(bowl, BOUNDS, algorithm, 777, seed=5, vectorized=True)
    search = memeplex.Optimizer(algorithm, BOUNDS, 777, seed=5)
    while not search.done:
        search.tell([bowl(x) for x in search.ask()])
    write("model.py", "def bowl(x): return ((x - 1) ** 2).sum(axis=-1)")
    problem = {"name": "python", "function": "model.py:bowl", "bounds": BOUNDS}
    problems = [problem, {**problem, "vectorized": True, "label": "batch"}]
    study = memeplex.run(
        {"seed": 5, "budget": {"evaluations": 777}, "problems": problems, "algorithms": algorithm}
    )
    assert one.nfev == 777
    assert [batch.fun, search.result.fun, *study.table("runs").best] == [one.fun] * 4
    assert list(study.table("points").x) == [*one.x, *search.result.x]


def test_scipys_constraints_give_hock_and_schittkowskis_problem_71():
    result = memeplex.minimize(
        lambda x: x[0] * x[3] * x[:3].sum() + x[2],
        scipy.optimize.Bounds(1, 5),
        x0=[1, 5, 5, 1],
        evaluations=2000,
        constraints=[
            {"type": "ineq", "fun": lambda x, least: x.prod() - least, "args": (25,)},
            scipy.optimize.NonlinearConstraint(lambda x: x @ x, 40, 40),
            scipy.optimize.LinearConstraint([[1, 1, 1, 1], [1, 0, 0, -1]], [0, -9], 20),
        ],
    )
    assert result.success
    assert result["fun"] == pytest.approx(17.0140173, abs=1e-4)


def test_integers_a_start_and_arguments():
    seen = []

    def distance(x, to):
        seen.append(x)
        return ((x - to) ** 2).sum()

    result = memeplex.minimize(
        distance, [(-9.5, 9.5)] * 2, "jso", 2000, x0=[3, 4], args=(1.4,), integrality=[True, False]
    )
    assert list(seen[0]) == [3, 4]
    assert all(x[0] == round(x[0]) and abs(x[0]) <= 9 for x in seen)
    assert result.x == pytest.approx([1, 1.4], abs=1e-3)


def test_no_feasible_point_and_no_value_are_no_success():
    never = memeplex.minimize(
        bowl, BOUNDS, "jso", 300, constraints={"type": "ineq", "fun": lambda x: x[0] - 6}
    )
    assert (never.success, never.status, never.maxcv) == (False, 1, pytest.approx(1))
    assert np.isnan(never.fun)
    assert memeplex.minimize(lambda x: np.nan, BOUNDS, "jso", 100).status == 2


def test_an_exception_and_ctrl_c_come_out_as_themselves():
    mine = KeyError("mine")

    def throw(x):
        raise mine

    with pytest.raises(KeyError) as raised:
        memeplex.minimize(throw, BOUNDS)
    assert raised.value is mine
    with pytest.raises(KeyboardInterrupt):
        memeplex.minimize(lambda x: signal.raise_signal(signal.SIGINT), BOUNDS)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"fun": lambda x: None}, "returned None"),
        ({"fun": lambda x: 1j}, "not real numbers"),
        ({"fun": lambda x: x}, "returned 4 numbers, not 1"),
        ({"fun": lambda x: x.sum(axis=0), "vectorized": True}, "each row is one point"),
        ({"bounds": [(0, None)]}, "finite bounds"),
        ({"bounds": [(2, 1)]}, "swap them"),
        ({"bounds": [0, 1]}, "a pair"),
        ({"x0": [9, 0, 0, 0]}, "outside its bounds"),
        ({"x0": [0]}, "start has 1 coordinate"),
        ({"algorithm": "cmeas"}, "cmaes"),
        ({"algorithm": {"name": "pso", "inertai": 1}}, "inertia"),
        ({"evaluations": 0.5}, "whole number"),
        ({"evaluations": 1e16}, "to 1000000000000000"),
        ({"objectives": 21}, "give 1 to 20"),
        ({"bounds": [(0, 1)] * 60_001}, "60001 pairs of bounds; give 1 to 60000"),
        ({"bounds": [(0, 1)] * 1001, "integrality": True}, "with integers, give 1 to 1000"),
        ({"constraints": {"type": "eq", "fun": lambda x: np.ones(10_001)}}, "10,000 constraints"),
        (
            {"bounds": [(0, 1)] * 60_000, "algorithm": {"name": "pso", "population": 1e7}},
            "of memory",
        ),
    ],
)
def test_bad_arguments_are_named(changes, message):
    with pytest.raises(ValueError, match=message):
        memeplex.minimize(**{"fun": bowl, "bounds": BOUNDS, "algorithm": "jso", **changes})


def test_the_most_coordinates_may_have_a_start():
    found = memeplex.minimize(np.sum, [(0, 1)] * 60_000, "pso", 1, x0=np.full(60_000, 0.5))
    assert found.fun == 30_000


def test_the_most_constraints_are_repaired():
    # The lines all meet at (1, 2), which a blind search would not find within the tolerance.
    slopes = np.linspace(-1, 1, 10_000)
    lines = {"type": "eq", "fun": lambda x: x[0] - 1 + slopes * (x[1] - 2)}
    found = memeplex.minimize(np.sum, [(-5, 5)] * 2, "pso", 100, constraints=lines)
    assert found.success
    assert found.x == pytest.approx([1, 2])


def test_too_many_ranks_are_refused():
    with pytest.raises(memeplex.Error, match="from 1 to 1024, not 1025"):
        memeplex.run({}, output="none.h5", ranks=1025)


def test_a_search_shows_its_best_so_far_and_may_be_left():
    search = memeplex.Optimizer("pso", BOUNDS)
    values = bowl(search.ask())
    with pytest.raises(memeplex.Error, match="tell got 1 values, but ask gave 50"):
        search.tell(values[:1])
    search.tell(values)
    assert (search.result.fun, search.result.nfev) == (values.min(), 50)


def test_a_class_gives_in_minimize_what_it_does_in_a_study(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES / "own")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    from wolves import Wolves

    write("model.py", "def bowl(x): return ((x - 1) ** 2).sum()")
    study = {
        "budget": {"evaluations": 1000},
        "problems": {"name": "python", "function": "model.py:bowl", "bounds": BOUNDS},
        "algorithms": {"name": "python", "class": f"{EXAMPLES}/own/wolves.py:Wolves"},
    }
    assert (
        memeplex.minimize(bowl, BOUNDS, Wolves, 1000).fun
        == memeplex.run(study).table("runs").best[0]
        < 0.1
    )


def test_a_value_too_large_for_constraints_is_no_result():
    result = memeplex.minimize(
        lambda x: 1e200, BOUNDS, "jso", 100, constraints=scipy.optimize.Bounds(-9, 9)
    )
    assert not result.success
