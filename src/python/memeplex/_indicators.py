"""How good a set of points is as a Pareto front."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from memeplex import _core


class Indicators(NamedTuple):
    hypervolume: float
    hypervolume_error: float
    """The standard error, if the hypervolume was too costly to be exact; else 0."""
    igd: float
    igd_plus: float


def indicators(points: Any, reference_point: Any, reference_front: Any = ()) -> Indicators:
    """The hypervolume of `points`, and with a reference front their IGD and IGD+.

    Each row of `points` and of `reference_front` has the objectives of one point, all minimised.
    """
    corner = np.asarray(reference_point, float).ravel()
    own, front = np.asarray(points, float), np.asarray(reference_front, float)
    for name, rows in ("points", own), ("reference_front", front):
        if rows.size > 0 and rows.shape[-1:] != corner.shape:
            raise _core.Error(
                f"{name} has the shape {rows.shape}, not (N, {corner.size}); each row is one point"
            )
    return Indicators(
        *_core.indicators(own.ravel().tolist(), corner.tolist(), front.ravel().tolist())
    )
