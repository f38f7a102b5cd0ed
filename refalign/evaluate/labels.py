"""SCOP and CATH labels."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..formats import annotated, table
from ..formats.text import Source, Text, open_text
from ..spec.errors import InputError

SCOP = r"[a-z](?:\.\d+){2,3}"
CATH = r"\d(?:\.\d+){3,8}"
LABEL = rf"(?:{SCOP}|{CATH})(?:[,;] ?(?:{SCOP}|{CATH}))*(?![\w.])"
NO_LABEL = "{!r} is no label such as a.1.1.2 (SCOP) or 1.10.490.10 (CATH)"

ID_COLUMNS = (*annotated.ID, "domain", "sid")
LABEL_COLUMNS = ("sccs", "scop", "cath", "label")

# ">d1dlwa_ a.1.1.1 ...", or ">d1dlwa_/a.1.1.1". Further on, an EC number would pass for CATH's.
HEADER = re.compile(rf">\s*(?=(\S+))(?:\S+\s+|\S+/)({LABEL})")
ROW = re.compile(rf'(?!#)"?([^\s,;"]+)"?(?=[\s,;]).*?[\s,;"]({LABEL})')
# cath-domain-list.txt has a column for each level, then the length and the resolution.
CATH_LIST_ROW = re.compile(r"(\S+)((?:\s+\d+){5})(?:\s+\d+){5}\s+[\d.]+$")


class Domain(NamedTuple):
    fold: str
    superfamily: str
    family: str | None
    """None if the label stops at the superfamily."""


Label = tuple[Domain, ...]
"""A protein's domains; most have one."""


def parse_label(text: str) -> Label:
    """CATH's topology stands for the fold, and its S35 cluster for the family.

    >>> parse_label("a.1.2.3")
    (Domain(fold='a.1', superfamily='a.1.2', family='a.1.2.3'),)
    >>> parse_label("3.40.50.300")
    (Domain(fold='3.40.50', superfamily='3.40.50.300', family=None),)
    """
    if not re.fullmatch(LABEL, text):
        raise InputError(NO_LABEL.format(text))
    domains = []
    for code in re.split("[,;] ?", text):
        fields = code.split(".")
        depth = 3 if code[0].isdigit() else 2
        fold, superfamily, family = (".".join(fields[: depth + more]) for more in range(3))
        domains.append(Domain(fold, superfamily, None if family == superfamily else family))
    return tuple(sorted(set(domains), key=str))


def read_labels(source: Source) -> dict[str, Label]:
    """Labels from FASTA headers or a table. A protein that is listed several times has them all."""
    codes: dict[str, list[str]] = {}
    with open_text(source) as text:
        is_fasta = re.search(r"(?m)^\s*>", text.head)
        header = None if is_fasta else table.find_header(text.head, [ID_COLUMNS, LABEL_COLUMNS])
        for name, code in _by_header(text, header) if header else _by_pattern(text, bool(is_fasta)):
            codes.setdefault(name, []).append(code)
    if not codes:
        raise InputError("no id is followed by a label such as a.1.1.2 or 1.10.490.10", text.name)
    return {name: parse_label(",".join(its)) for name, its in codes.items()}


def _by_header(text: Text, header: table.Header) -> Iterator[tuple[str, str]]:
    id_column, label_column = (
        next(name for name in names if name in header.columns)
        for names in (ID_COLUMNS, LABEL_COLUMNS)
    )
    for row in table.rows(text, header):
        code = row[label_column].strip()
        if re.fullmatch(LABEL, code):
            yield table.id_in(text, row, id_column), code
        elif code not in annotated.NO_VALUE:
            raise text.error(NO_LABEL.format(code))


def _by_pattern(text: Text, is_fasta: bool) -> Iterator[tuple[str, str]]:
    for line in map(str.strip, text.lines()):
        if found := (HEADER if is_fasta else ROW).match(line):
            yield found[1], found[2]
        elif found := CATH_LIST_ROW.match(line):
            yield found[1], ".".join(found[2].split())
