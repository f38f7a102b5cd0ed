"""One query against single targets: the evidence for each, and the alignments behind it."""

from __future__ import annotations

import functools
from collections.abc import Iterator

from ...fast.letters import LetterProfile
from ...fast.paths import Paths
from ...predict.model import weights
from ...spec.alignment import Alignment
from ...spec.evidence import evidence
from ...spec.letters import RULES
from ...spec.membrane import membrane_discount
from ...spec.paths import most_accurate
from ...spec.protein import Protein
from ..domains import Aligner, around
from ..entry import Entry
from .method import LetterMethod, chance
from .stored import positions_of

Box = tuple[range, range]
"""Positions of the query and of the target."""

WHOLE_BELOW = 200_000  # cells; in a larger grid, the letters first show where to look
MARGIN = 40
LONGEST_SIDE = 1200  # a longer alignment is beyond doubt, and that of the letters will do
DECISIVE = 0.6  # if no pair of a good match is this likely, repeats are competing


@functools.lru_cache(maxsize=2048)  # every round of iteration asks again
def _read_backwards(sequence: str) -> Entry:
    return LetterMethod().query(Protein("", sequence[::-1]))


class Matcher:
    def __init__(self, query: Entry) -> None:
        self.query, self.positions = query, positions_of(query)
        self.rows = range(len(self.positions))
        self.paths = functools.lru_cache(maxsize=4)(self._paths)
        self.reversed_paths = functools.lru_cache(maxsize=4)(self._reversed_paths)
        self.aligner = functools.lru_cache(maxsize=4)(self._aligner)

    def _paths(self, rows: range) -> Paths:
        return Paths(self.positions[rows.start : rows.stop])

    def _reversed_paths(self, rows: range) -> Paths:
        mirrored = range(len(self.rows) - rows.stop, len(self.rows) - rows.start)
        return Paths(positions_of(_read_backwards(self.query.sequence), mirrored))

    def _aligner(self, rows: range) -> Aligner:
        profile = LetterProfile(self.positions[rows.start : rows.stop], weights()["letters"])
        return Aligner(profile, RULES, range(len(profile)))


class Match:
    """The best of what one rectangle of a pair's grid holds; by default, the whole grid.

    Evidence that falls short of what is ``wanted`` is not corrected for composition.
    """

    def __init__(
        self, matcher: Matcher, target: Entry, wanted: float, within: Box | None = None
    ) -> None:
        self.matcher, self.target = matcher, target
        self.size = len(matcher.rows) * len(target.sequence)
        self.within = self.box = within or (matcher.rows, range(len(target.sequence)))
        if len(self.box[0]) * len(self.box[1]) > WHOLE_BELOW:
            self.box = self._near_letters(MARGIN)
        rows, columns = (side[:LONGEST_SIDE] for side in self.box)
        paths, b = matcher.paths(rows), positions_of(target, columns)
        found = evidence(paths.log_sum(b), self.size) - membrane_discount(
            matcher.query.sequence[rows.start : rows.stop],
            target.sequence[columns.start : columns.stop],
        )
        self.evidence = chance().without_span(found, min(len(rows), len(columns)))
        if self.evidence >= max(wanted, chance().remarkable):
            backwards = evidence(matcher.reversed_paths(rows).log_sum(b), self.size)
            self.evidence = chance().without_bias(self.evidence, backwards)

    @functools.cached_property
    def by_letters(self) -> Alignment:
        rows, columns = self.within
        aligner, b = self.matcher.aligner(rows), self.target.letters[columns.start : columns.stop]
        return _placed(aligner.align(b, aligner.score(b)), self.within)

    def _near_letters(self, margin: int) -> Box:
        found, (rows, columns) = self.by_letters, self.within
        return (
            range(max(rows.start, found.a_start - margin), min(rows.stop, found.a_end + margin)),
            range(
                max(columns.start, found.b_start - margin), min(columns.stop, found.b_end + margin)
            ),
        )

    def align(self, toll: float) -> Alignment:
        """The higher the toll, the surer the pairs. It may be empty."""
        found = None
        if max(map(len, self.box)) <= LONGEST_SIDE:
            found = self._align(self.box, toll, DECISIVE * (self.evidence > chance().remarkable))
            found = found or self._align(self._near_letters(1), toll, 0)
        found = found or self.by_letters
        return found._replace(a=self.matcher.query.sequence, b=self.target.sequence)

    def _align(self, box: Box, toll: float, needed: float) -> Alignment | None:
        rows, columns = (side[:LONGEST_SIDE] for side in box)
        _, chances = self.matcher.paths(rows).likely_pairs(positions_of(self.target, columns))
        best = max([share for _, _, share in chances], default=0)
        return _placed(most_accurate(chances, toll * best), box) if best > needed else None

    def alignments(self, toll: float, least: float) -> Iterator[tuple[float, Alignment]]:
        """This one's, then every other with the ``least`` evidence that overlaps no earlier one."""
        waiting = [self]
        while waiting:
            match = waiting.pop()
            found = match.align(toll)
            if found.steps:
                yield match.evidence, found
            if found.steps and match.evidence >= least:
                boxes = around(found, *match.within)
                rest = (Match(self.matcher, self.target, least, box) for box in boxes)
                waiting += [other for other in rest if other.evidence >= least]


def _placed(found: Alignment, box: Box) -> Alignment:
    return found._replace(
        a_start=box[0].start + found.a_start, b_start=box[1].start + found.b_start
    )
