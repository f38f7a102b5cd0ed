"""PROFphd's RDB table and text report. Their "observed" columns are mere placeholders."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..spec.protein import Protein
from ..spec.structure import UNKNOWN
from . import table
from .residues import BURIAL, SECONDARY, burial_of_percentages, sequence_of, states, structure
from .text import Text

# Intermediate, 9 to 36%, lies on both sides of the threshold.
THREE_STATES = {**BURIAL, **dict.fromkeys("I* ", UNKNOWN)}


def read(text: Text) -> Iterator[Protein]:
    header = table.find_header(text.head, [["no"], ["aa"], ["phel", "prel"]])
    residues, ss3, burial = _table(text, header) if header else _report(text)
    stated = re.search(r"(?i)PROT_NRES *[:=] *(\d+)", text.head)
    if stated and stated[1] != str(len(residues)):
        raise text.error(f"{len(residues)} residues, where PROT_NRES says {stated[1]}")
    named = re.search(r"PROT_ID *: (\S+)|PROF predictions for (\S+)", text.head)
    name = named[1] or named[2] if named else ""
    sequence = sequence_of(text, name, residues)
    predicted = structure(
        ss3 and states(text, ss3, SECONDARY, len(sequence)),
        burial and states(text, burial, THREE_STATES, len(sequence)),
    )
    # PredictProtein calls every protein "query".
    yield Protein(text.stem if name in ("", "query") else name, sequence, predicted=predicted)


def _table(text: Text, header: table.Header) -> tuple[str, str, str]:
    residues, ss3, percentages = [], [], []
    for row in table.rows(text, header):
        # An RDB file may give the columns' types below their names.
        if row["no"].strip().isdecimal():
            residues.append(row["aa"].strip())
            ss3.append(row.get("phel", "").strip())
            if "prel" in row:
                percentages.append(text.number(row["prel"]))
    return "".join(residues), "".join(ss3), burial_of_percentages(percentages)


def _report(text: Text) -> tuple[str, str, str]:
    tracks = {"AA": "", "PROF_sec": "", "P_3_acc": ""}
    for line in text.lines():
        found = re.match(r"\s*(\w+) *\|([^|]*)(.?)", line)
        if found and found[1] in tracks:
            if not found[3]:
                raise text.truncated(f"the end of {found[1]}")
            tracks[found[1]] += found[2]
    return tracks["AA"], tracks["PROF_sec"], tracks["P_3_acc"]
