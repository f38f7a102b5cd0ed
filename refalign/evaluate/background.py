"""Whether E-values keep their promise: E ≤ x should let through x false hits a query."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..spec.errors import InputError
from .hits import Hit
from .truth import FALSE, Truth

EVALUES = (0.001, 0.01, 0.1, 1.0, 10.0)


class FalseHits(NamedTuple):
    """One line of Table 1 of Przybylski & Rost (2004)."""

    expected: float
    """The E-value threshold."""
    observed: float
    """False hits a query at or below it."""
    ratio: float
    hits: int
    """The false hits of all queries. A ratio that rests on a handful is uncertain."""


def false_hits(
    hits: Iterable[Hit], truth: Truth, evalues: Sequence[float] = EVALUES
) -> list[FalseHits]:
    """Count the hits from other folds."""
    rankings = truth.judge(hits).values()
    false = [hit for ranking in rankings for hit, level in ranking if level == FALSE]
    return decoy_hits(false, truth.queries, evalues)


def decoy_hits(
    hits: Iterable[Hit], queries: Iterable[str], evalues: Sequence[float] = EVALUES
) -> list[FalseHits]:
    """Count a search of decoys, in which every hit is false."""
    searched = set(queries)
    best: dict[tuple[str, str], float] = {}
    for hit in hits:
        if hit.evalue is None:
            raise InputError("these hits have scores, but no E-values")
        if hit.query not in searched:
            raise InputError(f"{hit.query} has hits, but is not among the queries")
        pair = hit.query, hit.target
        best[pair] = min(hit.evalue, best.get(pair, hit.evalue))
    rows = []
    for expected in evalues:
        count = sum(evalue <= expected for evalue in best.values())
        observed = count / len(searched)
        rows.append(FalseHits(expected, observed, observed / expected, count))
    return rows
