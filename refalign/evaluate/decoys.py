"""A randomised database, in which every hit is false."""

from __future__ import annotations

from collections.abc import Sequence

from ..search.api import Proteins, as_proteins
from ..search.methods import predicted_states
from ..search.workers import Jobs, Progress, batches, ignore, run_tasks, worker_count
from ..spec.decoys import decoy
from ..spec.protein import Protein
from ..spec.shuffle import Generator

BATCH_RESIDUES = 50_000


def make_decoys(
    proteins: Proteins, copies: int = 1, seed: int = 0, jobs: Jobs = 1, progress: Progress = ignore
) -> list[Protein]:
    """Shuffle each protein by its secondary-structure elements. Copy 1 of P is named decoy1_P.

    The elements are the observed ones, or else the predicted. A protein with neither is given the
    built-in prediction.
    """
    originals = as_proteins(proteins, ignore)
    lengths = [len(protein.sequence) for protein in originals]
    runs = batches(lengths, worker_count(jobs), BATCH_RESIDUES)
    tasks = (originals[run.start : run.stop] for run in runs)
    decoys: list[Protein] = []
    for some in run_tasks(_shuffle, (copies, seed), tasks, jobs):
        decoys += some
        progress("shuffling", len(decoys), copies * len(originals))
    return decoys


def _shuffle(settings: tuple[int, int], proteins: Sequence[Protein]) -> list[Protein]:
    copies, seed = settings
    decoys = []
    for protein in proteins:
        if not protein.observed and not protein.predicted:
            protein = protein._replace(predicted=predicted_states(protein))
        for copy in range(1, copies + 1):
            generator = Generator("decoy database", seed, copy, protein.sequence)
            decoys.append(decoy(protein, generator)._replace(id=f"decoy{copy}_{protein.id}"))
    return decoys
