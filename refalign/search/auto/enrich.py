"""One round of iteration: confident hits join a protein's alignment, and the network reads that."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...spec.alignment import Alignment
from ...spec.protein import Protein
from ..entry import Entry
from ..iterate import aligned_row
from ..workers import Workers
from .matcher import Matcher
from .method import LetterMethod, chance
from .pools import Pool

INCLUSION = 0.02
"""The E-value for joining, by the chance of bare sequences."""
FEWEST_COUNTED = 1000
"""A smaller pool counts as this many, so that it does not admit weaker hits."""

SURE_PAIRS = 0.45
DEEPEST = 30
"""Rows over any one stretch. Once a domain has these, the hits of others still get in."""
MOST_TRIED = 0.4  # targets for each residue, beyond twice DEEPEST: this bounds a protein's cost
KIN_COVERAGE = 0.5


class Enriched(NamedTuple):
    entry: Entry
    found: frozenset[str]
    """The sequences that it has drawn on."""
    kin: Sequence[int] = ()
    """Those of the first pool that match over most of both proteins."""


def enrich(
    proteins: Sequence[Protein],
    entries: Sequence[Entry],
    pools: Sequence[Pool],
    workers: Workers | None = None,
) -> list[Enriched]:
    """``entries`` are the proteins as they stand. ``workers`` hold the pools."""
    orders = zip(*(pool.glance(entries, workers) for pool in pools))
    return [_enrich(*each, pools) for each in zip(proteins, entries, orders)]


def _enrich(
    protein: Protein, entry: Entry, orders: Sequence[Iterator[int]], pools: Sequence[Pool]
) -> Enriched:
    count = max(FEWEST_COUNTED, sum(len(pool.targets) for pool in pools))
    least, matcher = chance(enriched=False).needed(math.log(INCLUSION / count)), Matcher(entry)
    depths = [0] * len(protein.sequence)
    rows, found, kin = [], {protein.sequence}, []
    for pool, order in zip(pools, orders):
        matches = pool.matches(matcher, order, least, pool.patience // 3)
        for _, (t, match) in zip(range(2 * DEEPEST + int(MOST_TRIED * len(depths))), matches):
            if match.evidence < least or match.target.sequence in found:
                continue
            found.add(match.target.sequence)
            for _, alignment in match.alignments(SURE_PAIRS, least):
                stretch = slice(alignment.a_start, alignment.a_end)
                if pool is pools[0] and t not in kin and _covers_both(alignment):
                    kin.append(t)
                if min(depths[stretch]) < DEEPEST:
                    depths[stretch] = [depth + 1 for depth in depths[stretch]]
                    rows.append(aligned_row(alignment))
            if sorted(depths)[len(depths) // 5] >= DEEPEST:
                break
    given = protein.alignment or [protein.sequence]
    # A PSSM has lost its counts, so rows cannot be added to it.
    if rows and not (protein.pssm and len(given) == 1):
        entry = LetterMethod().query(protein._replace(alignment=[*given, *rows]))
    return Enriched(entry, frozenset(found), kin)


def _covers_both(found: Alignment) -> bool:
    shares = (
        (found.a_end - found.a_start) / len(found.a),
        (found.b_end - found.b_start) / len(found.b),
    )
    return min(shares) >= KIN_COVERAGE
