"""Bundles of membrane helices resemble one another, whatever their fold.

The likeness lies in the order of helices and loops, so a reversal shows only a part of it.
Between such domains of different train folds, chance grows with the logarithm of their helices.
"""

from __future__ import annotations

import itertools
import math

HYDROPATHY = {
    "I": 45, "V": 42, "L": 38, "F": 28, "C": 25, "M": 19, "A": 18, "G": -4, "T": -7, "S": -8,
    "W": -9, "Y": -13, "P": -16, "H": -32, "E": -35, "Q": -35, "D": -35, "N": -35, "K": -39,
    "R": -45,
}  # fmt: skip
"""Kyte and Doolittle's scale, in tenths. The next two are their rule for a membrane helix."""
HELIX_LENGTH, LEAST_MEAN = 19, 16

HELIX_WEIGHT = 8.0


def membrane_helices(sequence: str) -> int:
    """
    >>> membrane_helices("KD" * 30), membrane_helices(("LIVAF" * 4 + "KDGSPEK" * 2) * 3)
    (0, 3)
    """
    sums = [0, *itertools.accumulate([HYDROPATHY.get(residue, 0) for residue in sequence])]
    count, end = 0, HELIX_LENGTH
    while end < len(sums):
        is_helix = sums[end] - sums[end - HELIX_LENGTH] > LEAST_MEAN * HELIX_LENGTH
        count, end = count + is_helix, end + (HELIX_LENGTH if is_helix else 1)
    return count


def membrane_discount(a: str, b: str) -> float:
    """The nats that two stretches owe to the helices that they could pair."""
    helices = membrane_helices(a)
    if helices > 1:
        helices = min(helices, membrane_helices(b))
    return HELIX_WEIGHT * math.log(max(1, helices))
