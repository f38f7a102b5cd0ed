"""``split``: parts of a set with no similar pair between them."""

from __future__ import annotations

import collections
import itertools
import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..search.api import Proteins
from ..search.workers import Jobs, Notify, Progress, ignore
from ..spec.errors import InputError
from ..spec.protein import Protein
from ..spec.sd import PAPER_THRESHOLD
from ..spec.shuffle import Generator
from .audit import first_asks
from .criteria import AUDIT_EVALUE, Criterion
from .graph import components, members
from .sets import as_set
from .similarity import Comparison, sequences_of
from .work import Work

TRAIN_AND_TEST = {"train": 0.8, "test": 0.2}
MARGIN = 5  # pairs are linked at this many times the P-value that an audit would object to


class Placement(NamedTuple):
    protein: Protein
    part: str
    cluster: int
    """Its connected component. They are numbered from 1, the largest first."""


class Split(NamedTuple):
    placements: list[Placement]
    """In the order of the input."""
    by_chance: float
    """How many links unrelated sequences would have given."""

    def part(self, name: str) -> list[Protein]:
        return [one.protein for one in self.placements if one.part == name]

    @property
    def clusters(self) -> list[list[Protein]]:
        found = collections.defaultdict(list)
        for one in self.placements:
            found[one.cluster].append(one.protein)
        return [found[number] for number in sorted(found)]


def split(
    proteins: Proteins,
    parts: Mapping[str, float] = TRAIN_AND_TEST,
    *,
    criterion: str = "evalue",
    min_sd: float = PAPER_THRESHOLD,
    evalue: float = AUDIT_EVALUE,
    seed: int = 0,
    jobs: Jobs = 1,
    notify: Notify = ignore,
    progress: Progress = ignore,
) -> Split:
    """Deal whole clusters to ``parts``, which maps names to shares of the records.

    ``audit`` with the same settings finds nothing between any two of the parts.
    """
    if len(parts) < 2 or not all(0 < share < math.inf for share in parts.values()):
        raise InputError("a split needs two or more parts, each with a share above 0")
    work, rule = Work(jobs, notify, progress), Criterion(criterion, min_sd, evalue, seed)
    records = as_set(proteins, notify)
    texts = sequences_of(records)
    copies = collections.Counter(texts)
    sequences = Generator("split", seed).shuffled(sorted(copies))
    weights = [copies[text] for text in sequences]
    # An audit of two parts compares fewer pairs than this does, so it objects to weaker ones.
    *_, second, first = sorted(share / math.fsum(parts.values()) for share in parts.values())
    linking = rule._replace(evalue=MARGIN * evalue / (first * second))
    comparison = Comparison(sequences, None, linking)
    work.announce(comparison.pair_count, comparison.core_seconds)
    comparison.run(work)
    partners = comparison.partners
    while True:
        clusters = [list(members(mask)) for mask in components(partners, 2 ** len(sequences) - 1)]
        clusters.sort(key=lambda cluster: -sum([weights[k] for k in cluster]))
        homes = _deal([sum([weights[k] for k in cluster]) for cluster in clusters], parts)
        dealt: dict[str, list[int]] = {name: [] for name in parts}
        for cluster, home in zip(clusters, homes):
            dealt[home] += cluster
        if not rule.by_evalue or not _link_leaks(sequences, partners, dealt, rule, work):
            break
    for name in parts:
        if not dealt[name]:
            raise InputError(f"too few clusters ({len(clusters)}) to leave any record for {name!r}")
    number = {sequences[k]: n for n, cluster in enumerate(clusters) for k in cluster}
    placements = [
        Placement(record, homes[number[text]], number[text] + 1)
        for record, text in zip(records, texts)
    ]
    return Split(placements, linking.by_chance(comparison.pair_count))


def _deal(sizes: Sequence[int], parts: Mapping[str, float]) -> list[str]:
    """Each cluster, the largest first, goes to the part that it leaves least full.

    The last ones go to any part that is still empty.

    >>> _deal([4, 2, 1, 1, 1, 1], {"train": 0.8, "test": 0.2})
    ['train', 'test', 'train', 'train', 'train', 'train']
    """
    held, homes = dict.fromkeys(sorted(parts), 0), []
    for done, size in enumerate(sizes):
        empty = [name for name in held if not held[name]]
        choices = empty if len(empty) >= len(sizes) - done else list(held)
        homes.append(min([((held[name] + size / 2) / parts[name], name) for name in choices])[1])
        held[homes[-1]] += size
    return homes


def _link_leaks(
    sequences: Sequence[str],
    partners: list[int],
    dealt: Mapping[str, list[int]],
    rule: Criterion,
    work: Work,
) -> bool:
    """Audit every two parts, whose E-values have fits of their own, and link what leaks."""
    leaked = False
    for x, y in itertools.combinations(dealt.values(), 2):
        if not first_asks([sequences[k] for k in x], [sequences[k] for k in y]):
            x, y = y, x
        queries, targets = [sequences[k] for k in x], [sequences[k] for k in y]
        comparison = Comparison(queries, targets, rule._replace(name="evalue"))
        comparison.run(work)
        for q, found in zip(x, comparison.partners):
            for t in members(found):
                partners[q] |= 1 << y[t]
                partners[y[t]] |= 1 << q
                leaked = True
    return leaked
