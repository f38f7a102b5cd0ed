"""Read hits from BLAST's tabular output, or from a table with a header."""

from __future__ import annotations

import csv
import itertools
import math
import re
from collections.abc import Callable, Sequence

from ..spec.alignment import Alignment
from ..spec.errors import InputError
from .hits import Hit, steps_of_cigar, steps_of_rows
from .lines import Source, read_lines
from .rounds import last_round

# Each column's names in refalign, BLAST and MMseqs2, as letters alone; the first present is taken.
NAMES = {
    "query": "query qseqid qaccver queryid queryacc queryaccver",
    "target": "target sseqid saccver subjectid subjectacc subjectaccver",
    "evalue": "evalue",
    "score": "significance zscore z bitscore bits score",
    "query_start": "querystart qstart",
    "target_start": "targetstart sstart tstart",
    "cigar": "cigar",
    "query_row": "qseq queryseq qaln",
    "target_row": "sseq subjectseq taln",
}
BLAST_HEADER = (
    "qseqid", "sseqid", "pident", "length", "mismatch", "gapopen",
    "qstart", "qend", "sstart", "send", "evalue", "bitscore", "qseq", "sseq",
)  # fmt: skip
BLAST_COLUMNS = 12
FIELDS_COMMENT = "# Fields:"
CONVERGED = "Search has CONVERGED!"


def read_hits(
    source: Source, alignments: bool = False, notify: Callable[[str], None] = lambda _: None
) -> list[Hit]:
    """Of PSI-BLAST's rounds, the last is kept. Alignments are read, and required, on request."""
    name, lines = read_lines(source)
    numbered = [
        (number, line)
        for number, line in enumerate(lines, 1)
        if line.strip(" \t,;") and not line.startswith(("#", CONVERGED))
    ]
    if not numbered:
        return []
    separator = next((mark for mark in "\t,;" if mark in numbered[0][1]), " ")
    rows = csv.reader((line for _, line in numbered), delimiter=separator, skipinitialspace=True)
    comment = next((line for line in lines if line.startswith(FIELDS_COMMENT)), "")
    hits, number = [], 0
    try:
        for (number, _), row in zip(numbered, rows):
            if number == numbered[0][0]:
                first, columns = row, _columns(_header(row, comment), alignments)
                has_header = "query" in _find(row)
            # A header comes again where tables were joined.
            if not (has_header and row == first):
                hits.append(_hit(row, columns, alignments))
    except (ValueError, csv.Error) as error:
        raise InputError(str(error), name, number) from None
    by_query = itertools.groupby(hits, lambda hit: hit.query)
    kept = [hit for _, its in by_query for hit in last_round(list(its))]
    if len(kept) < len(hits):
        notify(f"{name} holds several rounds of search; each query's last round is used")
    return kept


def _header(first_row: Sequence[str], comment: str) -> Sequence[str]:
    if "query" in _find(first_row):
        return first_row
    if comment:
        return comment[len(FIELDS_COMMENT) :].split(",")
    if len(first_row) < BLAST_COLUMNS:
        raise ValueError("expected BLAST's 12 columns, or a header such as: query target evalue")
    return BLAST_HEADER[: len(first_row)]


def _find(header: Sequence[str]) -> dict[str, int]:
    words = [re.sub("[^a-z]", "", word.lower()) for word in header]
    return {
        column: words.index(name)
        for column, names in NAMES.items()
        for name in reversed(names.split())
        if name in words
    }


def _columns(header: Sequence[str], alignments: bool) -> dict[str, int]:
    columns = _find(header)
    if not {"query", "target"} <= columns.keys():
        raise ValueError("the table needs the columns query and target")
    if alignments and "cigar" not in columns and not {"query_row", "target_row"} <= columns.keys():
        raise ValueError("alignments need a cigar column, or BLAST's -outfmt '6 std qseq sseq'")
    if not alignments and "evalue" not in columns and "score" not in columns:
        raise ValueError("the table needs a column evalue or score")
    used = NAMES if alignments else ("query", "target", "evalue", "score")
    return {column: columns[column] for column in used if column in columns}


def _hit(row: Sequence[str], columns: dict[str, int], alignments: bool) -> Hit:
    try:
        cells = {column: row[index].strip() for column, index in columns.items()}
    except IndexError:
        raise ValueError(f"the line ends after {len(row)} columns") from None
    evalue = _number(cells["evalue"], "an E-value", 0) if "evalue" in cells else None
    score = _number(cells["score"], "a score") if "score" in cells else 0.0
    alignment = _alignment(cells, score) if alignments else None
    return Hit(cells["query"], cells["target"], evalue, score, alignment)


def _alignment(cells: dict[str, str], score: float) -> Alignment:
    if "cigar" in cells:
        steps = steps_of_cigar(cells["cigar"])
    else:
        steps = steps_of_rows(cells["query_row"], cells["target_row"])
    starts = [cells.get(column, "1") for column in ("query_start", "target_start")]
    query_start, target_start = (_number(start, "a position from 1", 1) for start in starts)
    return Alignment(score, int(query_start) - 1, int(target_start) - 1, steps)


def _number(text: str, meaning: str, lowest: float = -math.inf) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not lowest <= value < math.inf:
        raise ValueError(f"{text[:40]!r} is not {meaning}")
    return value
