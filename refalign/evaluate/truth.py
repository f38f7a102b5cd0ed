"""Which pairs of proteins are related, and how closely."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ..spec.errors import InputError
from .hits import Hit
from .labels import Label

FAMILY, SUPERFAMILY, FOLD, FALSE = "family", "superfamily", "fold", "false"
LEVELS = (FAMILY, SUPERFAMILY, FOLD)
"""A related pair belongs to one level alone: the closest that it shares."""


def relation(a: Label, b: Label) -> str:
    """The closest level that any domain of one protein shares with any of the other, or FALSE."""
    closest = FALSE
    for x in a:
        for y in b:
            if x.fold != y.fold:
                continue
            if x.family is not None and x.family == y.family:
                return FAMILY
            if x.superfamily == y.superfamily:
                closest = SUPERFAMILY
            elif closest == FALSE:
                closest = FOLD
    return closest


class Judged(NamedTuple):
    hit: Hit
    level: str
    """One of LEVELS, or FALSE."""


def best_first(judged: Iterable[Judged]) -> list[Judged]:
    """Ties count against the method: among equals, the false hits come first."""
    return sorted(judged, key=lambda found: (found.hit.rank_key, found.level != FALSE))


class Truth:
    """The right answers to a search of the queries against the targets.

    Both default to all labelled proteins. A relative counts whether it was reported or not, and
    so does a query without hits.
    """

    def __init__(
        self,
        labels: Mapping[str, Label],
        queries: Iterable[str] | None = None,
        targets: Iterable[str] | None = None,
    ) -> None:
        self.assumed = {"queries": queries is None, "targets": targets is None}
        self.queries = _labelled(labels, queries, "queries")
        self.targets = _labelled(labels, targets, "targets")
        copies = Counter(self.targets.values())
        in_fold = defaultdict(set)
        for label in copies:
            for domain in label:
                in_fold[domain.fold].add(label)
        by_label: dict[Label, Counter[str]] = {}
        for label in set(self.queries.values()):
            by_label[label] = Counter()
            for other in {other for domain in label for other in in_fold[domain.fold]}:
                by_label[label][relation(label, other)] += copies[other]
        self.relatives = {query: by_label[label].copy() for query, label in self.queries.items()}
        """For each query, the number of targets at each level, not counting itself."""
        for query in self.queries.keys() & self.targets.keys():
            self.relatives[query][relation(labels[query], labels[query])] -= 1

    def pairs(self, level: str) -> int:
        """The related pairs at a level. A against B and B against A are two."""
        return sum(counts[level] for counts in self.relatives.values())

    def level(self, query: str, target: str) -> str | None:
        """None for a protein with itself, and for a pair that is not part of the search."""
        if query == target or query not in self.queries or target not in self.targets:
            return None
        return relation(self.queries[query], self.targets[target])

    def doubts(self, hits: Sequence[Hit]) -> list[str]:
        """Signs that the hits come from another search than this. Clear ones raise InputError."""
        doubts = []
        queries, targets = {hit.query for hit in hits}, {hit.target for hit in hits}
        for role, seen, known in (
            ("queries", queries, self.queries),
            ("targets", targets, self.targets),
        ):
            if strangers := seen - known.keys():
                doubt = f"{len(strangers)} {role}, such as {min(strangers)}, have no label"
                doubt += "" if self.assumed[role] else f" or are not among the {role} given"
                if strangers == seen:
                    raise InputError(f"all {doubt}")
                doubts.append(f"{doubt}; their hits are left out")
            if self.assumed[role] and (absent := len(known.keys() - seen)):
                doubt = f"{absent} of the {len(known)} labelled proteins are not among the {role}"
                if absent > len(known) / 2:
                    raise InputError(f"{doubt} of any hit; say which were searched with --{role}")
                doubts.append(
                    f"{doubt} of any hit; they count as searched, unless you give --{role}"
                )
        return doubts

    def judge(self, hits: Iterable[Hit]) -> dict[str, list[Judged]]:
        """Each query's hits, best first. A pair counts once, with its best hit."""
        found: dict[str, dict[str, Judged]] = {query: {} for query in self.queries}
        for hit in hits:
            level = self.level(hit.query, hit.target)
            if level is not None:
                known = found[hit.query].get(hit.target)
                if known is None or hit.rank_key < known.hit.rank_key:
                    found[hit.query][hit.target] = Judged(hit, level)
        return {query: best_first(its.values()) for query, its in found.items()}


def _labelled(
    labels: Mapping[str, Label], ids: Iterable[str] | None, role: str
) -> dict[str, Label]:
    chosen = {name: labels[name] for name in (labels if ids is None else ids) if name in labels}
    if not chosen:
        raise InputError(f"none of the {role} has a label")
    return chosen
