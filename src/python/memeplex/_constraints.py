"""SciPy's constraints as the g <= 0 and h = 0 of the library."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from memeplex._worker import as_numbers, as_rows

if TYPE_CHECKING:
    from memeplex._worker import Array


def call(function: Callable[..., Any], x: Array, args: tuple[Any, ...], *, vectorized: bool) -> Any:
    if vectorized:
        return function(x, *args)
    return [function(point, *args) for point in x] if args else [*map(function, x)]


class Constraint:
    """low <= function(x) <= high. It is called once at `probe`, to count its values."""

    def __init__(self, given: Any, probe: Array, *, vectorized: bool) -> None:
        self.args: tuple[Any, ...] = ()
        self.vectorized = vectorized
        self.function: Callable[..., Any]
        if isinstance(given, Mapping) and given.get("type") in ("eq", "ineq") and "fun" in given:
            self.function, self.args = given["fun"], tuple(given.get("args", ()))
            low, high = 0, (0 if given["type"] == "eq" else np.inf)
        elif hasattr(given, "A"):
            self.function, self.vectorized = lambda x: (given.A @ x.T).T, True
            low, high = given.lb, given.ub
        elif hasattr(given, "lb"):
            self.function, low, high = getattr(given, "fun", np.asarray), given.lb, given.ub
        else:
            raise TypeError(
                f"{given!r} is no constraint; give SciPy's NonlinearConstraint or LinearConstraint,"
                ' or {"type": "ineq", "fun": g} for g(x) >= 0'
            )
        self.width = as_numbers(self.results(probe), "a constraint").size
        self.low = np.broadcast_to(np.asarray(low, float), self.width)
        self.high = np.broadcast_to(np.asarray(high, float), self.width)
        self.equal = self.low == self.high
        self.above = np.isfinite(self.low) & ~self.equal
        self.below = np.isfinite(self.high) & ~self.equal

    def results(self, x: Array) -> Any:
        return call(self.function, x.copy(), self.args, vectorized=self.vectorized)

    def excesses(self, x: Array) -> tuple[Array, Array]:
        """The columns of g and of h."""
        c = as_rows(
            self.results(x), len(x), self.width, vectorized=self.vectorized, what="a constraint"
        )
        g = np.hstack([(self.low - c)[:, self.above], (c - self.high)[:, self.below]])
        return g, (c - self.low)[:, self.equal]


class Constraints:
    def __init__(self, given: Any, probe: Array, *, vectorized: bool) -> None:
        listed = given if isinstance(given, (list, tuple)) else [] if given is None else [given]
        self.all = [Constraint(one, probe, vectorized=vectorized) for one in listed]
        self.inequalities = sum(int(one.above.sum() + one.below.sum()) for one in self.all)
        self.equalities = sum(int(one.equal.sum()) for one in self.all)

    def beside(self, values: Array, x: Array) -> Array:
        """For each point its value, its g and its h."""
        if not self.all:
            return np.ascontiguousarray(values)
        g, h = zip(*(one.excesses(x) for one in self.all))
        return np.ascontiguousarray(np.hstack([values, *g, *h]))
