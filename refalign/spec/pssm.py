"""From a multiple alignment to PSI-BLAST's position-specific scoring matrix.

The scores are those of ``psiblast -in_msa FILE -comp_based_stats 0`` (BLAST+ 2.12). See Altschul
et al. 1997 and 2009 (NAR 25:3389, 37:815) and Schäffer et al. 2001 (NAR 29:2994). The bare
constants, such as those of ``pseudocounts``, are that program's.
"""

from __future__ import annotations

import bisect
import functools
import itertools
import math
import os
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .alphabet import AMINO_ACIDS, BACKGROUND
from .errors import InputError

GAP, ABSENT = "-", " "
"""A short gap inside a row takes part in its columns. Elsewhere the row is absent."""

NEAR_IDENTICAL = 0.94
LAMBDA = 0.317606
"""Nats in one unit of score: BLOSUM62's ungapped λ."""
MOST_DRAWS = 400
FINE = 200
"""Scores are first worked out in this many parts of a unit."""
SEARCH_ROWS, EXACT_ROWS = 1000, 5000
"""The depths to which alignments are thinned for a search, and for a profile on its own."""


def _load_constants() -> tuple[list[float], dict[str, list[float]]]:
    path = os.path.join(os.path.dirname(__file__), "tables", "BLOSUM62-ratios.txt")
    with open(path, encoding="ascii") as file:
        _, *columns = zip(*(line.split() for line in file if not line.startswith("#")))
    table = {name: list(map(float, values)) for name, *values in columns}
    return table.pop("background"), table


# RATIOS[letter][a] is how much more often than by chance a letter pairs with amino acid a.
BLOSUM_BACKGROUND, RATIOS = _load_constants()


class Column(NamedTuple):
    frequencies: dict[str, float]
    """The weighted share of each letter, and of ``GAP``."""
    observations: float
    """α: how many independent rows stand behind them, besides the query."""


def pssm_from_alignment(rows: Sequence[str]) -> list[list[int]]:
    """Scores for the 20 amino acids at each residue of row 0, the query.

    >>> pssm_from_alignment(["MKVLAWCDE", "MRILSWC-E", "--VIGYCNQ", "LKAL-FCD-"])[4]
    [2, -1, 0, -1, -1, -1, -1, 3, -1, -2, -2, -1, -1, -2, -1, 2, 0, -2, -2, -1]
    """
    cells = cells_of(rows)
    return scores_of(cells[0], columns_of(purged(cells)))


def thin(rows: Sequence[str], most: int = SEARCH_ROWS) -> Sequence[str]:
    """Of a deeper alignment, keep the query and the distinct rows with the lowest CRC-32.

    The purge is quadratic in the rows, and a fair sample gives nearly the same frequencies.
    """
    if len(rows) <= most:
        return rows
    distinct = list(dict.fromkeys(rows))[1:]
    checksums = [zlib.crc32(row.encode()) for row in distinct]
    chosen = sorted(range(len(distinct)), key=checksums.__getitem__)[: most - 1]
    return [rows[0], *(distinct[index] for index in sorted(chosen))]


def cells_of(rows: Sequence[str]) -> list[str]:
    """Keep the query's columns, and mark end gaps and gaps of ten or more as absent."""
    if not rows or any(len(row) != len(rows[0]) for row in rows):
        raise InputError("an alignment needs a query, and rows of one length")
    if GAP in rows[0]:
        is_kept = [letter != GAP for letter in rows[0]]
        rows = ["".join(itertools.compress(row, is_kept)) for row in rows]
    cells = []
    for row in rows:
        if stray := re.search("[^A-Za-z*-]", row):
            raise InputError(f"{stray[0]!r} in an alignment is neither a residue nor a gap")
        inner = re.sub("-{10,}", lambda gap: ABSENT * len(gap[0]), row.strip(GAP).upper())
        cells.append(inner.rjust(len(row.rstrip(GAP)), ABSENT).ljust(len(row), ABSENT))
    return cells


def purged(cells: Sequence[str]) -> list[str]:
    """Erase what repeats the query exactly or another row nearly. The order matters."""
    rows = list(cells)
    for t in range(1, len(rows)):
        rows[t] = _purge(rows[0], rows[t], 1.0, [y != ABSENT for y in rows[t]])
    for distance in range(1, len(rows) - 1):
        for s in range(1, len(rows) - distance):
            t = s + distance
            either = [x != ABSENT or y != ABSENT for x, y in zip(rows[s], rows[t])]
            rows[t] = _purge(rows[s], rows[t], NEAR_IDENTICAL, either)
    return rows


def _purge(s: str, t: str, threshold: float, present: Sequence[bool]) -> str:
    """Erase from ``t`` each run of present columns in which it is this identical to ``s``."""
    for is_present, group in itertools.groupby(range(len(s)), present.__getitem__):
        run = list(group)
        compared = [i for i in run if "X" not in (s[i], t[i])]
        equal = sum(s[i] == t[i] for i in compared)
        if is_present and compared and equal / len(compared) >= threshold:
            # Leading Xs survive, except in a run that starts the row.
            start, end = compared[0] if run[0] else 0, run[-1] + 1
            t = t[:start] + ABSENT * (end - start) + t[end:]
    return t


def columns_of(cells: Sequence[str]) -> list[Column | None]:
    """None where the query stands alone, or has an X."""
    columns: list[Column | None] = []
    for i, residue in enumerate(cells[0]):
        members = [row for row in cells if row[i] != ABSENT]
        if len(members) == 1 or residue == "X":
            columns.append(None)
            continue
        # The block is the widest stretch around the column in which all its members are present.
        start = max(row.rfind(ABSENT, 0, i) + 1 for row in members)
        end = min((row + ABSENT).index(ABSENT, i) for row in members)
        counts = {j: Counter(row[j] for row in members) for j in range(start, end)}
        # Henikoff & Henikoff's (1994) position-based weights.
        weights = [
            math.fsum(1 / (len(count) * count[row[j]]) for j, count in counts.items())
            for row in members
        ]
        frequencies, total = dict.fromkeys((row[i] for row in members), 0.0), math.fsum(weights)
        for row, weight in zip(members, weights):
            frequencies[row[i]] += weight / total
        variety = [len(count.keys() - {GAP, "X"}) for count in counts.values()]
        columns.append(Column(frequencies, observations(variety, len(members))))
    return columns


def observations(variety: Iterable[int], members: int) -> float:
    """How many random draws would show as many amino acids as the block's more varied half."""
    ranked = sorted(variety, reverse=True)
    upper = ranked[: (len(ranked) + 1) // 2]
    seen = sum(min(count, 20) for count in upper) / len(upper)
    expected = _expected_variety()
    j = bisect.bisect_right(expected, seen)
    draws = j if j == MOST_DRAWS else j - (expected[j] - seen) / (expected[j] - expected[j - 1])
    return max(0, min(draws, members) - 1)


@functools.cache
def _expected_variety() -> list[float]:
    """How many different amino acids 0, 1, 2 ... random draws show."""
    return [20 - math.fsum([(1 - b) ** n for b in BLOSUM_BACKGROUND]) for n in range(MOST_DRAWS)]


def shares(column: Column) -> list[float]:
    """The 20 amino acids' frequencies, with that of gaps spread by the background."""
    f = column.frequencies
    gaps = f.get(GAP, 0.0)
    return [f.get(a, 0.0) + gaps * p for a, p in zip(AMINO_ACIDS, BACKGROUND)]


def pseudocounts(column: Column) -> tuple[float, float]:
    """α and β, the weights of data and prior. The more a column tells, the less prior it gets."""
    alpha = column.observations
    g = [alpha * f + 5.5 * b for f, b in zip(shares(column), BLOSUM_BACKGROUND)]
    total, entropy = math.fsum(g), 0.0
    for count, b in zip(g, BLOSUM_BACKGROUND):
        if count / total > 0.0001:
            entropy += count / total * math.log(count / total / b)
    x = 0.0457 / max(0.0001, entropy) ** 0.8
    beta = 500 * x / (1 - x) if x < 0.9999 else math.inf
    return (alpha, beta) if beta < 1e6 else (0, 30)


def odds(column: Column, alpha: float, beta: float) -> list[float]:
    """Each amino acid's frequency over its background, mixed with what BLOSUM62 expects."""
    f = shares(column)
    rare = [(c, share) for c, share in column.frequencies.items() if c not in AMINO_ACIDS + GAP]
    prior = [0.0] * 20
    for letter, share in [*zip(AMINO_ACIDS, f), *sorted(rare)]:
        if share:
            ratios = RATIOS[letter]
            for a in range(20):
                prior[a] += share * ratios[a]
    return [(alpha * f[a] / BACKGROUND[a] + beta * prior[a]) / (alpha + beta) for a in range(20)]


def scores_of(query: str, columns: Sequence[Column | None]) -> list[list[int]]:
    """Log odds. Where a column tells nothing, they are BLOSUM62's for the query's residue."""
    fine = [
        [nearest(FINE * math.log(r) / LAMBDA) for r in odds(column, *pseudocounts(column))]
        if column
        else [nearest(2 * FINE * math.log2(r)) for r in RATIOS[residue]]
        for residue, column in zip(query, columns)
    ]
    factor = _scale([row for residue, row in zip(query, fine) if residue != "X"])
    return [[nearest(factor * score / FINE) for score in row] for row in fine]


def _scale(fine: Sequence[Sequence[int]]) -> float:
    """The factor that gives the rounded scores BLOSUM62's λ, so that its gap costs apply."""
    chances: dict[int, float] = {}
    for row in fine:
        for a, score in enumerate(row):
            chances[score] = chances.get(score, 0.0) + BACKGROUND[a] / len(fine)
    scores, weights = list(chances), list(chances.values())

    def too_small(factor: float) -> bool:
        # λ is the positive root of E[exp(λ·score)] = 1, and the mean is under 1 below the root.
        mean = 0.0
        for k, score in enumerate(scores):
            mean += weights[k] * math.exp(LAMBDA * nearest(factor * score / FINE))
        return mean < 1

    # Bracket the factor and halve ten times. A finer search would not round as PSI-BLAST does.
    step = 0.05
    if too_small(1):
        while step < 100 and too_small(1 + step):
            step *= 2
        low, high = 1.0, 1 + step
    else:
        while step < 0.8 and not too_small(1 - step):
            step *= 2
        low, high = 1 - step, 1.0
    for _ in range(10):
        middle = (low + high) / 2
        low, high = (middle, high) if too_small(middle) else (low, middle)
    return middle if fine else 1


def nearest(x: float) -> int:
    """Round halves away from zero, as C does."""
    return int(x + math.copysign(0.5, x))
