"""A protein, with everything that its files say about it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from .errors import InputError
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


def checked_protein(protein: Protein) -> Protein:
    """Refuse a protein whose parts do not fit together, as one made in Python may be."""
    if not isinstance(protein, Protein):
        raise TypeError(f"expected Protein(id, sequence), not {type(protein).__name__}")
    if not protein.sequence:
        raise InputError(f"{protein.id} has no residues")
    first_row = protein.alignment[0].replace("-", "") if protein.alignment else None
    states = *(protein.observed or ()), *(protein.predicted or ())
    tracks = [*states, protein.pssm or None, first_row]
    if any(track is not None and len(track) != len(protein.sequence) for track in tracks):
        raise InputError(f"{protein.id} has 1D states or a profile of another length")
    return protein
