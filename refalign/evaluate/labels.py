"""SCOP and CATH labels."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..formats import Source, read_lines
from ..spec.errors import InputError

SCOP = r"[a-z](?:\.\d+){2,3}"
CATH = r"\d(?:\.\d+){3,8}"
LABEL = rf"(?:{SCOP}|{CATH})(?:[,;] ?(?:{SCOP}|{CATH}))*(?![\w.])"

# ">d1dlwa_ a.1.1.1 ...", or ">d1dlwa_/a.1.1.1". Further on, an EC number would pass for CATH's.
HEADER = re.compile(rf">\s*(?=(\S+))(?:\S+\s+|\S+/)({LABEL})")
ROW = re.compile(rf'"?([^\s,;"]+)"?(?=[\s,;]).*?[\s,;"]({LABEL})')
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
        raise InputError(f"{text!r} is no label such as a.1.1.2 (SCOP) or 1.10.490.10 (CATH)")
    domains = []
    for code in re.split("[,;] ?", text):
        fields = code.split(".")
        depth = 3 if code[0].isdigit() else 2
        fold, superfamily, family = (".".join(fields[: depth + more]) for more in range(3))
        domains.append(Domain(fold, superfamily, None if family == superfamily else family))
    return tuple(sorted(set(domains), key=str))


def read_labels(source: Source) -> dict[str, Label]:
    """Labels from FASTA headers, or from a table with the id first and a label in any column.

    A protein that is listed several times has all those labels.
    """
    name, lines = read_lines(source)
    lines = [line.strip() for line in lines if not line.startswith("#")]
    is_fasta = any(line.startswith(">") for line in lines)
    codes: dict[str, list[str]] = {}
    for line in lines:
        if found := (HEADER if is_fasta else ROW).match(line):
            codes.setdefault(found[1], []).append(found[2])
        elif found := CATH_LIST_ROW.match(line):
            codes.setdefault(found[1], []).append(".".join(found[2].split()))
    if not codes:
        raise InputError("no id is followed by a label such as a.1.1.2 or 1.10.490.10", name)
    return {protein: parse_label(",".join(its)) for protein, its in codes.items()}
