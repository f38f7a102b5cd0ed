"""Decoys: random proteins that keep the look of real ones (Przybylski & Rost 2004)."""

from __future__ import annotations

import itertools

from .protein import Protein
from .shuffle import Generator
from .structure import Structure

WINDOW = 40  # residues


def shuffled_elements(ss3: str, generator: Generator) -> list[list[int]]:
    """The positions of each helix, strand and loop, after a shuffle among their own kind."""
    runs = [(kind, list(run)) for kind, run in itertools.groupby(range(len(ss3)), ss3.__getitem__)]
    dealt = {
        kind: generator.shuffled([run for its_kind, run in runs if its_kind == kind])
        for kind in sorted(set(ss3))
    }
    return [dealt[kind].pop() for kind, _ in runs]


def decoy_order(ss3: str, generator: Generator) -> list[int]:
    """The paper's permutation: shuffle the elements, then the residues inside each."""
    elements = shuffled_elements(ss3, generator)
    return [position for element in elements for position in generator.shuffled(element)]


def calibration_order(structure: Structure, generator: Generator) -> list[int]:
    """A permutation that keeps more of what unrelated proteins share, for calibrating E-values.

    The elements are shuffled and read backwards. Residues then trade places only with others in
    the same 1D state and the same window, so patterns of burial and local composition survive.
    """
    order = [i for element in shuffled_elements(structure.ss3, generator) for i in element][::-1]
    places: dict[tuple[int, str, str], list[int]] = {}
    for place, i in enumerate(order):
        kind = place // WINDOW, structure.ss3[i], structure.burial[i]
        places.setdefault(kind, []).append(place)
    for group in places.values():
        for place, i in zip(group, generator.shuffled([order[place] for place in group])):
            order[place] = i
    return order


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
