"""Decoys: random proteins that keep the look of real ones (Przybylski & Rost 2004)."""

from __future__ import annotations

import itertools

from .protein import Protein
from .shuffle import Generator
from .structure import Structure


def decoy_order(ss3: str, generator: Generator) -> list[int]:
    """A permutation of the positions that leaves helices, strands and loops in one piece.

    Elements are shuffled among their own kind, then residues inside each element.
    """
    runs = [(kind, list(run)) for kind, run in itertools.groupby(range(len(ss3)), ss3.__getitem__)]
    dealt = {
        kind: generator.shuffled([run for its_kind, run in runs if its_kind == kind])
        for kind in sorted(set(ss3))
    }
    return [position for kind, _ in runs for position in generator.shuffled(dealt[kind].pop())]


def decoy(protein: Protein, generator: Generator) -> Protein:
    """Shuffle a protein. Each residue takes its states and its PSSM row along."""
    structure = protein.observed or protein.predicted
    order = decoy_order(structure.ss3 if structure else "?" * len(protein.sequence), generator)

    def move(track: str) -> str:
        return "".join([track[position] for position in order])

    return Protein(
        protein.id,
        move(protein.sequence),
        observed=protein.observed and Structure(*map(move, protein.observed)),
        predicted=protein.predicted and Structure(*map(move, protein.predicted)),
        pssm=protein.pssm and [protein.pssm[position] for position in order],
    )
