"""The paper's own algorithm, as an example: grey wolves with three changes, each with a switch."""

import numpy as np


class Dgwo:
    def __init__(
        self, low, high, evaluations, rng, wolves=100, f=0.7, cr=0.9,
        difference=True, crossover=True, memory=True,
    ):  # fmt: skip
        self.rng, self.f, self.cr = rng, f, cr
        self.difference, self.crossover, self.memory = difference, crossover, memory
        self.x = rng.uniform(low, high, (wolves, len(low)))
        self.values = None

    def ask(self):
        if self.values is None:
            return self.x
        rng, x = self.rng, self.x
        leaders = x[np.argsort(self.values, kind="stable")[:3]]
        trials = x + self.f * (leaders[rng.integers(3, size=len(x))] - x)
        if self.difference:
            trials += self.f * (rng.permutation(x) - rng.permutation(x))
        if self.crossover:
            moved = rng.random(x.shape) < self.cr
            moved[np.arange(len(x)), rng.integers(x.shape[1], size=len(x))] = True
            trials = np.where(moved, trials, x)
        return trials

    def tell(self, x, f):
        if self.values is None:
            self.x, self.values = x.copy(), f.copy()
            return
        # With memory, a wolf moves only to a better place.
        moves = np.flatnonzero(f <= self.values[: len(f)]) if self.memory else np.arange(len(f))
        self.x[moves], self.values[moves] = x[moves], f[moves]
