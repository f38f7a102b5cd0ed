"""A protein, with everything that its files say about it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from .structure import Structure


class Protein(NamedTuple):
    """Every track that is present has one entry for each residue of ``sequence``."""

    id: str
    sequence: str
    """Upper-case letters without gaps. ``*`` marks an internal stop."""
    description: str = ""
    observed: Structure | None = None
    predicted: Structure | None = None
    pssm: Sequence[Sequence[int]] | None = None
    """``pssm[position]`` scores the 20 ``AMINO_ACIDS``, in BLOSUM62's half bits."""
    alignment: Sequence[str] | None = None
    """Homologues over this protein's columns, with ``-`` for gaps. Row 0 is the protein."""
