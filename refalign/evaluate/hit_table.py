"""Read hits from BLAST's tabular output, or from a table with a header."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence

from ..formats import table
from ..formats.text import Notify, Source, Text, open_text
from ..search.workers import ignore
from ..spec.alignment import Alignment
from .hits import Hit, steps_of_cigar, steps_of_rows
from .rounds import last_round

QUERY = ("query", "qseqid", "qaccver")
TARGET = ("target", "sseqid", "saccver")
# Each column's names in refalign, BLAST and MMseqs2, as letters alone; the first present is taken.
NAMES = {
    "query": (*QUERY, "queryid", "queryacc", "queryaccver"),
    "target": (*TARGET, "subjectid", "subjectacc", "subjectaccver"),
    "evalue": ("evalue",),
    "score": ("rankingscore", "zscore", "bitscore", "bits", "score"),
    "query_start": ("querystart", "qstart"),
    "target_start": ("targetstart", "sstart", "tstart"),
    "cigar": ("cigar",),
    "query_row": ("qseq", "queryseq", "qaln"),
    "target_row": ("sseq", "subjectseq", "taln"),
}
BLAST_HEADER = (
    "qseqid", "sseqid", "pident", "length", "mismatch", "gapopen",
    "qstart", "qend", "sstart", "send", "evalue", "bitscore", "qseq", "sseq",
)  # fmt: skip
BLAST_COLUMNS = 12
FIELDS_COMMENT = "# Fields:"
CONVERGED = "Search has CONVERGED!"
THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")


def read_hits(source: Source, alignments: bool = False, notify: Notify = ignore) -> list[Hit]:
    """Of PSI-BLAST's rounds, the last is kept. Alignments are read, and required, on request."""
    with open_text(source) as text:
        header = table.find_header(text.head, [QUERY, TARGET])
        hits: list[Hit] = []
        for row in table.rows(text, header) if header else _blast_rows(text):
            if not hits:
                columns = _columns(text, list(row), alignments)
            hits.append(_hit(text, row, columns, alignments))
    for notice in text.notices() if hits else [f"{text.name} holds no hits"]:
        notify(notice)
    by_query = itertools.groupby(hits, lambda hit: hit.query)
    kept = [hit for _, its in by_query for hit in last_round(list(its))]
    if len(kept) < len(hits):
        notify(f"{text.name} holds several rounds of search; each query's last round is used")
    return kept


def _blast_rows(text: Text) -> Iterator[dict[str, str]]:
    """BLAST's formats 6, 7 and 10. Only format 7 names its columns, in a comment."""
    names: Sequence[str] = ()
    for line in text.lines():
        if line.startswith(FIELDS_COMMENT):
            names = line.removeprefix(FIELDS_COMMENT).split(",")
        elif line.strip(" \t,;") and not line.startswith(("#", CONVERGED)):
            delimiter = next((mark for mark in "\t;," if mark in line), None)
            cells = line.replace('"', "").split(delimiter)
            names = names or BLAST_HEADER[: max(BLAST_COLUMNS, len(cells))]
            if len(cells) < len(names):
                cause = f"{len(cells)} cells, where BLAST's table has {len(names)}"
                raise text.error(f"{cause}; any other needs a header such as: query target evalue")
            yield dict(zip(names, cells))


def _columns(text: Text, header: Sequence[str], alignments: bool) -> dict[str, str]:
    """What this table calls each of the columns in ``NAMES`` that it has."""
    written = {re.sub("[^a-z]", "", name): name for name in header}
    columns = {
        column: written[name]
        for column, names in NAMES.items()
        for name in reversed(names)
        if name in written
    }
    if not {"query", "target"} <= columns.keys():
        raise text.error("the table needs the columns query and target")
    if alignments and "cigar" not in columns and not {"query_row", "target_row"} <= columns.keys():
        raise text.error("alignments need a cigar column, or BLAST's -outfmt '6 std qseq sseq'")
    if not alignments and "evalue" not in columns and "score" not in columns:
        raise text.error("the table needs a column evalue or score")
    return columns


def _hit(text: Text, row: Mapping[str, str], columns: Mapping[str, str], alignments: bool) -> Hit:
    cells = {column: row[name].strip() for column, name in columns.items()}
    query, target = (table.id_in(text, cells, role) for role in ("query", "target"))
    for cell in cells.get("evalue", ""), cells.get("score", ""):
        if "," in cell and THOUSANDS.fullmatch(cell):
            text.notice("comma", f"the comma in {cell} is read as a decimal point")
    evalue = text.number(cells["evalue"]) if "evalue" in cells else None
    if evalue is not None and evalue < 0:
        raise text.error(f"an E-value cannot be negative, as {cells['evalue']} is")
    score = text.number(cells.get("score", "0"))
    alignment = _alignment(text, cells, score) if alignments else None
    return Hit(query, target, evalue, score, alignment)


def _alignment(text: Text, cells: Mapping[str, str], score: float) -> Alignment:
    starts = [int(text.number(cells.get(name, "1"))) for name in ("query_start", "target_start")]
    if min(starts) < 1:
        raise text.error("positions must count from 1")
    try:
        if "cigar" in cells:
            steps = steps_of_cigar(cells["cigar"])
        else:
            steps = steps_of_rows(cells["query_row"], cells["target_row"])
    except ValueError as error:
        raise text.error(str(error)) from None
    return Alignment(score, starts[0] - 1, starts[1] - 1, steps)
