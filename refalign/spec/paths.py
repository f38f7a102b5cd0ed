"""The score of ``auto``: a sum over every local alignment of two rows of learned positions.

An alignment's weight is the product of the odds of its pairs and of the weights of its gaps. A gap
follows a pair, and skips any number of positions on either side. Remote relatives seldom have one
good alignment, but many fair ones, and the sum counts them all.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from .alignment import DELETION, INSERTION, PAIR, Alignment

Position = Sequence[int]
"""A vector, then three logarithms: a bias, and the weights of a gap after it and over it."""

DIMENSIONS = 24
BIAS, OPEN, SKIP = -3, -2, -1
UNIT = 16
"""All are written in sixteenths."""

LEAST_CHANCE = 0.05
"""Pairs that are less likely than this are never aligned."""
GAP_TOLL = 0.03

Grid = list[list[float]]
Chances = Sequence[tuple[int, int, float]]


def pair_score(x: Position, y: Position) -> int:
    """The logarithm of a pair's odds, times ``UNIT²``."""
    return sum([x[d] * y[d] for d in range(len(x) + BIAS)]) + UNIT * (x[BIAS] + y[BIAS])


def log_add(terms: Iterable[float]) -> float:
    """``ln Σ exp(term)``."""
    values = list(terms)
    top = max(values)
    return top + math.log(math.fsum(math.exp(x - top) for x in values)) if top > -math.inf else top


def forward(a: Sequence[Position], b: Sequence[Position]) -> Grid:
    """The logarithm of the summed weight of the alignments that end by pairing each i and j."""
    pair, down, gap = ([[-math.inf] * (len(b) + 1) for _ in range(len(a) + 1)] for _ in range(3))
    for i, x in enumerate(a):
        for j, y in enumerate(b):  # index −1 is the empty border
            before = log_add([0, pair[i - 1][j - 1], gap[i - 1][j - 1]])
            pair[i][j] = pair_score(x, y) / UNIT**2 + before
            opening = pair[i][j] + (x[OPEN] + y[OPEN]) / UNIT
            down[i][j] = log_add([opening, down[i - 1][j] + x[SKIP] / UNIT])
            gap[i][j] = log_add([down[i][j], gap[i][j - 1] + y[SKIP] / UNIT])
    return [row[:-1] for row in pair[:-1]]


def backward(a: Sequence[Position], b: Sequence[Position]) -> Grid:
    """The same for every way to go on after each pair, which includes stopping."""
    rest, through, down, gap = (
        [[-math.inf] * (len(b) + 1) for _ in range(len(a) + 1)] for _ in range(4)
    )
    for i, x in reversed(list(enumerate(a))):
        for j, y in reversed(list(enumerate(b))):
            skip_a, skip_b = a[(i + 1) % len(a)][SKIP], b[(j + 1) % len(b)][SKIP]
            gap[i][j] = log_add([through[i + 1][j + 1], gap[i][j + 1] + skip_b / UNIT])
            down[i][j] = log_add([gap[i][j], down[i + 1][j] + skip_a / UNIT])
            opening = down[i][j] + (x[OPEN] + y[OPEN]) / UNIT
            rest[i][j] = log_add([0, through[i + 1][j + 1], opening])
            through[i][j] = pair_score(x, y) / UNIT**2 + rest[i][j]
    return [row[:-1] for row in rest[:-1]]


def log_sum(a: Sequence[Position], b: Sequence[Position]) -> float:
    """The score, in nats."""
    return log_add(cell for row in forward(a, b) for cell in row)


def likely_pairs(a: Sequence[Position], b: Sequence[Position]) -> Chances:
    """Each i and j, in order, with the share of all the weight whose alignments pair them."""
    total, ends, rests = log_sum(a, b), forward(a, b), backward(a, b)
    cells = ((i, j) for i in range(len(a)) for j in range(len(b)))
    chances = ((i, j, math.exp(ends[i][j] + rests[i][j] - total)) for i, j in cells)
    return [cell for cell in chances if cell[2] >= LEAST_CHANCE]


def most_accurate(chances: Chances, toll: float) -> Alignment:
    """The chain of pairs that is expected to have the most right, each paying a ``toll``.

    A change of diagonal costs ``GAP_TOLL`` a step, so that a chain keeps to one of several repeats.

    >>> most_accurate([(0, 0, 0.9), (1, 1, 0.3), (1, 2, 0.6), (2, 3, 0.8), (5, 9, 0.1)], 0.2).steps
    'MDMM'
    """
    worthy = [(i, j, chance - toll) for i, j, chance in chances if chance > toll]
    totals, links = [0.0] * len(worthy), [-1] * len(worthy)
    for k, (i, j, gain) in enumerate(worthy):
        for earlier in range(k):
            down, across = i - worthy[earlier][0], j - worthy[earlier][1]
            total = totals[earlier] - GAP_TOLL * abs(down - across)
            if down > 0 and across > 0 and total > totals[k]:
                totals[k], links[k] = total, earlier
        totals[k] += gain
    if not worthy:
        return Alignment(0, 0, 0, "")
    k, steps = totals.index(max(totals)), [PAIR]
    while links[k] >= 0:
        (i, j, _), k = worthy[k], links[k]
        down, across = i - worthy[k][0] - 1, j - worthy[k][1] - 1
        steps.append(PAIR + INSERTION * down + DELETION * across)
    return Alignment(0, worthy[k][0], worthy[k][1], "".join(reversed(steps)))
