"""A cheap sign of kinship: relatives have a like average position.

A sketch is that average over a stretch of about one domain, as a vector of a fixed length.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

from .paths import Position

ONE_DOMAIN, WINDOW, STEP = 330, 220, 110
LENGTH = 120


def windows(length: int) -> list[range]:
    """
    >>> windows(300), windows(400)
    ([range(0, 300)], [range(0, 220), range(110, 330), range(180, 400)])
    """
    if length <= ONE_DOMAIN:
        return [range(length)]
    starts = [*range(0, length - WINDOW, STEP), length - WINDOW]
    return [range(start, start + WINDOW) for start in starts]


def sketch(positions: Sequence[Position], axes: Sequence[Sequence[int]]) -> list[int]:
    """The last weight of each axis takes away the average of all proteins."""
    sums = [sum([position[d] for position in positions]) for d in range(len(positions[0]))]
    vector = [sum([x * w for x, w in zip([*sums, len(positions)], axis)]) for axis in axes]
    norm = math.isqrt(sum([x * x for x in vector])) + 1
    return [int(x * LENGTH / norm) for x in vector]
