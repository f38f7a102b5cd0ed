"""How often structurally aligned residues share a 1D state (Przybylski & Rost 2004, Fig. 1)."""

from __future__ import annotations

import bisect
import functools
import math
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ..search.methods import predicted_states
from ..spec.errors import InputError
from ..spec.protein import Protein
from ..spec.structure import UNKNOWN
from .hits import Hit
from .quality import Pairs, aligned_pairs

IDENTITY_EDGES = (0, 5, 10, 15, 20, 25, 30, 40, 60, 100)

States = list[tuple[str, str]]
"""Each residue's observed and predicted state, such as ``("Hb", "He")``."""


class Agreement(NamedTuple):
    """Mean shares of equal six-state letters, for the alignments in a range of percent identity."""

    identity_from: int
    identity_to: int
    alignments: int
    observed_observed: float
    observed_predicted: float
    predicted_predicted: float


def state_agreement(proteins: Iterable[Protein], references: Iterable[Hit]) -> list[Agreement]:
    """References of other proteins are left out, and so are residues with an unknown state.

    The built-in predictor fills in whatever a protein's own prediction leaves open.
    """
    by_id = {protein.id: protein for protein in proteins}
    states = functools.cache(lambda name: _states(by_id[name]))
    bins = defaultdict(list)
    for hit in references:
        if hit.query in by_id and hit.target in by_id:
            a, b, pairs = by_id[hit.query], by_id[hit.target], aligned_pairs(hit)
            if any(i >= len(a.sequence) or j >= len(b.sequence) for i, j in pairs):
                raise InputError(f"the reference of {a.id} and {b.id} runs past a sequence's end")
            if shares := _equal_states(states(a.id), states(b.id), pairs):
                identity = 100 * sum(a.sequence[i] == b.sequence[j] for i, j in pairs) / len(pairs)
                bins[bisect.bisect_right(IDENTITY_EDGES[1:-1], identity)].append(shares)
    if not bins:
        raise InputError("no reference aligns residues of these proteins that have known states")
    return [
        Agreement(
            IDENTITY_EDGES[index],
            IDENTITY_EDGES[index + 1],
            len(rows),
            *(math.fsum(column) / len(rows) for column in zip(*rows)),
        )
        for index, rows in sorted(bins.items())
    ]


def _equal_states(a: States, b: States, pairs: Pairs) -> tuple[float, float, float] | None:
    columns = [(*a[i], *b[j]) for i, j in pairs]
    known = [column for column in columns if UNKNOWN not in "".join(column)]
    if not known:
        return None
    a_observed, a_predicted, b_observed, b_predicted = zip(*known)

    def equal(xs: Iterable[str], ys: Iterable[str]) -> float:
        return sum(x == y for x, y in zip(xs, ys)) / len(known)

    return (
        equal(a_observed, b_observed),
        (equal(a_observed, b_predicted) + equal(a_predicted, b_observed)) / 2,
        equal(a_predicted, b_predicted),
    )


def _states(protein: Protein) -> States:
    if protein.observed is None:
        raise InputError(f"{protein.id} has no observed 1D structure")
    observed, predicted = zip(*protein.observed), zip(*predicted_states(protein))
    return list(zip(map("".join, observed), map("".join, predicted)))
