"""Evaluations per CPU second of the package and its peers, on Rastrigin at D=30 in NumPy.

Each peer counts at the fastest of the settings that are tried here.
"""

import os
import resource
import shutil
import sys
import tempfile
import time
import warnings
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = "1"

import cma
import numpy as np
import pymoo.optimize
import scipy.optimize
from pymoo.algorithms.soo.nonconvex.de import DE
from pymoo.core.problem import Problem

import memeplex

D = 30
BOUNDS = [(-5.12, 5.12)] * D
MODEL = """
import numpy as np
def rastrigin(x):
    return (x * x - 10 * np.cos(2 * np.pi * x)).sum(axis=-1) + 300
"""
EXAMPLES = Path(__file__).resolve().parents[2] / "experiments/own"


def cpu_seconds():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def rate(search, *arguments):
    """The best of three tries. `search` returns its count of evaluations."""
    rates = []
    for _ in range(3):
        start = cpu_seconds()
        rates.append(search(*arguments) / (cpu_seconds() - start))
    return max(rates)


def over_rows(f, batch):
    return f if batch else lambda x: np.array([f(point) for point in x])


def scipy_de(f, batch, size, updating):
    result = scipy.optimize.differential_evolution(
        (lambda x: f(x.T)) if batch else f, BOUNDS, popsize=size // D, maxiter=20_000 // size,
        tol=0, polish=False, vectorized=batch, updating=updating, seed=1,
    )  # fmt: skip
    return (result.nit + 1) * size


def pycma(f, batch, size, diagonal):
    options = {"popsize": size, "CMA_diagonal": diagonal, "verbose": -9, "seed": 1}
    search = cma.CMAEvolutionStrategy(np.ones(D), 2, options)
    while search.countevals < 20_000:
        x = search.ask()
        search.tell(x, list(over_rows(f, batch)(np.array(x))))
    return search.countevals


def pymoo_de(f, batch, size):
    class Own(Problem):
        def _evaluate(self, x, out):
            out["F"] = over_rows(f, batch)(x)

    problem = Own(n_var=D, xl=-5.12, xu=5.12)
    result = pymoo.optimize.minimize(problem, DE(pop_size=size), ("n_eval", 10_000), seed=1)
    return result.algorithm.evaluator.n_eval


def ours(f, batch, runs):
    return sum(
        memeplex.minimize(f, BOUNDS, "jso", 300_000, seed, vectorized=batch).nfev
        for seed in range(runs)
    )


def alone(f, batches):
    for x in batches:
        f(x)
    return sum(map(len, batches))


def in_study(problem, algorithm, runs):
    budget = {"evaluations": 300_000}
    study = {"runs": runs, "budget": budget, "problems": problem, "algorithms": algorithm}
    memeplex.run(study, fresh=True)
    return runs * 300_000


def wolves_alone(make, runs):
    """The class's own time, when it is told the values of a run that was made before."""
    spent = 0
    for seed in range(runs):
        pack = make(-100 * np.ones(D), 100 * np.ones(D), 300_000, np.random.default_rng(seed))
        for _ in range(10_000):
            start = time.perf_counter()
            x = pack.ask()
            spent += time.perf_counter() - start
            x = x.clip(-100, 100)
            f = ((x - 20) ** 2).sum(axis=1)
            start = time.perf_counter()
            pack.tell(x, f)
            spent += time.perf_counter() - start
    return spent


def main():
    warnings.simplefilter("ignore")
    Path("model.py").write_text(MODEL)
    shutil.copy(EXAMPLES / "wolves.py", ".")
    sys.path.insert(0, os.getcwd())
    from model import rastrigin as f
    from wolves import Wolves

    asked = []
    memeplex.minimize(lambda x: (asked.append(x), f(x))[1], BOUNDS, "jso", 300_000, vectorized=True)
    for batch, runs in (False, 3), (True, 20):
        modes = ["deferred"] if batch else ["deferred", "immediate"]
        peers = {
            "SciPy": max(rate(scipy_de, f, batch, n, m) for n in (60, 450) for m in modes),
            "pycma": max(rate(pycma, f, batch, n, d) for n in (100, 1000) for d in (False, True)),
            "pymoo": max(rate(pymoo_de, f, batch, n) for n in (100, 1000)),
        }
        own = rate(ours, f, batch, runs)
        cap = rate(alone, f if batch else lambda x: [*map(f, x)], asked)
        problem = {"name": "python", "function": "model.py:rastrigin", "bounds": BOUNDS}
        study = rate(in_study, {**problem, "vectorized": batch}, "jso", runs)
        print("A batch" if batch else "One point")
        print(", ".join(f"  {name} {value:,.0f}" for name, value in peers.items()))
        print(f"  minimize {own:,.0f}, {own / max(peers.values()):.1f} times the best peer")
        print(f"  the function alone {cap:,.0f}, of which that is {own / cap:.0%}")
        print(f"  a study {study:,.0f}, {study / own:.0%} of minimize")

    own = min(wolves_alone(Wolves, 5) for _ in range(3))
    problem = {"name": "sphere", "shift": True}
    whole = (
        5 * 300_000 / rate(in_study, problem, {"name": "python", "class": "wolves.py:Wolves"}, 5)
    )
    print(f"30 wolves: the class takes {own:.2f} s of a study's {whole:.2f} s")


with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    main()
