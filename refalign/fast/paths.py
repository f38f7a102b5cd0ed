"""``spec.paths`` with plain products in place of logarithms, and several pair scores to a word."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence

from ..spec.paths import BIAS, LEAST_CHANCE, OPEN, SKIP, UNIT, Chances
from .products import SHIFT_MASK, Multiplier

LARGEST_SCORE = (1 << 14) - 1
"""No pair may score beyond this, either way: 64 nats. Four then fit a word."""
LARGEST_VALUE = 127

# Sums that grow past the first are scaled by the second: a power of two, so nothing is rounded.
TOO_LARGE, SHRINK = 2.0**400, 2.0**-200


@functools.cache
def _odds_table() -> list[float]:
    return [math.exp(score / UNIT**2) for score in range(-LARGEST_SCORE, LARGEST_SCORE + 1)]


def _weight(table: list[float], logarithm: int) -> float:
    return table[LARGEST_SCORE + UNIT * logarithm]


def within_limits(position: list[int]) -> list[int]:
    """Rein in a freak position, so that it fits in bytes and no pair passes ``LARGEST_SCORE``."""
    position = [min(max(x, -LARGEST_VALUE), LARGEST_VALUE) for x in position]
    position[OPEN], position[SKIP] = min(position[OPEN], 0), min(position[SKIP], -1)
    while sum([x * x for x in position[:BIAS]]) > LARGEST_SCORE - 2 * UNIT * LARGEST_VALUE:
        position[:BIAS] = [int(0.9 * x) for x in position[:BIAS]]
    return position


def pair_scorer(positions: Sequence[list[int]]) -> Multiplier:
    """Its product with another position is their pair scores, but for that one's bias."""
    rows = [[position[d] for position in positions] for d in range(len(positions[0]) + BIAS)]
    return Multiplier(rows, LARGEST_SCORE, [UNIT * position[BIAS] for position in positions])


def table_offset(position: list[int]) -> int:
    """What turns that product into an index of a table that starts at ``−LARGEST_SCORE``."""
    return LARGEST_SCORE + UNIT * position[BIAS]


class Paths:
    """The positions of ``a``, ready for any ``b``."""

    def __init__(self, a: Sequence[list[int]]) -> None:
        self.scorer, self.table = pair_scorer(a), _odds_table()
        self.opens = [_weight(self.table, x[OPEN]) for x in a]
        self.skips = [_weight(self.table, x[SKIP]) for x in a]

    def log_sum(self, b: Sequence[list[int]]) -> float:
        return self._forward(b, None)

    def likely_pairs(self, b: Sequence[list[int]]) -> tuple[float, Chances]:
        """The score too. This keeps two numbers for every cell."""
        kept: list[tuple[list[int], list[float], float]] = []
        log_sum = self._forward(b, kept)
        through, gap = [0.0] * len(self.opens), [0.0] * len(self.opens)
        chances: list[tuple[int, int, float]] = []
        last_scale = kept[-1][2]
        for j in reversed(range(len(b))):
            words, pairs, log_scale = kept.pop()
            skip = _weight(self.table, b[j + 1][SKIP]) if j + 1 < len(b) else 0.0
            if log_scale != last_scale:
                through, gap = [x * SHRINK for x in through], [x * SHRINK for x in gap]
            stop, last_scale = math.exp(log_scale - log_sum), log_scale
            self._column_back(words, b[j], pairs, through, gap, stop, skip, j, chances)
        return log_sum, sorted(chances)

    def _forward(
        self, b: Sequence[list[int]], kept: list[tuple[list[int], list[float], float]] | None
    ) -> float:
        m = len(self.opens)
        pairs, gap = [0.0] * m, [0.0] * m
        total, start, log_scale = 0.0, 1.0, 0.0
        for y in b:
            if total > TOO_LARGE:
                pairs, gap = [x * SHRINK for x in pairs], [x * SHRINK for x in gap]
                total, start = total * SHRINK, start * SHRINK
                log_scale -= math.log(SHRINK)
            words = self.scorer.packed_times(y)
            total += self._column(words, y, pairs, gap, start)
            if kept is not None:
                kept.append((words, pairs[:], log_scale))
        return math.log(total) + log_scale

    def _column(
        self, words: list[int], y: list[int], pairs: list[float], gap: list[float], start: float
    ) -> float:
        """Unpacking as it goes costs nothing, since each cell waits for the one above."""
        table, opens, skips, packing = self.table, self.opens, self.skips, self.scorer.packing
        guards, mask, offset = packing.guards, packing.mask, table_offset(y) - packing.half
        opening, skip = _weight(table, y[OPEN]), _weight(table, y[SKIP])
        total = down = diagonal = 0.0
        for lane in range(packing.count):
            first, shift = lane * len(words), lane * packing.width & SHIFT_MASK
            i, end = first, min(first + len(words), len(pairs))
            while i < end:
                odds = table[(words[i - first] + guards >> shift & mask) + offset]
                pair, left = odds * (start + diagonal), gap[i]
                diagonal = pairs[i] + left
                down = pair * opens[i] * opening + down * skips[i]
                pairs[i], gap[i] = pair, down + left * skip
                total += pair
                i += 1
        return total

    def _column_back(
        self,
        words: list[int],
        y: list[int],
        pairs: list[float],
        through: list[float],
        gap: list[float],
        stop: float,
        skip: float,
        j: int,
        chances: list[tuple[int, int, float]],
    ) -> None:
        table, opens, skips = self.table, self.opens, self.skips
        scores, offset = self.scorer.packing.unpack(words), table_offset(y)
        opening, below, diagonal = _weight(table, y[OPEN]), 0.0, 0.0
        i = len(scores) - 1
        while i >= 0:
            gap[i] = across = diagonal + gap[i] * skip
            down = across + below
            rest = stop + diagonal + down * opens[i] * opening
            diagonal, below = through[i], down * skips[i]
            through[i] = table[scores[i] + offset] * rest
            if pairs[i] * rest >= LEAST_CHANCE:
                chances.append((i, j, pairs[i] * rest))
            i -= 1
