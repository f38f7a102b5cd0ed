"""The proteins that are searched, and the order in which to take a closer look at them."""

from __future__ import annotations

import collections
import functools
import heapq
import itertools
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence

from ...fast.scan import Targets, score_table
from ...spec import letters
from ...spec.protein import Protein
from ..entry import Entry, sample
from ..scanner import Scanner
from ..workers import Workers
from .matcher import Match, Matcher
from .method import LetterMethod, ResidueMethod, chance
from .sketches import NEAREST, Sketches
from .stored import FIRST_OUTSIDER, is_enriched, links_of

LENGTH_WEIGHT = 2.0 * letters.SCALE
LIKENESS_WEIGHT = 8.0 * letters.SCALE
MOST_SKETCHED = 50_000
MOST_FOLLOWED = 30
MOST_REMEMBERED = 20_000


class Pool(Scanner):
    """Templates, which the network has already seen."""

    patience = 27
    """How many targets in a row may disappoint before the rest are given up."""
    inclusion = 0.4
    """The E-value for joining a profile. It can be bold, as ``spec.trust`` limits the harm."""
    reader = LetterMethod

    def __init__(self, templates: Sequence[Entry]) -> None:
        super().__init__(self.reader(), templates)
        self.decoys = []
        self.seen: dict[int, Entry] = {}

    @functools.cached_property
    def sketches(self) -> Sketches:
        return Sketches(self.targets, range(len(self.targets)))

    @functools.cached_property
    def some_sketches(self) -> Sketches:
        if len(self.targets) <= MOST_SKETCHED:
            return self.sketches
        return Sketches(self.targets, sample(self.targets, MOST_SKETCHED))

    def entry(self, t: int) -> Entry:
        return self.targets[t]

    def bare(self, t: int) -> Entry:
        """A target that owes nothing to iteration."""
        entry = self.targets[t]
        return self._read(t, Protein("", entry.sequence)) if is_enriched(entry) else entry

    def _read(self, t: int, protein: Protein) -> Entry:
        if t not in self.seen:
            if len(self.seen) >= MOST_REMEMBERED:
                del self.seen[next(iter(self.seen))]
            self.seen[t] = self.method.query(protein)
        return self.seen[t]

    def likeness(self, query: Entry) -> Mapping[int, float]:
        return self.sketches.likeness(query)

    def scan(self, queries: Sequence[Entry], workers: Workers | None) -> list[Iterator[int]]:
        """For each query, every target, the most promising first."""
        table, _ = self.score(queries, workers)
        return [
            self._in_order(enumerate(scores), self.likeness(query))
            for query, scores in zip(queries, table)
        ]

    def glance(self, queries: Sequence[Entry], workers: Workers | None) -> list[Iterator[int]]:
        """The same for a bounded number of likely targets, which is too little work to share."""
        orders = []
        for query in queries:
            some = self.some_sketches.likeness(query, NEAREST)
            targets = Targets([self.targets[t].letters for t in some])
            (scores,) = score_table([self.method.profile(query)], targets, self.method.rules)
            orders.append(self._in_order(zip(some, scores), some))
        return orders

    def _in_order(
        self, scores: Iterable[tuple[int, int]], likeness: Mapping[int, float]
    ) -> Iterator[int]:
        heap = [
            (
                LENGTH_WEIGHT * math.log(self.lengths[t])
                - LIKENESS_WEIGHT * likeness.get(t, 0)
                - x,
                t,
            )
            for t, x in scores
        ]
        heapq.heapify(heap)
        while heap:
            yield heapq.heappop(heap)[1]

    def matches(
        self, matcher: Matcher, order: Iterable[int], wanted: float, patience: int
    ) -> dict[int, Match]:
        """Look at what the query has drawn on; go down the order for as long as targets with the
        ``wanted`` evidence turn up; then look at what most of the good ones have drawn on."""
        found: dict[int, Match] = {}
        misses = 0
        for t in itertools.chain(_linked(matcher.query), order):
            if t not in found:
                found[t] = Match(matcher, self.entry(t), wanted)
                misses = 0 if found[t].evidence >= wanted else misses + 1
                if misses >= patience:
                    break
        least = max(wanted, chance().rare)
        good = [match.target for match in found.values() if match.evidence >= least]
        votes = collections.Counter(t for one in good for t in _linked(one) if t not in found)
        for t, _ in votes.most_common(MOST_FOLLOWED):
            found[t] = Match(matcher, self.entry(t), wanted)
        return found


def _linked(entry: Entry) -> list[int]:
    return [link.number for link in links_of(entry) if link.number < FIRST_OUTSIDER]


class PlainPool(Pool):
    """Proteins as they were read. The network sees only those that come up, once each."""

    patience = 60
    inclusion = 0.02  # they have no links, so a false hit's relatives would look new
    reader = ResidueMethod

    def __init__(self, proteins: Sequence[Protein]) -> None:
        # Ties go by index, which must not depend on the order of the input.
        self.proteins = sorted(proteins, key=lambda protein: (protein.sequence, protein.id))
        method = self.reader()
        super().__init__([method.target(protein) for protein in self.proteins])

    def entry(self, t: int) -> Entry:
        return self._read(t, self.proteins[t])

    bare = entry

    def likeness(self, query: Entry) -> Mapping[int, float]:
        return {}

    def glance(self, queries: Sequence[Entry], workers: Workers | None) -> list[Iterator[int]]:
        return self.scan(queries, workers)
