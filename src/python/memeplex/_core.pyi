from collections.abc import Callable
from typing import Any

class Error(ValueError): ...

class Problem:
    def __init__(
        self,
        bounds: list[tuple[float, float]],
        start: list[float],
        integers: list[bool],
        inequalities: int,
        equalities: int,
        objectives: int,
        /,
    ) -> None: ...

class Settings:
    def __init__(self, algorithm: str, evaluations: int, seed: int, /) -> None: ...

class Result:
    x: list[float]
    value: float
    violation: float
    evaluations: int
    failures: int
    iterations: int
    front_x: list[float]
    front_f: list[float]

class Optimizer:
    def __init__(self, problem: Problem, settings: Settings, /) -> None: ...
    def done(self) -> bool: ...
    def ask(self) -> bytearray: ...
    def tell(self, f: Any, /) -> None: ...
    def result(self) -> Result: ...

class Results:
    def __init__(self, file: str, /) -> None: ...
    def main_tables(self) -> list[str]: ...
    def tables(self) -> list[str]: ...
    def warnings(self) -> list[str]: ...
    def table(self, name: str, control: str, /) -> dict[str, list[Any]]: ...

def version() -> str: ...
def indicators(
    points: list[float], reference_point: list[float], reference_front: list[float], /
) -> tuple[float, float, float, float]: ...
def minimize(
    function: Callable[[bytearray], Any],
    problem: Problem,
    settings: Settings,
    start_search: Callable[[list[float], list[float], int, int, int], Any] | None,
    /,
) -> Result: ...
