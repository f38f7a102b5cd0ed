"""A randomised database, in which every hit is false."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..spec.decoys import decoy
from ..spec.protein import Protein
from ..spec.shuffle import Generator


def make_decoys(proteins: Iterable[Protein], copies: int = 1, seed: int = 0) -> Iterator[Protein]:
    """Shuffle each protein by its secondary-structure elements. Copy 1 of P is named decoy1_P."""
    for protein in proteins:
        for copy in range(1, copies + 1):
            generator = Generator("decoy database", seed, copy, protein.sequence)
            yield decoy(protein, generator)._replace(id=f"decoy{copy}_{protein.id}")
