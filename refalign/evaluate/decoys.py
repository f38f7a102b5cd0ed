"""A randomised database, in which every hit is false."""

from __future__ import annotations

import functools

from ..search.api import Proteins, as_proteins
from ..search.methods import predicted_states
from ..search.workers import Jobs, Progress, ignore, map_proteins
from ..spec.decoys import decoy
from ..spec.protein import Protein
from ..spec.shuffle import Generator


def make_decoys(
    proteins: Proteins, copies: int = 1, seed: int = 0, jobs: Jobs = 1, progress: Progress = ignore
) -> list[Protein]:
    """Shuffle each protein by its secondary-structure elements. Copy 1 of P is named decoy1_P.

    The elements are the observed ones, or else the predicted. A protein with neither is given the
    built-in prediction.
    """
    shuffle = functools.partial(_decoys_of, copies, seed)
    made = map_proteins(shuffle, as_proteins(proteins, ignore), jobs, progress, "shuffling")
    return [one for some in made for one in some]


def _decoys_of(copies: int, seed: int, protein: Protein) -> list[Protein]:
    if not protein.observed and not protein.predicted:
        protein = protein._replace(predicted=predicted_states(protein))
    decoys = []
    for copy in range(1, copies + 1):
        generator = Generator("decoy database", seed, copy, protein.sequence)
        decoys.append(decoy(protein, generator)._replace(id=f"decoy{copy}_{protein.id}"))
    return decoys
