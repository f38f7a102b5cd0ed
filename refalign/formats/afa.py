"""Aligned FASTA: rows of one length, in which case means nothing."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..spec.protein import Protein
from . import fasta, hhsuite
from .alignments import Columns, check_depth, not_aligned, protein_of
from .residues import letters
from .text import Text


def read(text: Text) -> Iterator[Protein]:
    yield from_records(text, fasta.records(text, text.chunks()))


def from_records(text: Text, records: Iterable[fasta.Record]) -> Protein:
    annotations, rows = {}, []
    query, columns = None, Columns("")
    for record in records:
        if record.id.lower() in hhsuite.ANNOTATIONS:
            annotations[record.id.lower()] = record
            continue
        text.line = record.line
        row = letters(text, record.body)
        if query is None:
            query, columns = record, Columns(row.rstrip("*"))
            widths = columns.width, len(row)
        # A final stop may have a column of its own, or hang over the end.
        if len(row) not in widths and len(row.rstrip("*")) not in widths:
            raise not_aligned(text, record.id, len(row), columns.width)
        rows.append(columns.residues(row))
        check_depth(text, len(rows))
    if query is None:
        raise text.truncated("any sequence")
    tracks = hhsuite.structures(text, annotations, len(rows[0]), columns.cut)
    text.line = query.line
    return protein_of(text, query.id, query.description, rows, *tracks)
