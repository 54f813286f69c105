"""An optimiser of your own: the grey wolf optimiser (Mirjalili et al. 2014), with a parameter."""

import numpy as np


class Wolves:
    def __init__(self, low, high, evaluations, rng, wolves=30, a=2.0):
        self.rng, self.first_a, self.evaluations = rng, a, evaluations
        self.x = rng.uniform(low, high, (wolves, len(low)))
        self.leaders, self.scores = np.empty((0, len(low))), np.empty(0)
        self.spent = 0

    def ask(self):
        if self.spent == 0:
            return self.x
        a = self.first_a * (1 - self.spent / self.evaluations)
        r1, r2 = self.rng.random((2, len(self.leaders), *self.x.shape))
        leaders = self.leaders[:, None]
        return (leaders - a * (2 * r1 - 1) * np.abs(2 * r2 * leaders - self.x)).mean(axis=0)

    def tell(self, x, f):
        self.x = x
        self.spent += len(f)
        points, values = np.vstack([self.leaders, x]), np.concatenate([self.scores, f])
        best = np.argsort(values, kind="stable")[:3]
        self.leaders, self.scores = points[best], values[best]
