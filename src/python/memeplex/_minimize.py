"""Optimising one function, in this process."""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from memeplex import _core
from memeplex._constraints import Constraints, call
from memeplex._settings import to_yaml
from memeplex._worker import Search, WrongResultError, as_numbers, as_rows

if TYPE_CHECKING:
    from memeplex._worker import Array


@dataclasses.dataclass(frozen=True)
class Result:
    """The outcome of a search, with SciPy's names. `result["x"]` is `result.x`.

    With several objectives, `x` and `fun` have a row for each point of the front, in the order of
    the first objective. If there is no front, they have one row as described below.
    """

    x: Array
    """The best point; with no feasible point, the least violating; NaN if all failed."""
    fun: Any
    """Its value, or NaN unless it is feasible."""
    nfev: int
    nit: int
    maxcv: float
    """By how much, in sum, `x` misses the constraints."""
    success: bool
    status: int
    """0 on success, 1 if no point was feasible, and 2 if no evaluation gave a value."""
    message: str

    def __getitem__(self, name: str) -> Any:
        return vars(self)[name]


class Setup:
    """The arguments that `minimize` and `Optimizer` share, as the library takes them."""

    def __init__(
        self,
        bounds: Any,
        x0: Any,
        integrality: Any,
        constraints: Any,
        *,
        vectorized: bool,
        objectives: int,
    ) -> None:
        if not isinstance(objectives, (int, np.integer)) or not 0 <= objectives < 2**64:
            raise _core.Error(f"objectives must be how many there are, not {objectives!r}")
        self.objectives = int(objectives)
        if hasattr(bounds, "lb"):
            shape = np.broadcast(np.atleast_1d(bounds.lb), bounds.ub, 0 if x0 is None else x0).shape
            bounds = zip(np.broadcast_to(bounds.lb, shape), np.broadcast_to(bounds.ub, shape))
        pairs = np.array(list(bounds), float)
        if pairs.ndim != 2 or pairs.shape[1] != 2:
            raise _core.Error("bounds must have a pair (low, high) for each coordinate")
        self.dimension = len(pairs)
        start = np.empty(0) if x0 is None else np.asarray(x0, float).ravel()
        integers = np.zeros(0, bool) if integrality is None else np.asarray(integrality, bool)
        if integers.size == 1:
            integers = np.resize(integers, self.dimension)
        probe = start if len(start) == self.dimension else pairs.mean(axis=1)
        if len(integers) == self.dimension:
            probe = np.where(integers, probe.round(), probe)
        self.constraints = Constraints(constraints, probe[None], vectorized=vectorized)
        self.problem = _core.Problem(
            [(low, high) for low, high in pairs.tolist()],
            start.tolist(),
            integers.tolist(),
            self.constraints.inequalities,
            self.constraints.equalities,
            self.objectives,
        )

    def points(self, numbers: bytearray) -> Array:
        return np.frombuffer(numbers).reshape(-1, self.dimension)

    def result(self, found: _core.Result) -> Result:
        status = 1 if found.violation > 0 else 2 if np.isnan(found.value) else 0
        message = ["", ", and none was feasible", ", and none gave a usable value"][status]
        if found.failures > 0 and status < 2:
            message += f"; {found.failures} gave no finite value"
        x = np.array(found.front_x or found.x or [np.nan] * self.dimension)
        f = np.array(found.front_f or [np.nan] * self.objectives).reshape(-1, self.objectives)
        return Result(
            x if self.objectives == 1 else x.reshape(-1, self.dimension),
            found.value if self.objectives == 1 else f,
            found.evaluations,
            found.iterations,
            found.violation,
            status == 0,
            status,
            f"{found.evaluations} points were evaluated{message}.",
        )


def settings_of(algorithm: Any, evaluations: float, seed: int) -> _core.Settings:
    for name, number in ("evaluations", evaluations), ("seed", seed):
        if not isinstance(number, (int, float, np.number)) or number % 1 or not 0 <= number < 2**64:
            raise _core.Error(f"{name} must be a whole number that is not negative, not {number!r}")
    entry = algorithm if isinstance(algorithm, str) else to_yaml(algorithm)
    return _core.Settings(entry, int(evaluations), int(seed))


def minimize(
    fun: Callable[..., Any],
    bounds: Any,
    algorithm: str | Mapping[str, Any] | Callable[..., Any] = "auto",
    evaluations: float = 10_000,
    seed: int = 1,
    x0: Any = None,
    constraints: Any = (),
    vectorized: bool = False,
    *,
    args: tuple[Any, ...] = (),
    integrality: Any = None,
    objectives: int = 1,
) -> Result:
    """Search for the least value of `fun(x, *args)`, with exactly `evaluations` points.

    It gives what run 1 of a study does with the same settings. An exception in `fun` ends the
    search, and comes out as itself. NaN or an infinity is a failed evaluation.

    Args:
        fun: Takes a NumPy array, and returns a number for each objective.
        bounds: A finite pair (low, high) for each coordinate, or SciPy's Bounds.
        algorithm: A name such as "jso"; a dict such as {"name": "jso", "population": 40}; or a
            class of your own with `ask` and `tell`.
        evaluations: The budget.
        seed: The root of all randomness.
        x0: The first point to evaluate.
        constraints: SciPy's NonlinearConstraint, LinearConstraint or dict, or a list of those.
            An equality holds within 1e-4.
        vectorized: Whether `fun` and the constraints take a batch, with one point in each row.
        args: Further arguments of `fun`.
        integrality: For each coordinate, whether it takes only whole numbers.
        objectives: How many there are. With several, the result is a Pareto front.
    """
    setup = Setup(
        bounds, x0, integrality, constraints, vectorized=vectorized, objectives=objectives
    )
    args = args if isinstance(args, tuple) else (args,)

    def evaluate(numbers: bytearray) -> Array:
        x = setup.points(numbers)
        results = call(fun, x.copy() if setup.constraints.all else x, args, vectorized=vectorized)
        try:
            values = as_rows(
                results, len(x), objectives, vectorized=vectorized, what="the function"
            )
        except WrongResultError as error:
            if objectives == 1 and "real numbers" not in str(error):
                error.args = (f"{error}; for several objectives, give objectives=N",)
            raise
        return setup.constraints.beside(values, x)

    search = functools.partial(Search, algorithm, parameters={}) if callable(algorithm) else None
    settings = settings_of("python" if search else algorithm, evaluations, seed)
    return setup.result(_core.minimize(evaluate, setup.problem, settings, search))


class Optimizer:
    """The search of `minimize`, for a caller that keeps the loop.

    Example:
        search = Optimizer("cmaes", bounds, evaluations=10_000)
        while not search.done:
            search.tell([f(x) for x in search.ask()])
    """

    def __init__(
        self,
        algorithm: str | Mapping[str, Any],
        bounds: Any,
        evaluations: float = 10_000,
        seed: int = 1,
        x0: Any = None,
        constraints: Any = (),
        *,
        integrality: Any = None,
        objectives: int = 1,
    ) -> None:
        self._setup = Setup(
            bounds, x0, integrality, constraints, vectorized=False, objectives=objectives
        )
        self._own = _core.Optimizer(self._setup.problem, settings_of(algorithm, evaluations, seed))

    @property
    def done(self) -> bool:
        """Whether the budget is spent."""
        return self._own.done()

    @property
    def result(self) -> Result:
        """The best so far."""
        return self._setup.result(self._own.result())

    def ask(self) -> Array:
        """The points to evaluate, one in each row. They are the same until `tell`."""
        return self._setup.points(self._own.ask())

    def tell(self, values: Any) -> None:
        """Take the value of each of those points, in order, or a row of them. NaN is a failure."""
        x = self.ask()
        f = as_numbers(values, "the function")
        shape = len(x), self._setup.objectives
        if shape[1] == 1 and f.size != len(x):
            raise _core.Error(f"tell got {f.size} values, but ask gave {len(x)} points")
        if shape[1] > 1 and f.shape != shape:
            raise _core.Error(f"tell got the shape {f.shape}, not {shape}; each row is one point")
        self._own.tell(self._setup.constraints.beside(f.reshape(shape), x))
