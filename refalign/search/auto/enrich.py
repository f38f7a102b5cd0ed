"""One round of iteration: likely hits join a protein's alignment, and the network reads that."""

from __future__ import annotations

import itertools
import math
import zlib
from collections.abc import Iterator, Sequence

from ...spec.alignment import Alignment
from ...spec.protein import Protein
from ...spec.trust import tempered, trust
from ..domains import SIGNIFICANT
from ..entry import Entry
from ..iterate import aligned_row
from ..workers import Workers
from .matcher import Match, Matcher
from .method import LetterMethod, chance
from .pools import Pool
from .stored import FIRST_OUTSIDER, Link, trust_of, with_links

FEWEST_COUNTED = 1000
"""A smaller pool counts as this many, so that it does not admit weaker hits."""

SURE_PAIRS = 0.45
DEEPEST = 30
"""Rows over any one stretch. Once a domain has these, the hits of others still get in."""
MOST_TRIED = 0.4  # targets for each residue, beyond twice DEEPEST: this bounds a protein's cost
KIN_COVERAGE = 0.4


def enrich(
    proteins: Sequence[Protein],
    entries: Sequence[Entry],
    pools: Sequence[Pool],
    workers: Workers | None = None,
) -> list[Entry]:
    """``entries`` are the proteins as they stand. ``workers`` hold the pools."""
    orders = zip(*(pool.glance(entries, workers) for pool in pools))
    return [_enrich(*each, pools) for each in zip(proteins, entries, orders)]


def has_grown(before: Entry, after: Entry) -> bool:
    return not trust_of(after).keys() <= trust_of(before).keys()


def _enrich(
    protein: Protein, entry: Entry, orders: Sequence[Iterator[int]], pools: Sequence[Pool]
) -> Entry:
    count = max(FEWEST_COUNTED, sum(len(pool.targets) for pool in pools))
    hits = _hits(entry, orders, pools, count)
    if all(match.target.sequence == protein.sequence for match in hits.values()):
        return entry
    found = {k: match.evidence for k, match in hits.items()}
    trusted = trust(found, trust_of(entry), {k: trust_of(hits[k].target) for k in hits})
    best_first = sorted(trusted, key=lambda k: -tempered(found[k], trusted[k]))
    further = chance().needed(math.log(SIGNIFICANT / count))
    rows, kin = _rows(protein.sequence, {k: hits[k] for k in best_first}, further)
    given = protein.alignment or [protein.sequence]
    # A PSSM has lost its counts, so rows cannot be added to it.
    if not (protein.pssm and len(given) == 1):
        entry = LetterMethod().query(protein._replace(alignment=[*given, *rows]))
    return with_links(entry, [Link(k, trusted[k], k in kin) for k in best_first])


def _hits(
    entry: Entry, orders: Sequence[Iterator[int]], pools: Sequence[Pool], count: int
) -> dict[int, Match]:
    """By their numbers as links. A background's go by sequence, so any such file gives the same."""
    hits, most = {}, 2 * DEEPEST + int(MOST_TRIED * len(entry.sequence))
    for pool, order in zip(pools, orders):
        least, is_background = chance().needed(math.log(pool.inclusion / count)), pool != pools[0]
        matcher = Matcher(with_links(entry, []) if is_background else entry)
        some = itertools.islice(order, most)
        for t, match in pool.matches(matcher, some, least, pool.patience // 3).items():
            if match.evidence >= least:
                outsider = FIRST_OUTSIDER | zlib.crc32(match.target.sequence.encode())
                hits[outsider if is_background else t] = match
    return dict(sorted(hits.items(), key=lambda hit: -hit[1].evidence)[:most])


def _rows(sequence: str, hits: dict[int, Match], further: float) -> tuple[list[str], set[int]]:
    """The alignment, and which of its hits are kin."""
    depths, rows, kin, seen = [0] * len(sequence), [], set(), {sequence}
    for number, match in hits.items():
        if match.target.sequence in seen:
            continue
        seen.add(match.target.sequence)
        for _, alignment in match.alignments(SURE_PAIRS, further):
            stretch = slice(alignment.a_start, alignment.a_end)
            if number < FIRST_OUTSIDER and _covers_both(alignment):
                kin.add(number)
            if min(depths[stretch]) < DEEPEST:
                depths[stretch] = [depth + 1 for depth in depths[stretch]]
                rows.append(aligned_row(alignment))
        if sorted(depths)[len(depths) // 5] >= DEEPEST:
            break
    return rows, kin


def _covers_both(found: Alignment) -> bool:
    shares = (
        (found.a_end - found.a_start) / len(found.a),
        (found.b_end - found.b_start) / len(found.b),
    )
    return min(shares) >= KIN_COVERAGE
