"""1D structure: three secondary-structure states times two burial states."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

UNKNOWN = "?"
SECONDARY_STATES = "E-H" + UNKNOWN
BURIAL_STATES = "be" + UNKNOWN

BURIED_BELOW_PERCENT = 15

# Square ångströms, from Rost & Sander (1994).
MAXIMAL_ACCESSIBILITY = {
    "A": 106, "C": 135, "D": 163, "E": 194, "F": 197, "G": 84, "H": 184, "I": 169,
    "K": 205, "L": 164, "M": 188, "N": 157, "P": 136, "Q": 198, "R": 248, "S": 130,
    "T": 142, "V": 142, "W": 227, "Y": 222, "B": 157, "Z": 194,
}  # fmt: skip


class Structure(NamedTuple):
    """One letter a residue in each track. Either track may be ``?``, unknown, anywhere."""

    ss3: str
    """``H`` helix, ``E`` strand, ``-`` other."""
    burial: str
    """``b`` buried, ``e`` exposed."""


def secondary_state(dssp_state: str) -> str:
    """Reduce a DSSP letter to three states.

    >>> "".join(map(secondary_state, "HGIEBTSP-?"))
    'HHHEE----?'
    """
    if dssp_state == UNKNOWN:
        return UNKNOWN
    return "H" if dssp_state in "HGI" else "E" if dssp_state in "EB" else "-"


def burial_state(residue: str, area: float) -> str:
    """Judge an accessible area. It is unknown if negative, or if the residue has no maximum.

    >>> burial_state("A", 15), burial_state("A", 16), burial_state("X", 0)
    ('b', 'e', '?')
    """
    if area < 0 or residue not in MAXIMAL_ACCESSIBILITY:
        return UNKNOWN
    return "b" if 100 * area < BURIED_BELOW_PERCENT * MAXIMAL_ACCESSIBILITY[residue] else "e"


def from_dssp(sequence: str, dssp_states: str, areas: Sequence[float]) -> Structure:
    """Assign the 1D states from DSSP's letters and accessible areas."""
    return Structure(
        "".join(map(secondary_state, dssp_states)), "".join(map(burial_state, sequence, areas))
    )


def unknown_structure(length: int) -> Structure:
    return Structure(UNKNOWN * length, UNKNOWN * length)
