"""Several domains: further alignments of a pair, and a fair share of the hits for each domain."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from ..fast.local import Striped, fits_lanes
from ..fast.profiles import profile_length, profile_stretch
from ..fast.traceback import best_alignment, local_alignment
from ..spec import dp
from ..spec.alignment import Alignment
from ..spec.matrices import Profile
from ..spec.rules import Rules
from .results import Hit

SIGNIFICANT = 0.01
"""The E-value that a further alignment of a pair must reach."""

SHORTEST_DOMAIN = 20


class Aligner:
    """Alignments of one profile with targets that keep to ``letters``."""

    def __init__(self, profile: Profile, rules: Rules, letters: Sequence[int]) -> None:
        self.profile, self.rules = profile, rules
        self.striped = Striped(profile, rules, letters) if fits_lanes(rules) else None

    def score(self, b: bytes) -> int:
        if self.striped is None:
            return dp.optimal_score(self.profile, b, self.rules)
        return self.striped.score(b)

    def align(self, b: bytes, score: int) -> Alignment:
        """The best alignment, whose score is known."""
        if self.striped is None:
            return best_alignment(self.profile, b, self.rules)
        return local_alignment(self.striped, b, score)

    def further(
        self, b: bytes, first: Alignment, significant: Callable[[int], bool]
    ) -> Iterator[Alignment]:
        """The other significant alignments. No two overlap in both of the sequences.

        Each alignment leaves four rectangles of its grid to search: those before and after it in
        ``b``, and, beside it, those before and after it in ``a``.
        """
        whole = range(profile_length(self.profile))
        waiting = around(first, whole, range(len(b)))
        while waiting:
            rows, columns = waiting.pop()
            letters, aligner = b[columns.start : columns.stop], self
            if rows != whole:
                aligner = Aligner(profile_stretch(self.profile, rows), self.rules, [*set(letters)])
            score = aligner.score(letters)
            if score > 0 and significant(score):
                found = aligner.align(letters, score)
                found = found._replace(
                    a_start=rows.start + found.a_start, b_start=columns.start + found.b_start
                )
                yield found
                waiting += around(found, rows, columns)


def around(found: Alignment, rows: range, columns: range) -> list[tuple[range, range]]:
    """What is left of a rectangle of the grid once an alignment has been found in it."""
    beside = range(found.b_start, found.b_end)
    rectangles = [
        (rows, range(columns.start, found.b_start)),
        (rows, range(found.b_end, columns.stop)),
        (range(rows.start, found.a_start), beside),
        (range(found.a_end, rows.stop), beside),
    ]
    return [sides for sides in rectangles if min(map(len, sides)) >= SHORTEST_DOMAIN]


def fair_share(hits: Sequence[Hit], limit: int | None) -> list[Hit]:
    """Keep ``limit`` of the ranked hits, so that one domain's many do not crowd out another's.

    A significant hit's depth is the median number of better ones that cover its stretch of the
    query. The shallowest are kept first, and the insignificant last.
    """
    if limit is None or len(hits) <= limit:
        return list(hits)
    cover = [0] * len(hits[0].alignment.a)
    depths = []
    for hit in hits:
        stretch = range(hit.alignment.a_start, hit.alignment.a_end)
        significant = hit.evalue <= SIGNIFICANT
        depths.append(
            sorted(cover[i] for i in stretch)[len(stretch) // 2] if significant else len(hits)
        )
        for i in stretch:
            cover[i] += 1
    kept = sorted(range(len(hits)), key=depths.__getitem__)[:limit]
    return [hits[index] for index in sorted(kept)]
