"""How well a search puts relatives above proteins of other folds."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .hits import Hit
from .truth import FALSE, FAMILY, FOLD, LEVELS, SUPERFAMILY, Judged, Truth, best_first

QUERIES_PER_FALSE_HIT = 100
RANKS = (1, 2, 3, 5, 10, 20, 30, 40, 50)


class Sensitivity(NamedTuple):
    """Shares from 0 to 1, or None where the set has no such pairs."""

    queries: int
    targets: int
    family: float | None
    """A query's relatives that rank above its first false hit; the mean over queries with any."""
    superfamily: float | None
    fold: float | None
    pooled: float | None
    """Superfamily pairs found, over all queries, while false hits stay within 1 in 100 queries."""


class RankCoverage(NamedTuple):
    """The related pairs among each query's first ``rank`` hits."""

    rank: int
    family: int
    superfamily: int
    fold: int
    coverage: float | None
    """Their share of all related pairs."""


class RocPoint(NamedTuple):
    """The related pairs found, over all queries, with no more than ``false`` false hits."""

    false: int
    family: int
    superfamily: int
    fold: int


def sensitivity(hits: Iterable[Hit], truth: Truth) -> Sensitivity:
    rankings = truth.judge(hits)
    shares: dict[str, list[float]] = {level: [] for level in LEVELS}
    for query, ranking in rankings.items():
        found = Counter(itertools.takewhile(FALSE.__ne__, (judged.level for judged in ranking)))
        for level, relatives in truth.relatives[query].items():
            if relatives:
                shares[level].append(found[level] / relatives)
    family, superfamily, fold = (share(math.fsum(its), len(its)) for its in shares.values())
    allowed = len(rankings) // QUERIES_PER_FALSE_HIT
    point = roc_point(_pooled_curve(rankings.values()), allowed)
    pooled = share(point.superfamily, truth.pairs(SUPERFAMILY))
    return Sensitivity(len(truth.queries), len(truth.targets), family, superfamily, fold, pooled)


def rank_coverage(
    hits: Iterable[Hit], truth: Truth, ranks: Sequence[int] = RANKS
) -> list[RankCoverage]:
    """Fig. 2 of Przybylski & Rost (2004)."""
    rankings = truth.judge(hits).values()
    pairs = sum(map(truth.pairs, LEVELS))
    rows = []
    for rank in ranks:
        found = Counter(judged.level for ranking in rankings for judged in ranking[:rank])
        counts = found[FAMILY], found[SUPERFAMILY], found[FOLD]
        rows.append(RankCoverage(rank, *counts, share(sum(counts), pairs)))
    return rows


def roc_curve(hits: Iterable[Hit], truth: Truth) -> list[RocPoint]:
    """Fig. 3 of Przybylski & Rost (2004): the first point, and each at which the curve rises."""
    return _pooled_curve(truth.judge(hits).values())


def roc_point(curve: Sequence[RocPoint], false_hits: int) -> RocPoint:
    """Read a curve at a number of false hits."""
    return [point for point in curve if point.false <= false_hits][-1]._replace(false=false_hits)


def _pooled_curve(rankings: Iterable[list[Judged]]) -> list[RocPoint]:
    found: Counter[str] = Counter()
    points = {0: RocPoint(0, 0, 0, 0)}
    for _, level in best_first(itertools.chain.from_iterable(rankings)):
        found[level] += 1
        if level != FALSE:
            point = RocPoint(found[FALSE], found[FAMILY], found[SUPERFAMILY], found[FOLD])
            points[point.false] = point
    return list(points.values())


def share(part: float, whole: float) -> float | None:
    return part / whole if whole else None
