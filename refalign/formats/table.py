"""Any delimited table, by column name, as programs and spreadsheets save it."""

from __future__ import annotations

import csv
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from .text import LONGEST_LINE, Source, Text, open_text

DELIMITERS = "\t,;| "
TITLE_LINES = 200


class Header(NamedTuple):
    line: int
    delimiter: str
    columns: list[str]
    """In lower case, with ``_`` for blanks."""


class Table(NamedTuple):
    name: str
    columns: list[str]
    rows: list[tuple[int, dict[str, str]]]
    """Each row's line, and its cells by column."""


def _names(cells: Sequence[str]) -> list[str]:
    return ["_".join(cell.lstrip("# ").lower().split()) for cell in cells]


def _cells(lines: Iterator[str], delimiter: str) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
    if delimiter == " ":
        return csv.reader(map(str.strip, lines), delimiter=" ", skipinitialspace=True)
    return csv.reader((line + "\n" for line in lines), delimiter=delimiter)


def find_header(head: str, wanted: Sequence[Collection[str]]) -> Header | None:
    """The first line that names one column of each wanted collection. Titles may precede it."""
    for number, line in enumerate(head.replace("\0", "").split("\n")[:TITLE_LINES], 1):
        words = "_".join(line.lower().split())
        if not all(any(name in words for name in names) for names in wanted):
            continue
        for delimiter in DELIMITERS:
            if delimiter in line.strip():
                columns = _names(next(_cells(iter([line]), delimiter)))
                # A sentence may hold the columns' names too, but does not start with one.
                is_prose = delimiter == " " and not any(columns[0] in names for names in wanted)
                if all(set(columns).intersection(names) for names in wanted) and not is_prose:
                    return Header(number, delimiter, columns)
    return None


def rows(text: Text, header: Header) -> Iterator[dict[str, str]]:
    """Cells as written. Blank rows, comments and repeats of the header are passed over."""
    lines = text.lines()
    for _ in range(header.line):
        next(lines)
    columns = header.columns
    width = max(index for index, name in enumerate(columns, 1) if name)
    for name in filter(None, columns):
        if columns.count(name) > 1:
            raise text.error(f"two columns are called {name}")
    try:
        for cells in _cells(lines, header.delimiter):
            written = "".join(cells)
            is_comment = written.lstrip().startswith(("#", "```")) and not any(cells[width - 1 :])
            if not written.strip() or is_comment or written.startswith("# "):
                continue
            if "\n" in written and written.count(header.delimiter) >= width - 1:
                raise text.error('an unclosed quote (") above this line joins several rows')
            if len(cells) < width or "".join(cells[len(columns) :]).strip():
                raise text.error(f"{len(cells)} cells, where the header has {width}")
            if _names(cells[:1]) != columns[:1] or _names(cells[:width]) != columns[:width]:
                yield dict(zip(columns, cells))
    except csv.Error as error:
        raise text.error(str(error)) from None


def as_id(cell: str) -> str:
    """An id is one word, so that it is the same in FASTA and in every table."""
    return "_".join(cell.split())


def id_in(text: Text, row: Mapping[str, str], column: str) -> str:
    name = as_id(row[column])
    if not name:
        raise text.error(f"the cell {column} is empty")
    return name


def read_table(source: Source, key: str) -> Table:
    """Read a table, whose header is the first line that names the column ``key``."""
    with open_text(source) as text:
        header = find_header(text.head, [_names([key])])
        if header is None:
            raise text.error(f"no line names the column {key} beside others")
        found = [
            (text.line or 0, {column: cell.strip() for column, cell in row.items()})
            for row in rows(text, header)
        ]
        return Table(text.name, header.columns, found)
