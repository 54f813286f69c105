"""reactor_peers.py SIMULATOR BUDGET...

Prints the median of the least feasible cost that NLopt's BOBYQA and SciPy's SLSQP find on the
example reactor within each budget. Each begins at the example's start, and restarts at random.
The variables are scaled to the unit box, and rounded where they are not real. Each peer counts at
the better of two settings.
"""

import contextlib
import functools
import math
import statistics
import subprocess
import sys
import warnings

import nlopt
import numpy as np
import scipy.optimize

RUNS = 5
START = [0.3, 9 / 39, math.log(40, 400), math.log(50, 1000), 2 / 11, 1 / 3, 0]


def design_at(u):
    return {
        "temperature": 330 + 100 * u[0],
        "flow": 1 + 39 * u[1],
        "volume": 0.05 * 400 ** u[2],
        "catalyst": 0.01 * 1000 ** u[3],
        "tanks": round(1 + 11 * u[4]),
        "wall": 2 + round(36 * u[5]) / 2,
        "mixer": ["paddle", "turbine", "jet"][round(2 * u[6])],
    }


@functools.cache
def simulate(u):
    """The cost, and the constraints, which hold where they are not negative."""
    design = design_at(np.clip(u, 0, 1))
    deck = "".join(f"{name} = {value}\n" for name, value in design.items())
    done = subprocess.run(
        ["awk", "-f", sys.argv[1]], input=deck, capture_output=True, text=True, check=False
    )
    if done.returncode != 0:
        return 1e6, [-1, -1, -1]
    cost, stress, conversion = map(float, done.stdout.split())
    return cost, [1 - stress / 120, conversion - 0.97, 1 - design["tanks"] * design["volume"] / 8]


def bobyqa(weight, evaluate, start):
    def penalised(u, _):
        cost, margins = evaluate(u)
        margins = [margin - 0.002 for margin in margins]  # a square's least lies just outside
        return math.log(cost) + weight * sum(max(0, -margin) ** 2 for margin in margins)

    search = nlopt.opt(nlopt.LN_BOBYQA, len(start))
    search.set_min_objective(penalised)
    search.set_lower_bounds(0)
    search.set_upper_bounds(1)
    search.set_xtol_abs(1e-3)
    search.set_maxeval(1000)
    with contextlib.suppress(nlopt.RoundoffLimited):
        search.optimize(start)


def slsqp(step, evaluate, start):
    scipy.optimize.minimize(
        lambda u: math.log(evaluate(u)[0]),
        start,
        method="SLSQP",
        bounds=[(0, 1)] * len(start),
        constraints={"type": "ineq", "fun": lambda u: np.array(evaluate(u)[1]) - 1e-6},
        options={"eps": step},
    )


def best_costs(peer, budget, seed):
    """The least feasible cost after each evaluation. A point that repeats is free."""
    seen, costs = set(), [math.inf]

    def evaluate(u):
        cost, margins = simulate(tuple(u))
        if tuple(u) not in seen:
            seen.add(tuple(u))
            costs.append(min(costs[-1], cost if min(margins) >= 0 else math.inf))
        return cost, margins

    random, start = np.random.default_rng(seed), START
    while len(seen) < budget:
        peer(evaluate, start)
        start = random.random(len(START))
    return costs


def main():
    warnings.simplefilter("ignore")
    budgets = [int(word) for word in sys.argv[2:]]
    for name, peer, settings in [("BOBYQA", bobyqa, [30, 1000]), ("SLSQP", slsqp, [1e-6, 0.05])]:
        trials = [
            [best_costs(functools.partial(peer, one), max(budgets), seed) for seed in range(RUNS)]
            for one in settings
        ]
        for budget in budgets:
            best = min(statistics.median(run[budget] for run in runs) for runs in trials)
            print(f"{name}, {budget} evaluations: {best:.2f}")


main()
