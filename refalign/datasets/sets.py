"""What the functions of this package take as a set of proteins."""

from __future__ import annotations

import os

from ..formats import read_proteins
from ..search.api import Proteins, as_proteins
from ..search.workers import Notify
from ..spec.protein import Protein


def as_set(given: Proteins, notify: Notify) -> list[Protein]:
    """As for a search, except that each row of aligned FASTA is a member."""
    if isinstance(given, (str, os.PathLike)):
        return read_proteins(given, notify=notify, rows_apart=True)
    return as_proteins(given, notify)
