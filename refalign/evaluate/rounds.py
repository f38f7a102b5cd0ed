"""PSI-BLAST writes a query's rounds one after another, and marks none in its plain table."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from .hits import Hit


def last_round(hits: Sequence[Hit]) -> Sequence[Hit]:
    """The last round among one query's hits, which are in the order of the file.

    A round lists its targets by rising E-value, each with its further alignments, so a fall starts
    a new one. An unsorted list falls too; but only a round finds earlier targets again.
    """
    starts, previous, position = [0], 0.0, 0
    for _, group in itertools.groupby(hits, lambda hit: hit.target):
        evalues = [hit.evalue or 0.0 for hit in group]
        if min(evalues) < previous:
            starts.append(position)
        previous, position = min(evalues), position + len(evalues)
    rounds = [{hit.target for hit in hits[a:b]} for a, b in zip(starts, [*starts[1:], len(hits)])]
    if any(earlier.isdisjoint(later) for earlier, later in zip(rounds, rounds[1:])):
        return hits
    return hits[starts[-1] :]
