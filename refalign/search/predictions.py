"""``predict_proteins``: what the ``predict`` command does."""

from __future__ import annotations

from collections.abc import Generator, Sequence

from ..predict import predict
from ..spec.protein import Protein, checked_protein
from ..spec.structure import Structure
from .workers import Jobs, Progress, ignore, map_proteins


def predict_proteins(
    proteins: Sequence[Protein], *, jobs: Jobs = 1, progress: Progress = ignore
) -> Generator[Structure, None, None]:
    """Yield each protein's predicted 1D structure, in order."""
    checked = [checked_protein(protein) for protein in proteins]
    return map_proteins(predict, checked, jobs, progress, "predicting")
