"""PSI-BLAST's iteration for the named methods: confident hits join the query's profile."""

from __future__ import annotations

from collections.abc import Sequence

from ..spec.alignment import Alignment
from ..spec.protein import Protein
from .hits import make_result
from .methods import PssmMethod
from .options import Options
from .scanner import Scanner
from .workers import Workers

INCLUSION = 0.001
"""The paper's E-value for joining a profile."""

ROUNDS_WITH_BACKGROUND = 5
MOST_INCLUDED = 1000


def rounds(options: Options, background: Sequence[Protein]) -> int:
    return options.iterations or (ROUNDS_WITH_BACKGROUND if background else 1)


def make_pool(proteins: Sequence[Protein], seed: int) -> Scanner:
    """The sequences to draw from. As in the paper, 1D structure plays no part in finding them."""
    method = PssmMethod()
    return Scanner(method, [method.target(protein) for protein in proteins], seed)


def aligned_row(alignment: Alignment) -> str:
    """``b`` over the columns of ``a``, without its insertions.

    >>> aligned_row(Alignment(0, 1, 0, "MIMDM", "AMKWCA", "MWGC"))
    '-M-WC-'
    """
    row = ["-"] * len(alignment.a)
    for i, j in alignment.pairs():
        row[i] = alignment.b[j]
    return "".join(row)


def enrich(
    proteins: Sequence[Protein], pool: Scanner, searches: int, workers: Workers | None = None
) -> list[Protein]:
    """Search up to ``searches`` times. A protein is done when a round finds nothing new."""
    options = Options(evalue=INCLUSION, max_hits=MOST_INCLUDED)
    enriched = list(proteins)
    seen = {index: {protein.sequence} for index, protein in enumerate(proteins)}
    for _ in range(searches):
        queries = {index: pool.method.query(enriched[index]) for index in seen}
        rankings = pool.rank(list(queries.values()), workers) if queries else []
        for (index, query), ranking in zip(queries.items(), rankings):
            hits = make_result(pool, query, ranking, options).hits
            found = {hit.target.sequence for hit in hits}
            if found <= seen[index]:
                del seen[index]
                continue
            seen[index] |= found
            given = proteins[index].alignment or [query.sequence]
            rows = [*given, *(aligned_row(hit.alignment) for hit in hits)]
            enriched[index] = proteins[index]._replace(alignment=rows, pssm=None)
    return enriched
