"""Positions that resemble their own neighbours would match any such stretch at every shift.

Runs of a few residues and short repeats do this. Their bias is lowered by as much as they
resemble their neighbours beyond what is usual, in the manner of composition-based statistics.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

from .paths import BIAS, UNIT, Position, pair_score

NEIGHBOURS = 14
SMOOTHING = 7


def monotony(positions: Sequence[Position]) -> list[float]:
    """The logarithm of each position's mean odds against its neighbours, as a running mean."""
    size = len(positions)
    if size < 2:
        return [-math.inf] * size
    totals, counts = [0.0] * size, [0] * size
    for i in range(size):
        for j in range(i + 1, min(size, i + 1 + NEIGHBOURS)):
            odds = math.exp(pair_score(positions[i], positions[j]) / UNIT**2)
            for k in i, j:
                totals[k], counts[k] = totals[k] + odds, counts[k] + 1
    logs = [math.log(total / count) for total, count in zip(totals, counts)]
    nearby = (logs[max(0, i - SMOOTHING) : i + SMOOTHING + 1] for i in range(size))
    return [math.fsum(values) / len(values) for values in nearby]


def without_monotony(positions: Sequence[Position], usual: float) -> list[list[int]]:
    """
    >>> without_monotony([[32, 0, -20, -5], [32, 0, -20, -5]], usual=3)
    [[32, -16, -20, -5], [32, -16, -20, -5]]
    """
    lowered = [list(position) for position in positions]
    for position, own in zip(lowered, monotony(positions)):
        position[BIAS] -= round(UNIT * max(0, own - usual))
    return lowered
