"""Swarm optimisers, studies of them on MPI ranks, and well-log models.

`minimize` and `Optimizer` optimise one function. `run` runs a whole study, and `load` opens its
results.
"""

from memeplex._core import Error, version
from memeplex._indicators import Indicators, indicators
from memeplex._minimize import Optimizer, Result, minimize
from memeplex._studies import Figure, Results, load, run

__version__ = version()
__all__ = [
    "Error",
    "Figure",
    "Indicators",
    "Optimizer",
    "Result",
    "Results",
    "indicators",
    "load",
    "minimize",
    "run",
]
