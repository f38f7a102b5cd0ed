"""Keep iteration from proving itself right.

Once a profile has drawn on a protein, it matches that protein, and whatever else has drawn on it,
whether or not they are related. Such a hit is only as sure as the links that brought it about.
"""

from __future__ import annotations

import math
from collections.abc import Mapping

Links = Mapping[int, float]
"""Proteins, by number, each with the evidence that it is a relative."""


def trust(found: Links, own: Links, theirs: Mapping[int, Links]) -> dict[int, float]:
    """Limit each hit that was ``found`` to the weakest link of its strongest chain to the query.

    ``own`` is what the query has drawn on, and ``theirs`` what each hit has. A hit with no chain
    owes nothing to iteration, so it stands, and starts chains of its own.

    >>> trust({1: 90, 2: 60, 3: 30}, own={}, theirs={1: {2: 5}, 2: {1: 5}, 3: {}})
    {1: 90, 2: 5, 3: 30}
    """
    trusted = dict(own)
    best_first = sorted(found, key=lambda hit: (-found[hit], hit))
    for hit in best_first * 2:  # the second time, a chain may run through a lesser hit
        links = {**theirs[hit], hit: math.inf}
        chains = [min(trusted[k], links[k]) for k in links if k in trusted]
        limited = min(found[hit], max(chains, default=math.inf))
        trusted[hit] = max(limited, own.get(hit, -math.inf))
    return {hit: trusted[hit] for hit in best_first}


def among_many(trusted: float, own: Links, theirs: Links) -> float:
    """Two families are linked by the best of their many pairs, which has had many chances.

    The pairs are far from independent, so the square root of their number counts.

    >>> round(among_many(9, own=dict.fromkeys(range(20), 50), theirs={1: 9, 2: 40}), 1)
    7.2
    """
    return trusted - math.log(max(1, len(own)) * max(1, len(theirs))) / 2


def tempered(found: float, trusted: float) -> float:
    """Evidence beyond the links counts very little: a long stranger brings hundreds of nats.

    >>> round(tempered(45, 5), 1), round(tempered(300, 5), 1), tempered(3, 5)
    (6.9, 7.8, 3.0)
    """
    return min(found, trusted) + math.log1p(max(0, found - trusted)) / 2
