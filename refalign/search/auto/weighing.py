"""From a query's matches to the evidence that is reported."""

from __future__ import annotations

import math
from collections.abc import Mapping

from ...spec.evidence import LEVELS, RARE
from ...spec.paths import log_add
from ...spec.trust import among_many, tempered, trust
from ..entry import Entry
from .matcher import Match, Matcher
from .method import chance
from .pools import Pool
from .stored import is_enriched, links_of, trust_of

CERTAIN = math.log(1e-10)
"""A hit with this ``ln P`` needs no second test."""


def corrected(query: Entry, matches: Mapping[int, Match]) -> dict[int, float]:
    """Each target's evidence with that of its kin, less what it owes to iteration itself."""
    own = {t: match.evidence for t, match in matches.items()}
    found = dict(own)
    for t, match in matches.items():
        kin = [own.get(link.number, -math.inf) for link in links_of(match.target) if link.is_kin]
        found[t] = chance().with_kin(own[t], kin)
    good = {t: found[t] for t in found if found[t] >= chance().rare}
    ours, theirs = trust_of(query), {t: trust_of(matches[t].target) for t in found}
    trusted = {**found, **trust(good, ours, theirs)}
    return {t: tempered(found[t], among_many(trusted[t], ours, theirs[t])) for t in found}


def _has_two_tests(match: Match) -> bool:
    return is_enriched(match.matcher.query) or is_enriched(match.target)


def as_reported(match: Match, found: float) -> float:
    """Allow for the second test. It is made only where evidence is rare, so adds at most that."""
    if not _has_two_tests(match):
        return found
    log_p = chance().log_p(found)
    either = log_add([log_p, min(log_p, math.log(RARE))])
    return min(found, chance().needed(min(either, math.log(LEVELS[0]))))


def weigh(bare: Entry, query: Entry, matches: Mapping[int, Match], pool: Pool) -> dict[int, float]:
    """A hit that stands without iteration keeps that significance, however weak its links are."""
    final, matcher = {}, Matcher(bare)
    for t, found in corrected(query, matches).items():
        match = matches[t]
        is_in_doubt = match.evidence >= chance().rare and chance().log_p(found) > CERTAIN
        if is_in_doubt and _has_two_tests(match):
            found = max(found, Match(matcher, pool.bare(t), found).evidence)
        final[t] = as_reported(match, found)
    return final
