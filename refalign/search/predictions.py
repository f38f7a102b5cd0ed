"""``predict_proteins``: what the ``predict`` command does."""

from __future__ import annotations

from collections.abc import Generator, Sequence

from ..predict import predict
from ..spec.protein import Protein
from ..spec.structure import Structure
from .workers import Jobs, Progress, batches, ignore, run_tasks

BATCH_RESIDUES = 50_000


def predict_proteins(
    proteins: Sequence[Protein], *, jobs: Jobs = 1, progress: Progress = ignore
) -> Generator[Structure, None, None]:
    """Yield each protein's predicted 1D structure, in order."""
    runs = batches([len(protein.sequence) for protein in proteins], 1, BATCH_RESIDUES)
    done = 0
    for some in run_tasks(_predict, None, (proteins[run.start : run.stop] for run in runs), jobs):
        done += len(some)
        progress("predicting", done, len(proteins))
        yield from some


def _predict(_: None, proteins: Sequence[Protein]) -> list[Structure]:
    return [predict(protein) for protein in proteins]
