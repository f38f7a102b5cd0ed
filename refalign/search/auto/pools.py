"""The proteins that are searched, and the order in which to take a closer look at them."""

from __future__ import annotations

import functools
import heapq
import math
from collections.abc import Iterator, Sequence

from ...fast.scan import Targets, score_table
from ...spec import letters
from ...spec.protein import Protein
from ..entry import Entry, sample
from ..scanner import Scanner
from ..workers import Workers
from .matcher import Match, Matcher
from .method import LetterMethod, ResidueMethod
from .sketches import Sketches

LENGTH_WEIGHT = 2.0 * letters.SCALE
MOST_SKETCHED = 50_000
MOST_REMEMBERED = 20_000


class Pool(Scanner):
    """Templates, which the network has already seen."""

    patience = 35
    """How many targets in a row may disappoint before the rest are given up."""

    def __init__(self, templates: Sequence[Entry], method: LetterMethod | None = None) -> None:
        super().__init__(method or LetterMethod(), templates)
        self.decoys = []

    @functools.cached_property
    def sketches(self) -> Sketches:
        return Sketches(self.targets, sample(self.targets, MOST_SKETCHED))

    def entry(self, t: int) -> Entry:
        return self.targets[t]

    def scan(self, queries: Sequence[Entry], workers: Workers | None) -> list[Iterator[int]]:
        """For each query, every target, the most promising first."""
        table, _ = self.score(queries, workers)
        return [self._in_order(range(len(scores)), scores) for scores in table]

    def glance(self, queries: Sequence[Entry], workers: Workers | None) -> list[Iterator[int]]:
        """The same for a bounded number of likely targets."""
        orders = []
        for query in queries:
            some = self.sketches.nearest(query)
            targets = Targets([self.targets[t].letters for t in some])
            (scores,) = score_table([self.method.profile(query)], targets, self.method.rules)
            orders.append(self._in_order(some, scores))
        return orders

    def _in_order(self, indices: Sequence[int], scores: Sequence[int]) -> Iterator[int]:
        keys = [LENGTH_WEIGHT * math.log(self.lengths[t]) - x for t, x in zip(indices, scores)]
        heap = list(zip(keys, indices))
        heapq.heapify(heap)
        while heap:
            yield heapq.heappop(heap)[1]

    def matches(
        self, matcher: Matcher, order: Iterator[int], wanted: float, patience: int
    ) -> Iterator[tuple[int, Match]]:
        """Go down the order for as long as targets with the ``wanted`` evidence turn up."""
        misses = 0
        for t in order:
            match = Match(matcher, self.entry(t))
            yield t, match
            misses = 0 if match.evidence >= wanted else misses + 1
            if misses >= patience:
                return


class PlainPool(Pool):
    """Proteins as they were read. The network sees only those that come up, once each."""

    patience = 60

    def __init__(self, proteins: Sequence[Protein]) -> None:
        # Ties go by index, which must not depend on the order of the input.
        self.proteins = sorted(proteins, key=lambda protein: (protein.sequence, protein.id))
        method = ResidueMethod()
        super().__init__([method.target(protein) for protein in self.proteins], method)
        self.seen: dict[int, Entry] = {}

    def entry(self, t: int) -> Entry:
        if t not in self.seen:
            if len(self.seen) >= MOST_REMEMBERED:
                del self.seen[next(iter(self.seen))]
            self.seen[t] = self.method.query(self.proteins[t])
        return self.seen[t]

    def glance(self, queries: Sequence[Entry], workers: Workers | None) -> list[Iterator[int]]:
        return self.scan(queries, workers)
