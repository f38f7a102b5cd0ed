"""A GPSSM as a table: a row for each position, and a column for each of the 120 letters."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TextIO

from ..spec.alphabet import AMINO_ACIDS
from ..spec.gpssm import KNOWN_STATES, SCALE, gpssm, template_letters
from ..spec.structure import Structure


def write(sequence: str, pssm: Sequence[Sequence[int]], states: Structure, file: TextIO) -> None:
    """A column such as ``W:Hb`` scores a buried tryptophan in a helix. Two decimals are exact."""
    profile = gpssm(pssm, states)
    columns = {
        f"{a}:{state}": profile[template_letters(a, Structure(*state))[0]]
        for state in KNOWN_STATES
        for a in AMINO_ACIDS
    }
    print("position", "residue", "ss3", "burial", *columns, sep="\t", file=file)
    for i, cells in enumerate(zip(sequence, *states)):
        scores = (f"{column[i] / SCALE:.2f}" for column in columns.values())
        print(i + 1, *cells, *scores, sep="\t", file=file)
