"""A3M and A2M: upper case and ``-`` are match columns; lower case and ``.`` are insertions."""

from __future__ import annotations

import re
import string
from collections.abc import Iterable, Iterator
from typing import TextIO

from ..spec.protein import Protein
from ..spec.structure import UNKNOWN
from . import afa, fasta, hhsuite
from .alignments import check_depth, not_aligned, protein_of
from .residues import letters
from .text import Text

INSERTIONS = (string.ascii_lowercase + ".").encode()
NOT_A_MATCH = re.compile("[^A-Z-]")


def read(text: Text) -> Iterator[Protein]:
    """MMseqs2 and HH-suite join alignments with NUL. Those of one query are taken as one."""
    if re.match(r"#\d+,", text.head):
        text.notice("complex", "the chains of this complex are read as one sequence")
    chunks = (chunk.replace("\0>", ">\0") for chunk in text.chunks())
    previous = None
    for records in _split(fasta.records(text, chunks)):
        protein = _alignment(text, records)
        if previous and previous.sequence == protein.sequence:
            rows = [*(previous.alignment or ()), *(protein.alignment or ())]
            protein = previous._replace(alignment=rows)
        elif previous:
            yield previous
        previous = protein
    if previous:
        yield previous


def _split(records: Iterable[fasta.Record]) -> Iterator[list[fasta.Record]]:
    group: list[fasta.Record] = []
    for record in records:
        if record.id.startswith("\0"):
            if group:
                yield group
            group, record = [], record._replace(id=record.id[1:])
        group.append(record)
    yield group


def _alignment(text: Text, records: list[fasta.Record]) -> Protein:
    annotations = {r.id.lower(): r for r in records if r.id.lower() in hhsuite.ANNOTATIONS}
    sequences = [record for record in records if record.id.lower() not in hhsuite.ANNOTATIONS]
    check_depth(text, len(sequences))
    if not sequences:
        raise text.truncated("any sequence")
    query = sequences[0]
    text.line = query.line
    written = letters(text, query.body).rstrip("*")
    width = len(_matches(text, query).rstrip("*"))
    rows = []
    for record in sequences:
        row = _matches(text, record)
        if (len(row) != width and len(row := row.removesuffix("*")) != width) or not width:
            return _ignoring_case(text, records, record, len(row), width)
        rows.append(row)
    if NOT_A_MATCH.search(written) or "-" in written:
        rows = _onto_query(written, rows)
        rows[0] = re.sub("[-.]", "", written).upper()

    def place(track: str) -> str:
        """An annotation has a letter for each match column, and may have insertions too."""
        matches = re.sub("[a-z.]", "", track)
        return _onto_query(written, [matches])[0] if len(matches) == width else track

    tracks = hhsuite.structures(text, annotations, len(rows[0]), place)
    text.line = query.line
    return protein_of(text, query.id, query.description, rows, *tracks)


def _matches(text: Text, record: fasta.Record) -> str:
    row = record.body.replace("\n", "")
    if NOT_A_MATCH.search(row):
        text.line = record.line
        return letters(text, record.body).encode().translate(None, INSERTIONS).decode()
    return row


def _onto_query(query: str, rows: list[str]) -> list[str]:
    """Drop the columns in which the query has a gap. Its own insertions pair with nothing."""
    layout, column = [], 0
    for matches, gaps, inserted in re.findall("([^a-z-]*)(-*)([a-z]*)", query.replace(".", "")):
        layout.append((column, column + len(matches), "-" * len(inserted)))
        column += len(matches) + len(gaps)
    return ["".join([row[start:end] + gap for start, end, gap in layout]) for row in rows]


def _ignoring_case(
    text: Text, records: list[fasta.Record], odd: fasta.Record, width: int, expected: int
) -> Protein:
    """Rows of one length are aligned FASTA, whatever the file is called."""
    if len({len("".join(record.body.split())) for record in records}) == 1:
        return afa.from_records(text, records)
    text.line = odd.line
    if not expected:
        raise text.error(f"{odd.id} has no upper case, which in A3M marks the match columns")
    raise not_aligned(text, odd.id, width, expected)


def write(protein: Protein, file: TextIO) -> None:
    """A protein's states and alignment. The rows below the query are named by number."""
    for name, track in ("ss_dssp", protein.observed), ("ss_pred", protein.predicted):
        if track and track.ss3.strip(UNKNOWN):
            file.write(f">{name}\n{track.ss3.replace('-', 'C').replace(UNKNOWN, '-')}\n")
    file.write(f"{fasta.header(protein)}{protein.sequence}\n")
    for number, row in enumerate((protein.alignment or ())[1:], 2):
        file.write(f">row{number}\n{row}\n")
