"""How well alignments match reference alignments (Przybylski & Rost 2004, Figs. 5 and 7)."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable
from typing import NamedTuple

from ..spec.errors import InputError
from .hits import Hit
from .ranking import share
from .truth import LEVELS, Truth

Pairs = Collection[tuple[int, int]]
"""The query and target positions that an alignment pairs."""


class Match(NamedTuple):
    """An alignment's *region* runs from the first to the last query residue that it pairs."""

    reference_overlap: float
    """The share of the reference's pairs that lie in the model's region."""
    model_overlap: float
    """The share of the model's pairs that lie in the reference's region."""
    coverage: float
    """The share of the reference's pairs that the model has too."""
    accuracy: float
    """The share of the model's pairs that the reference has too."""


class Quality(NamedTuple):
    """The means of ``Match`` at one level.

    A pair of proteins that the method did not align counts as 0 in reference overlap and coverage,
    and is left out of the other two.
    """

    level: str
    references: int
    aligned: int
    reference_overlap: float | None
    model_overlap: float | None
    coverage: float | None
    accuracy: float | None


def match(model: Pairs, reference: Pairs) -> Match:
    """
    >>> match([(2, 2), (3, 4), (4, 5), (5, 6), (6, 7)], [(0, 0), (1, 1), (2, 2), (3, 3)])
    Match(reference_overlap=0.5, model_overlap=0.4, coverage=0.25, accuracy=0.2)
    """
    same = len(set(model).intersection(reference))
    return Match(
        _within(reference, model) / len(reference),
        _within(model, reference) / len(model),
        same / len(reference),
        same / len(model),
    )


def _within(pairs: Pairs, other: Pairs) -> int:
    first, last = min(other)[0], max(other)[0]
    return sum(first <= position <= last for position, _ in pairs)


def aligned_pairs(hit: Hit) -> Pairs:
    if hit.alignment is None:
        raise InputError(f"the hit of {hit.query} to {hit.target} has no alignment")
    return list(hit.alignment.pairs())


def alignment_quality(
    hits: Iterable[Hit], references: Iterable[Hit], truth: Truth
) -> list[Quality]:
    """Judge each pair's best hit. A reference also serves with query and target exchanged."""
    expected: dict[tuple[str, str], Pairs] = {}
    for reference in references:
        if pairs := aligned_pairs(reference):
            expected[reference.query, reference.target] = pairs
            expected.setdefault((reference.target, reference.query), [(j, i) for i, j in pairs])
    levels = [truth.level(query, target) for query, target in expected]
    if not any(level in LEVELS for level in levels):
        raise InputError("no reference alignment is of a query and a target of the same fold")
    matches: dict[str, list[Match]] = {level: [] for level in LEVELS}
    for ranking in truth.judge(hit for hit in hits if (hit.query, hit.target) in expected).values():
        for hit, level in ranking:
            if level in LEVELS and (pairs := aligned_pairs(hit)):
                matches[level].append(match(pairs, expected[hit.query, hit.target]))
    return [_means(level, levels.count(level), matches[level]) for level in LEVELS]


def _means(level: str, references: int, matches: list[Match]) -> Quality:
    return Quality(
        level,
        references,
        len(matches),
        share(math.fsum(found.reference_overlap for found in matches), references),
        share(math.fsum(found.model_overlap for found in matches), len(matches)),
        share(math.fsum(found.coverage for found in matches), references),
        share(math.fsum(found.accuracy for found in matches), len(matches)),
    )
