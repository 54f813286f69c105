"""Calls users' functions and optimisers.

The package imports this. The program carries a copy, and runs it in the user's own interpreter with
a socket as its input, so it needs NumPy and nothing else.

A request is its kind and its length, and then that many bytes. An answer is a status, a count of
numbers and a count of bytes of text, and then both. Counts have 64 bits, and numbers are doubles.
"""

from __future__ import annotations

import os
import sys

if __name__ == "__main__":
    del sys.path[0]  # a file called random.py beside the experiment must not stand for Python's
    # Each rank has one core, and the number of threads can change a sum's last bit.
    os.environ.setdefault("OMP_NUM_THREADS", "1")

import ast
import contextlib
import functools
import importlib.util
import inspect
import random
import re
import select
import signal
import socket
import struct
import traceback
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

try:
    import numpy as np
except ImportError as lack:
    raise SystemExit(f"{sys.executable} cannot import NumPy: {lack}") from None

if TYPE_CHECKING:
    Array = np.ndarray[Any, np.dtype[np.float64]]

FUNCTION, EVALUATE, OPTIMIZER, STEP, IMPORT = range(5)
REQUEST = struct.Struct("2Q")
ANSWER = struct.Struct("3Q")
SEEDED: set[tuple[Any, str]] = set()  # the classes that have passed `require_seeding`


class WrongResultError(ValueError):
    """The user's code returned what it should not."""


def as_numbers(result: Any, what: str) -> Array:
    try:
        numbers = np.asarray(result)
        if numbers.dtype.kind in "fiub":
            return numbers.astype(float, copy=False)
        # NumPy would turn None into NaN, and drop an imaginary part.
        if numbers.dtype.kind == "O":
            return np.array([float(one) for one in numbers.flat]).reshape(numbers.shape)
    except (TypeError, ValueError):
        pass
    raise WrongResultError(f"{what} returned {result!r:.80}, not real numbers")


def as_rows(result: Any, count: int, width: int, *, vectorized: bool, what: str) -> Array:
    """The outputs of `count` points, from one result for each or from one for all."""
    if not vectorized:
        with contextlib.suppress(WrongResultError):
            numbers = as_numbers(result, what)
            if numbers.size == count * width:
                return numbers.reshape(count, width)
        rows = [as_numbers(one, what).ravel() for one in result]
        for i, row in enumerate(rows):
            if row.size == 1 and not np.isfinite(row[0]):  # a failure needs no full row
                rows[i] = row.repeat(width)
            elif row.size != width:
                numbers_given = "1 number" if row.size == 1 else f"{row.size} numbers"
                raise WrongResultError(f"{what} returned {numbers_given}, not {width}")
        return np.array(rows)
    if (
        width == 1
        and type(result) is np.ndarray
        and result.shape == (count,)
        and result.dtype == float
    ):
        return result[:, None]
    if isinstance(result, tuple) and width > 1:
        result = as_numbers(result, what).T
    numbers = as_numbers(result, what)
    if numbers.shape != (count, width) and (width > 1 or numbers.shape != (count,)):
        wanted = (count,) if width == 1 else (count, width)
        raise WrongResultError(
            f"{what} returned the shape {numbers.shape}, not {wanted}; each row is one point"
        )
    return numbers.reshape(count, width)


class Search:
    """One run of a user's optimiser."""

    def __init__(
        self,
        make: Callable[..., Any],
        low: list[float],
        high: list[float],
        evaluations: int,
        seed: int,
        objectives: int,
        parameters: Mapping[str, Any],
    ) -> None:
        self.dimension = len(low)
        self.objectives = objectives
        if objectives > 1:
            if "objectives" not in inspect.signature(make).parameters:
                raise WrongResultError(
                    f"it optimises one objective, and the problem has {objectives}; use auto,"
                    " nsga2, nsga3 or moead, or let it take the argument objectives"
                )
            parameters = {**parameters, "objectives": objectives}
        box = np.array(low, float), np.array(high, float)
        self.own = make(*box, evaluations, np.random.default_rng(seed), **parameters)

    def ask(self) -> Array:
        points = self.own.ask()
        if type(points) is not np.ndarray or points.dtype != float:
            points = as_numbers(points, "ask")
        if points.size > 0 and (points.ndim > 2 or points.shape[-1:] != (self.dimension,)):
            raise WrongResultError(
                f"ask returned the shape {points.shape}, not (N, {self.dimension});"
                " each row is one point"
            )
        return np.ascontiguousarray(points)

    def tell(self, numbers: Any) -> None:
        """Takes a buffer of the values and then the points."""
        told = np.frombuffer(numbers)
        count = told.size // (self.objectives + self.dimension)
        f, x = told[: count * self.objectives], told[count * self.objectives :]
        self.own.tell(x.reshape(count, -1), f if self.objectives == 1 else f.reshape(count, -1))


def typed(setting: Any) -> Any:
    """A setting's text as what YAML means by it."""
    if isinstance(setting, dict):
        return {key: typed(value) for key, value in setting.items()}
    if isinstance(setting, list):
        return [typed(value) for value in setting]
    if setting is None:
        return None
    if re.fullmatch(r"[-+]?(0|[1-9]\d*)", setting):
        return int(setting)
    if re.fullmatch(r"[-+]?((0|[1-9]\d*)(\.\d*)?|\.\d+)([eE][-+]?\d+)?", setting):
        return float(setting)
    return {"true": True, "false": False}.get(setting.lower(), setting)


def describe(error: BaseException) -> str:
    """One line, and under it the traceback in the user's own code."""
    if isinstance(error, WrongResultError):
        return str(error)
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename != "<string>" and not frame.filename.startswith("<frozen")
    ]
    lines = "".join(traceback.format_exception_only(type(error), error)).strip().splitlines()
    if isinstance(error, SyntaxError):
        lines.insert(0, lines.pop())
    if frames:
        lines += ["Traceback (most recent call last):", *traceback.format_list(frames[-20:])]
    shown = "\n".join(line.rstrip()[:1000] for line in lines[:60])
    return shown.replace("\n", "\n  ").replace("\0", " ")


def find(file: str, name: str) -> Any:
    """Imports a file as a script would be run, with its folder first on the path."""
    folder, stem = os.path.split(os.path.splitext(file)[0])
    key = stem if getattr(sys.modules.get(stem), "__file__", file) == file else f"own_{stem}"
    if key not in sys.modules:
        spec = importlib.util.spec_from_file_location(key, file)
        if spec is None or spec.loader is None:
            raise WrongResultError(f"{file} is no Python file")
        sys.path.insert(0, folder)
        sys.modules[key] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[key])
        except BaseException:
            del sys.modules[key]
            raise
    module = sys.modules[key]
    if not callable(getattr(module, name, None)):
        own = [k for k, v in vars(module).items() if getattr(v, "__module__", None) == key]
        raise WrongResultError(f"{os.path.basename(file)} has no {name}; it has {', '.join(own)}")
    return getattr(module, name)


@functools.cache
def modules_beside(file: str, name: str) -> str:
    """The files under its folder that importing it brings in, but for installed packages."""
    find(file, name)
    folder = os.path.join(os.path.dirname(file), "")
    installed = tuple(os.path.join(prefix, "lib") for prefix in (sys.prefix, sys.base_prefix))
    paths = {getattr(module, "__dict__", {}).get("__file__") for module in [*sys.modules.values()]}
    own = [path for path in paths if isinstance(path, str) and path.startswith(folder)]
    return "\n".join(
        sorted(path for path in own if not path.startswith(installed) and "-packages" not in path)
    )


def require_arguments(called: Any, positional: list[str], keywords: list[str]) -> None:
    try:
        signature = inspect.signature(called)
    except ValueError:  # compiled code may not tell
        return
    try:
        signature.bind(*positional, **dict.fromkeys(keywords))
    except TypeError as mismatch:
        given = ", ".join(positional + [f"{key}=" for key in keywords])
        raise WrongResultError(f"it is called with ({given}), but {mismatch}") from None


def form_of(whole: int, has_words: int, choices: list[str]) -> Any:
    """The type of a variable's values, or an array of them if they are words."""
    values = typed(choices)
    if has_words:
        return np.array(values, None if len(set(map(type, values))) == 1 else object)
    return int if whole or (values and all(isinstance(one, int) for one in values)) else float


class Function:
    """A study's objective."""

    def __init__(self, plan: dict[str, Any]) -> None:
        self.own = find(plan["file"], plan["name"])
        self.dimension: int = plan["dimension"]
        self.names: list[str] = [name for name, *_ in plan["variables"]]
        self.forms = [form_of(*rest) for _, *rest in plan["variables"]]
        self.outputs: list[str] = plan["outputs"]
        self.width = max(1, len(self.outputs))
        self.vectorized = bool(plan["vectorized"])
        self.parameters: dict[str, Any] = typed(plan["parameters"])
        require_arguments(self.own, [] if self.names else ["x"], [*self.names, *self.parameters])

    def columns(self, x: Array) -> dict[str, Any]:
        columns = {}
        for name, form, column in zip(self.names, self.forms, x.T):
            if isinstance(form, np.ndarray):
                columns[name] = form[column.astype(int)]
            else:
                columns[name] = column.astype(form, copy=False)
        return columns

    def keywords(self, x: Array) -> list[dict[str, Any]]:
        """The variables of each point."""
        columns = (column.tolist() for column in self.columns(x).values())
        return [dict(zip(self.names, values)) for values in zip(*columns)]

    def in_order(self, result: Any) -> Any:
        if type(result) is np.ndarray or not isinstance(result, Mapping):
            return result
        if not self.outputs:
            raise WrongResultError("it returned a dict; list the keys to use under outputs")
        for name in self.outputs:
            if name not in result:
                raise WrongResultError(f"it returned no {name}, only {', '.join(map(str, result))}")
        ordered = tuple(result[name] for name in self.outputs)
        return ordered if self.width > 1 else ordered[0]

    def call(self, x: Any) -> Any:
        """For a batch if it is vectorized, and else for one point or its `keywords`."""
        if not self.names:
            return self.in_order(self.own(x, **self.parameters))
        named = self.columns(x) if self.vectorized else x
        return self.in_order(self.own(**named, **self.parameters))

    def rows(self, result: Any, count: int) -> Array:
        return as_rows(result, count, self.width, vectorized=self.vectorized, what="it")

    def evaluate(self, numbers: Array) -> tuple[Array, str]:
        """The outputs, and the reason for each point if any failed."""
        x = numbers.reshape(-1, self.dimension)
        results: list[Any] = []
        if self.vectorized:
            # If the batch fails, its points are tried alone, so that one cannot fail the others.
            try:
                if len(x) > 1:
                    return self.rows(self.call(x.copy()), len(x)), ""
            except (Exception, SystemExit):
                pass
            return self.settle([self.attempt(point) for point in x[:, None]])
        if not self.names and not self.outputs:
            own, parameters = self.own, self.parameters
            try:
                for point in x:
                    results.append(own(point, **parameters))
            except (Exception, SystemExit) as error:
                results.append(error)
        left = self.keywords(x) if self.names else x[len(results) :]
        results += [self.attempt(point) for point in left]
        with contextlib.suppress(WrongResultError):
            return self.rows(results, len(x)), ""
        return self.settle(results)

    def attempt(self, x: Any) -> Any:
        try:
            return self.call(x)
        except (Exception, SystemExit) as error:
            return error

    def settle(self, results: list[Any]) -> tuple[Array, str]:
        f = np.full((len(results), self.width), np.nan)
        reasons = [""] * len(results)
        for i, result in enumerate(results):
            try:
                if isinstance(result, BaseException):
                    reasons[i] = describe(result)
                else:
                    f[i] = self.rows(result if self.vectorized else [self.in_order(result)], 1)
            except WrongResultError as error:
                reasons[i] = describe(error)
        return f, "\0".join(reasons)


def start_search(plan: dict[str, Any]) -> Search | None:
    """With no run in the plan, it only checks the class."""
    make, parameters = find(plan["file"], plan["name"]), typed(plan["parameters"])
    keywords = list(parameters)
    # Until there is a run, it is not known whether there are several.
    with contextlib.suppress(ValueError):
        if plan.get("objectives") != 1 and "objectives" in inspect.signature(make).parameters:
            keywords.append("objectives")
    require_arguments(make, ["low", "high", "evaluations", "rng"], keywords)
    for method in "ask", "tell":
        if isinstance(make, type) and not hasattr(make, method):
            raise WrongResultError(f"it has no method {method}")
    if "seed" not in plan:
        return None

    def start(seed: int) -> Search:
        # Much published code draws from these.
        random.seed(seed)
        np.random.seed(seed % 2**32)
        parameters = typed(plan["parameters"])
        box = plan["low"], plan["high"]
        return Search(make, *box, plan["evaluations"], seed, plan["objectives"], parameters)

    if (key := (make, repr(parameters))) not in SEEDED:
        require_seeding(start)
        SEEDED.add(key)
    return start(plan["seed"])


def require_seeding(start: Callable[[int], Search]) -> None:
    """Its runs must repeat, and must differ from one another."""
    asked, states = [], []
    for seed in 1, 1, 2:
        asked.append(start(seed).ask().tobytes())
        states.append((random.random(), np.random.random()))
    if asked[0] != asked[1]:
        raise WrongResultError(
            "it asks for other points with the same seed, so its runs would not repeat;"
            " take all randomness from rng, and keep none between runs"
        )
    if asked[0] == asked[2] and any(a == b for a, b in zip(states[0], states[2])):
        raise WrongResultError(
            "it sets a seed of its own, so all its runs would be the same; remove that line"
        )


def serve(link: socket.socket) -> None:
    nothing = np.empty(0)
    loaded: Any = None
    # A wait in recv would also be woken, for nothing, each time that memeplex reads.
    waiting = select.poll()
    waiting.register(link, select.POLLIN)
    while waiting.poll() and (head := link.recv(REQUEST.size, socket.MSG_WAITALL)):
        kind, size = REQUEST.unpack(head)
        status, numbers, words = 0, nothing, ""
        given = np.empty(size, np.uint8)
        while size > 0:
            size -= link.recv_into(given.data[-size:]) or sys.exit()
        try:
            if kind in (FUNCTION, OPTIMIZER, IMPORT):
                plan = ast.literal_eval(os.fsdecode(given.tobytes()))
                if kind == IMPORT:
                    words = modules_beside(plan["file"], plan["name"])
                else:
                    loaded = Function(plan) if kind == FUNCTION else start_search(plan)
            elif kind == EVALUATE:
                numbers, words = loaded.evaluate(given.view(float))
            else:
                if len(given) > 0:
                    loaded.tell(given)
                numbers = loaded.ask()
        except (Exception, SystemExit) as error:
            status, words = 1, describe(error)
        text = words.encode(errors="replace")
        link.sendall(ANSWER.pack(status, numbers.size, len(text)) + numbers.tobytes() + text)


def main() -> None:
    link = socket.socket(fileno=os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    sys.stdout = sys.stderr
    sys.argv[:] = [""]
    sys.dont_write_bytecode = True
    # A batch system signals every process of a job, and memeplex decides how this one ends.
    for name in "SIGINT", "SIGTERM", "SIGHUP", "SIGUSR1", "SIGUSR2":
        signal.signal(getattr(signal, name), lambda *_: None)
    with contextlib.suppress(ConnectionError):
        serve(link)


if __name__ == "__main__":
    main()
