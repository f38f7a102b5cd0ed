"""``cull``: as many records as can be kept with no similar pair among them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ..formats import Source
from ..search.api import Proteins
from ..search.workers import Jobs, Notify, Progress, ignore
from ..spec.errors import InputError
from ..spec.protein import Protein
from ..spec.sd import PAPER_THRESHOLD
from .audit import first_asks
from .criteria import CULL_EVALUE, Criterion, Evidence
from .filters import Filters, Metadata, failure, superfamily_repeats
from .graph import components, independent_set, members
from .sets import as_set
from .similarity import Comparison, sequences_of
from .work import Work


class Removal(NamedTuple):
    protein: Protein
    reason: str
    """A filter's name, or that of the ``evidence``."""
    partner: Protein | None = None
    """A record that was kept, or one of the reference set, wherever there is such a one."""
    detail: str = ""
    """The value that failed a filter, or ``reference`` if the partner is in that set."""
    evidence: Evidence | None = None


class Culled(NamedTuple):
    kept: list[Protein]
    """In the order of the input, like ``removed``."""
    removed: list[Removal]
    clusters: list[list[Protein]]
    """The connected components of two or more distinct sequences, before any was removed."""
    by_chance: float
    """How many similar pairs unrelated sequences would have given."""


def cull(
    proteins: Proteins,
    *,
    against: Proteins = (),
    criterion: str = "either",
    min_sd: float = PAPER_THRESHOLD,
    evalue: float = CULL_EVALUE,
    metadata: Source | None = None,
    seed: int = 0,
    jobs: Jobs = 1,
    notify: Notify = ignore,
    progress: Progress = ignore,
    **filters: Any,
) -> Culled:
    """Apply the ``filters``, which are the fields of ``Filters``, then remove similar records.

    >>> twins = [Protein("b", "MKWCHEAG"), Protein("a", "MKWCHEAG"), Protein("c", "PPGS")]
    >>> [protein.id for protein in cull(twins, criterion="sd", min_length=5).kept]
    ['a']
    """
    work, rule = Work(jobs, notify, progress), Criterion(criterion, min_sd, evalue, seed)
    records, references = as_set(proteins, notify), as_set(against, notify)
    texts = sequences_of(records)
    preferred = sorted(
        range(len(records)), key=lambda k: (-len(texts[k]), texts[k], records[k][:3])
    )
    removed = _filter(records, preferred, Filters(**filters), Metadata(metadata))
    passed = [k for k in preferred if k not in removed]
    holder = {texts[k]: k for k in reversed(passed)}
    sequences = list(dict.fromkeys([texts[k] for k in passed]))
    references.sort(key=lambda protein: protein[:3], reverse=True)
    outside = dict(zip(sequences_of(references), references))

    we_ask = first_asks(sequences, outside)
    queries, targets = (sequences, sorted(outside)) if we_ask else (sorted(outside), sequences)
    across = Comparison(queries, targets, rule)
    within = Comparison(sequences, None, rule)
    work.announce(across.pair_count + within.pair_count, across.core_seconds + within.core_seconds)
    across.run(work)
    causes = {
        text: (outside[other], "reference", evidence)
        for text, other, evidence in _first_partners(across, we_ask, work)
    }
    within = Comparison([text for text in sequences if text not in causes], None, rule)
    within.run(work)
    nodes = 2 ** len(within.queries) - 1
    kept = independent_set(within.partners, nodes)
    pairs = [(q, next(members(within.partners[q] & kept))) for q in members(nodes ^ kept)]
    for (q, t), evidence in zip(pairs, within.evidence(pairs, work)):
        causes[within.queries[q]] = records[holder[within.queries[t]]], "", evidence

    for k in passed:
        twin = (records[holder[texts[k]]], "", Evidence("identical"))
        if texts[k] in causes or holder[texts[k]] != k:
            partner, detail, evidence = causes.get(texts[k], twin)
            removed[k] = Removal(records[k], evidence.reason, partner, detail, evidence)
    clusters = [
        [records[holder[within.queries[q]]] for q in members(mask)]
        for mask in components(within.partners, nodes)
    ]
    return Culled(
        [record for k, record in enumerate(records) if k not in removed],
        [removed[k] for k in sorted(removed)],
        sorted([cluster for cluster in clusters if len(cluster) > 1], key=len, reverse=True),
        rule.by_chance(across.pair_count) + rule.by_chance(within.pair_count),
    )


def _filter(
    records: Sequence[Protein], preferred: Sequence[int], filters: Filters, metadata: Metadata
) -> dict[int, Removal]:
    if filters.max_unassigned is not None and not any(record.observed for record in records):
        raise InputError("no record has observed 1D structure to find unassigned residues in")
    removed = {}
    for k, record in enumerate(records):
        if failed := failure(record, filters, metadata):
            removed[k] = Removal(record, failed[0], detail=failed[1])
    if filters.one_per_superfamily:
        passed = [k for k in preferred if k not in removed]
        for k, (better, name) in superfamily_repeats(records, passed, metadata).items():
            removed[k] = Removal(records[k], "superfamily", records[better], name)
    return removed


def _first_partners(
    across: Comparison, we_ask: bool, work: Work
) -> Iterator[tuple[str, str, Evidence]]:
    """Each of our sequences that is like any of the reference's, with one such and the evidence."""
    chosen: dict[int, tuple[int, int]] = {}
    for q, partners in enumerate(across.partners):
        for t in members(partners):
            if (q if we_ask else t) not in chosen or across.queries[q] == across.targets[t]:
                chosen[q if we_ask else t] = q, t
    pairs = list(chosen.values())
    for (q, t), evidence in zip(pairs, across.evidence(pairs, work)):
        query, target = across.queries[q], across.targets[t]
        yield (query, target, evidence) if we_ask else (target, query, evidence)
