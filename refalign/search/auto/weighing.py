"""From a query's matches to the evidence that is reported, which is on the scale of bare pairs."""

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


def on_bare_scale(match: Match, found: float) -> float:
    """Enriched profiles are more often alike by chance. Their pairs also get two tests."""
    if not (is_enriched(match.matcher.query) or is_enriched(match.target)):
        return found
    return min(found, _as_one_of_two(chance(enriched=True).log_p(found)))


def _as_one_of_two(log_p: float) -> float:
    """The second test is made only where the evidence is rare, so it adds at most that much."""
    second = min(log_p, math.log(RARE))
    return chance().needed(min(log_add([log_p, second]), math.log(LEVELS[0])))


def weigh(bare: Entry, query: Entry, matches: Mapping[int, Match], pool: Pool) -> dict[int, float]:
    """A hit that stands without iteration keeps that significance, however weak its links are."""
    final, matcher = {}, Matcher(bare)
    for t, found in corrected(query, matches).items():
        match = matches[t]
        final[t] = on_bare_scale(match, found)
        is_in_doubt = final[t] < match.evidence and chance().log_p(final[t]) > CERTAIN
        if is_in_doubt and match.evidence >= chance().rare:
            direct = Match(matcher, pool.bare(t), final[t]).evidence
            final[t] = max(final[t], _as_one_of_two(chance().log_p(direct)))
    return final
