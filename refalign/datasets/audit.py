"""``audit``: the similar pairs between two sets."""

from __future__ import annotations

import collections
from collections.abc import Iterable
from typing import NamedTuple

from ..search.api import Proteins
from ..search.workers import Jobs, Notify, Progress, ignore
from ..spec.protein import Protein
from ..spec.sd import PAPER_THRESHOLD
from .criteria import AUDIT_EVALUE, Criterion, Evidence
from .graph import members
from .sets import as_set
from .similarity import Comparison, sequences_of
from .work import Work


class Leak(NamedTuple):
    train: Protein
    test: Protein
    evidence: Evidence


class Audit(NamedTuple):
    leaks: list[Leak]
    """In the order of the smaller set, then of the other."""
    pairs: int
    """How many pairs of distinct sequences were compared."""
    by_chance: float
    """How many of those would be listed if all were unrelated."""


def first_asks(first: Iterable[str], second: Iterable[str]) -> bool:
    """Whether ``first`` has the queries. The smaller set does, whichever was named first."""
    x, y = sorted(set(first)), sorted(set(second))
    return (len(x), x) < (len(y), y)


def audit(
    train: Proteins,
    test: Proteins,
    *,
    criterion: str = "evalue",
    min_sd: float = PAPER_THRESHOLD,
    evalue: float = AUDIT_EVALUE,
    seed: int = 0,
    shard: tuple[int, int] = (1, 1),
    jobs: Jobs = 1,
    notify: Notify = ignore,
    progress: Progress = ignore,
) -> Audit:
    """List the pairs that leak. ``shard=(k, n)`` takes the k-th of n parts of the smaller set."""
    work, rule = Work(jobs, notify, progress), Criterion(criterion, min_sd, evalue, seed)
    sides = [as_set(given, notify) for given in (test, train)]
    asking, asked = (list(zip(sequences_of(side), side)) for side in sides)
    train_asks = first_asks(dict(asked), dict(asking))
    if train_asks:
        asking, asked = asked, asking
    (part, parts), query_count = shard, len(dict(asking))
    asking = asking[len(asking) * (part - 1) // parts : len(asking) * part // parts]
    queries, holders = list(dict(asking)), collections.defaultdict(list)
    for place, (text, _) in enumerate(asked):
        holders[text].append(place)
    comparison = Comparison(queries, list(holders), rule, query_count)
    work.announce(comparison.pair_count, comparison.core_seconds)
    comparison.run(work)

    pairs = [(q, t) for q, partners in enumerate(comparison.partners) for t in members(partners)]
    found: dict[str, list[tuple[int, Evidence]]] = collections.defaultdict(list)
    for (q, t), evidence in zip(pairs, comparison.evidence(pairs, work)):
        found[queries[q]] += [(place, evidence) for place in holders[comparison.targets[t]]]
    leaks = []
    for text, protein in asking:
        for place, evidence in sorted(found[text]):
            one, other = (protein, asked[place][1]) if train_asks else (asked[place][1], protein)
            leaks.append(Leak(one, other, evidence))
    return Audit(leaks, comparison.pair_count, rule.by_chance(comparison.pair_count))
