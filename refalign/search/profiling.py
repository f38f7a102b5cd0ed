"""One protein's PSSM and GPSSM, as tables to keep."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..fast.pssm import columns_of, purged
from ..spec import gpssm
from ..spec.errors import InputError
from ..spec.protein import Protein, checked_protein
from ..spec.pssm import EXACT_ROWS, Column, cells_of, scores_of, thin
from ..spec.structure import Structure
from .workers import Notify, ignore


class Profiled(NamedTuple):
    protein: Protein
    pssm: Sequence[Sequence[int]]
    columns: Sequence[Column | None] = ()
    """The weighted frequencies, if the PSSM was made from an alignment."""

    def states(self) -> Structure:
        """Observed if any are. Otherwise the given prediction, completed by the built-in one."""
        from .methods import predicted_states

        return self.protein.observed or predicted_states(self.protein._replace(pssm=self.pssm))


def make_profile(protein: Protein, max_rows: int = EXACT_ROWS, notify: Notify = ignore) -> Profiled:
    """The protein's own PSSM, or PSI-BLAST's for its alignment, or else BLOSUM62's rows."""
    protein = checked_protein(protein)
    if protein.pssm:
        return Profiled(protein, protein.pssm)
    rows = protein.alignment or ()
    if len(rows) < 2:
        notify(f"{protein.id} has no aligned homologues, so its PSSM is BLOSUM62's rows")
        return Profiled(protein, gpssm.blosum62_pssm(protein.sequence))
    cells = cells_of(thin(rows, max_rows))
    if len(cells) < len(rows):
        notify(f"using {len(cells):,} of the {len(rows):,} rows; --max-rows sets the limit")
    columns = columns_of(purged(cells))
    return Profiled(protein, scores_of(cells[0], columns), columns)


def sole_query(proteins: Sequence[Protein], source: str, notify: Notify) -> Protein:
    """The one protein of a file that is meant as an alignment, even if it has no gap to show it."""
    first = proteins[0]
    if len(proteins) == 1:
        return first
    if any(p.alignment or p.pssm or p.observed or p.predicted for p in proteins):
        raise InputError(f"{len(proteins):,} proteins; choose one, as in FILE:{first.id}", source)
    for protein in proteins:
        if len(protein.sequence) != len(first.sequence):
            raise InputError(
                f"these {len(proteins):,} sequences are not aligned ({first.id} has"
                f" {len(first.sequence)} residues and {protein.id} {len(protein.sequence)});"
                " align them first, or gather homologues with `search --format a3m`",
                source,
            )
    notify(f"{source}: read as an alignment of {len(proteins):,} rows without gaps")
    return first._replace(alignment=[protein.sequence for protein in proteins])
