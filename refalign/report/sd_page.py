"""What ``assets/sd.js`` draws: each pair's shuffled scores, and the spread of all the SD scores."""

from __future__ import annotations

import collections
import heapq
import math
import statistics
from collections.abc import Iterable, Iterator
from typing import Any

from ..datasets.sd import SdPair
from ..search.results import Histogram
from ..spec.sd import PAPER_THRESHOLD
from .page import page_lines

MOST_PAIRS = 10_000
BINS = 16
LOWEST_SD, HIGHEST_SD, SD_STEP = -4, 15, 0.5


def sd_page(pairs: Iterable[SdPair]) -> Iterator[str]:
    """The pairs must have kept their shuffled scores. All are counted, and the highest listed."""
    bins: collections.Counter[int] = collections.Counter()

    def counted() -> Iterator[SdPair]:
        for pair in pairs:
            bins[_sd_bin(pair.sd)] += 1
            yield pair

    listed = heapq.nlargest(MOST_PAIRS, counted(), key=lambda pair: pair.sd)
    counts = [bins[k] for k in range(_sd_bin(HIGHEST_SD) + 1)]
    record = {
        "total": sum(counts),
        "threshold": PAPER_THRESHOLD,
        "similar": sum(counts[_sd_bin(PAPER_THRESHOLD) :]),
        "histogram": Histogram(LOWEST_SD, SD_STEP, counts, [])._asdict(),
        "pairs": [_pair(pair) for pair in listed],
    }
    return page_lines("sd", [("scores", record)])


def _sd_bin(sd: float) -> int:
    return math.floor((min(HIGHEST_SD, max(LOWEST_SD, sd)) - LOWEST_SD) / SD_STEP)


def _pair(pair: SdPair) -> dict[str, Any]:
    return {**pair._asdict(), "shuffled": _shuffles(pair)._asdict()}


def _shuffles(pair: SdPair) -> Histogram:
    """With the normal curve of the same mean and σ. Whole scores get bins of a whole width."""
    lowest, highest = min(pair.shuffled), max(pair.shuffled)
    width: float = (highest - lowest) / BINS or 1
    start = lowest - width / 2
    if isinstance(lowest, int):
        start, width = lowest - 0.5, math.ceil(width)
    counts = collections.Counter([int((score - start) // width) for score in pair.shuffled])
    observed, expected = [counts[k] for k in range(max(counts) + 1)], []
    if pair.sigma:
        normal = statistics.NormalDist(pair.mean, pair.sigma)
        below = [normal.cdf(start + k * width) for k in range(len(observed) + 1)]
        expected = [round((y - x) * len(pair.shuffled), 2) for x, y in zip(below, below[1:])]
    return Histogram(start, width, observed, expected)
