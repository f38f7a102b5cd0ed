"""How often structurally aligned residues share a 1D state (Przybylski & Rost 2004, Fig. 1)."""

from __future__ import annotations

import bisect
import math
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ..spec.errors import InputError
from ..spec.protein import Protein
from ..spec.structure import UNKNOWN
from .hits import Hit
from .quality import Pairs, aligned_pairs

IDENTITY_EDGES = (0, 5, 10, 15, 20, 25, 30, 40, 60, 100)


class Agreement(NamedTuple):
    """Mean shares of equal six-state letters, for the alignments in a range of percent identity."""

    identity_from: int
    identity_to: int
    alignments: int
    observed_observed: float
    observed_predicted: float
    predicted_predicted: float


def state_agreement(proteins: Iterable[Protein], references: Iterable[Hit]) -> list[Agreement]:
    """References of other proteins are left out, and so are residues with an unknown state."""
    by_id = {protein.id: protein for protein in proteins}
    bins = defaultdict(list)
    for hit in references:
        if hit.query in by_id and hit.target in by_id:
            a, b, pairs = by_id[hit.query], by_id[hit.target], aligned_pairs(hit)
            if shares := _equal_states(a, b, pairs):
                identity = 100 * sum(a.sequence[i] == b.sequence[j] for i, j in pairs) / len(pairs)
                bins[bisect.bisect_right(IDENTITY_EDGES[1:-1], identity)].append(shares)
    if not bins:
        raise InputError(
            "no reference aligns residues of these proteins that have known states"
        )
    return [
        Agreement(
            IDENTITY_EDGES[index],
            IDENTITY_EDGES[index + 1],
            len(rows),
            *(math.fsum(column) / len(rows) for column in zip(*rows)),
        )
        for index, rows in sorted(bins.items())
    ]


def _equal_states(a: Protein, b: Protein, pairs: Pairs) -> tuple[float, float, float] | None:
    if any(i >= len(a.sequence) or j >= len(b.sequence) for i, j in pairs):
        raise InputError(f"the reference alignment of {a.id} and {b.id} runs past a sequence's end")
    a_states, b_states = _states(a), _states(b)
    columns = [(*a_states[i], *b_states[j]) for i, j in pairs]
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


def _states(protein: Protein) -> list[tuple[str, str]]:
    """Each residue's observed and predicted state, such as ``("Hb", "He")``."""
    if protein.observed is None or protein.predicted is None:
        kind = "observed" if protein.observed is None else "predicted"
        raise InputError(f"{protein.id} has no {kind} 1D structure")
    return list(zip(map("".join, zip(*protein.observed)), map("".join, zip(*protein.predicted))))
