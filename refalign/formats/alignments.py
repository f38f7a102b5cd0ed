"""What alignment formats share: rows are cut down to the columns of the first, the query."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..spec.protein import Protein
from ..spec.structure import Structure
from .residues import letters
from .text import Text

MOST_ROWS = 2_000_000


class Columns:
    """The columns in which the query has a residue."""

    def __init__(self, query: str) -> None:
        self.width = len(query)
        self.spans = [stretch.span() for stretch in re.finditer("[^-.]+", query)]

    def cut(self, row: str) -> str:
        return "".join([row[start:end] for start, end in self.spans])

    def residues(self, row: str) -> str:
        return self.cut(row).upper().replace(".", "-")


def not_aligned(text: Text, name: str, width: int, expected: int) -> Exception:
    return text.error(
        f"{name} has {width} columns and the first row {expected}: the file is truncated, or the"
        " sequences are not aligned (--input-format fasta reads them one by one)"
    )


def check_depth(text: Text, rows: int) -> None:
    if rows > MOST_ROWS:
        raise text.error(f"the alignment has more rows than the limit of {MOST_ROWS:,}")


def protein_of(
    text: Text,
    name: str,
    description: str,
    rows: Sequence[str],
    observed: Structure | None = None,
    predicted: Structure | None = None,
) -> Protein:
    """The query with its alignment, less a final stop."""
    length = len(rows[0].rstrip("*"))
    if not length:
        raise text.error(f"{name}, the first row and so the query, has no residues")
    if length < len(rows[0]):
        rows = [row[:length] for row in rows]
    observed, predicted = (
        track and Structure(track.ss3[:length], track.burial[:length])
        for track in (observed, predicted)
    )
    return Protein(name, rows[0], description, observed, predicted, alignment=rows)


class Blocks:
    """Gathers an interleaved alignment. Rows are told apart by order, as names may be cut short."""

    def __init__(self, text: Text) -> None:
        self.text = text
        self.names: list[str] = []
        self.pieces: list[list[str]] = []
        self.columns: list[Columns] = []
        """Of each block so far."""
        self._next = 0
        self._may_start = False

    def allow_new_block(self) -> None:
        self._may_start = True

    def add(self, name: str, written: str) -> None:
        row = letters(self.text, written)
        if len(self.columns) == 1:
            starts_block = self._may_start and name == self.names[0]
        else:
            starts_block = self._next == len(self.names)
        if starts_block:
            self.columns.append(Columns(row))
            self._next = 0
        if len(self.columns) == 1:
            self.names.append(name)
            self.pieces.append([])
            check_depth(self.text, len(self.names))
        if name != self.names[self._next]:
            raise self.text.error(f"expected the row {self.names[self._next]}, not {name}")
        columns = self.columns[-1]
        if len(row) != columns.width:
            cause = f"{name} has {len(row)} columns here and the first row {columns.width}"
            raise self.text.error(f"{cause}; is the file truncated?")
        self.pieces[self._next].append(columns.residues(row))
        self._next += 1
        self._may_start = False

    def rows(self) -> list[str]:
        if not self.names:
            raise self.text.error("the alignment has no rows")
        if self._next < len(self.names):
            raise self.text.truncated(f"the last block of {self.names[self._next]}")
        return ["".join(pieces) for pieces in self.pieces]

    def cut(self, annotation: str) -> str | None:
        """A line of annotation over the query's residues, or None if it is not as long as a row."""
        pieces, start = [], 0
        for columns in self.columns:
            pieces.append(columns.cut(annotation[start : start + columns.width]))
            start += columns.width
        return "".join(pieces) if start == len(annotation) else None
