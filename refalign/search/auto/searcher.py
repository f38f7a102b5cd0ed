"""Enrich each query, scan every target, take a closer look at the best, and report."""

from __future__ import annotations

import collections
import math
from collections.abc import Iterator, Sequence

from ...spec.alignment import Alignment
from ...spec.evidence import evidence
from ...spec.protein import Protein
from ..domains import SIGNIFICANT, fair_share
from ..entry import Entry
from ..options import Options
from ..results import Direction, Histogram, Hit, Result, bit_score
from ..workers import Workers
from .enrich import enrich, has_grown
from .matcher import Match, Matcher
from .method import LetterMethod, chance
from .pools import Pool
from .weighing import as_reported, weigh

LIKELY_PAIRS = 0.2
BINS = 30


class Searcher:
    def __init__(self, options: Options, rounds: int, pool: Pool, background: Pool | None) -> None:
        self.options, self.rounds, self.pool, self.background = options, rounds, pool, background
        self.log_count = math.log(len(pool.targets))

    def search(self, queries: Sequence[Protein], workers: Workers | None = None) -> list[Result]:
        return [self._result(*each) for each in self._examine(queries, workers)]

    def _examine(
        self, queries: Sequence[Protein], workers: Workers | None = None
    ) -> Iterator[tuple[Entry, Entry, dict[int, Match]]]:
        """Each query as given, as enriched, and its matches with the promising targets."""
        bare = [LetterMethod().query(query) for query in queries]
        entries, growing = list(bare), list(range(len(queries)))
        pool, pools = self.pool, [pool for pool in (self.pool, self.background) if pool]
        for _ in range(self.rounds - 1):
            if growing:
                before = [entries[k] for k in growing]
                after = enrich([queries[k] for k in growing], before, pools, workers)
                for k, entry in zip(growing, after):
                    entries[k] = entry
                growing = [k for k, old in zip(growing, before) if has_grown(old, entries[k])]
        # A stricter cut-off only hides hits: it must not change what is looked at, or their kin.
        wanted = self._needed(max(self.options.evalue, Options().evalue))
        for given, entry, order in zip(bare, entries, pool.scan(entries, workers)):
            yield given, entry, pool.matches(Matcher(entry), order, wanted, pool.patience)

    def _needed(self, evalue: float) -> float:
        return chance().needed(math.log(evalue) - self.log_count) if evalue else math.inf

    def _result(self, bare: Entry, query: Entry, matches: dict[int, Match]) -> Result:
        pool, limit = self.pool, self.options.max_hits
        reported, significant = self._needed(self.options.evalue), self._needed(SIGNIFICANT)
        final = weigh(bare, query, matches, pool)
        hits: list[Hit] = []
        for place, t in enumerate(sorted(final, key=lambda t: (-final[t], t))):
            if final[t] >= reported and (limit is None or place < limit or final[t] >= significant):
                hits += self._hits(matches[t], final[t], max(reported, significant))
        hits.sort(key=lambda hit: hit.log_evalue)
        size = len(query.sequence) * pool.residues // len(pool.targets)
        scores = [final[t] - evidence(0, size) for t in final]
        return Result(
            query.shown(),
            fair_share(hits, limit),
            LetterMethod.name,
            len(pool.targets),
            chance().evd(chance().remarkable, size),
            self._histogram(scores, size),
        )

    def _hits(self, match: Match, best: float, least: float) -> Iterator[Hit]:
        """The pair's further alignments have no help from kin, and never rank above its first."""
        for place, (own, alignment) in enumerate(match.alignments(LIKELY_PAIRS, least)):
            found = min(as_reported(match, own), best) if place else best
            if not place or found >= least:
                yield self._hit(match, alignment, found)

    def _hit(self, match: Match, alignment: Alignment, found: float) -> Hit:
        score = round(found - evidence(0, match.size), 2)
        evd = chance().evd(evidence(score, match.size), match.size)
        forward = Direction(score, evd, evd.log_p(score, match.size))
        log_evalue = forward.log_p + self.log_count
        bits = bit_score(log_evalue, len(alignment.a), self.pool.residues)
        return Hit(match.target.shown(), alignment._replace(score=score), log_evalue, bits, forward)

    def _histogram(self, scores: Sequence[float], size: int) -> Histogram:
        """The tail that has had a closer look, as if every target were of the average length."""
        start = math.ceil(chance().remarkable - evidence(0, size))
        counts = collections.Counter(min(math.floor(score) - start, BINS - 1) for score in scores)
        edges = [evidence(start + k, size) for k in range(BINS)]
        above = [math.exp(chance().log_p(edge) + self.log_count) for edge in edges]
        expected = [x - y for x, y in zip(above, [*above[1:], 0])]
        return Histogram(start, 1, [counts[k] for k in range(BINS)], expected)
