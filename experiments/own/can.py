"""An objective of your own: the metal in a can, and what it holds."""

import math

COST = {"steel": 1.0, "aluminium": 1.4}
LEAST_WALL = {"steel": 0.025, "aluminium": 0.015}


def can(radius, height, metal):
    area = 2 * math.pi * radius * (radius + height)
    return {"cost": area * LEAST_WALL[metal] * COST[metal], "volume": math.pi * radius**2 * height}
