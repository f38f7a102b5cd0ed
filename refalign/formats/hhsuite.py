"""HH-suite's annotation records, which stand among the sequences of A3M and HHM files."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from ..spec.structure import UNKNOWN, Structure
from .fasta import Record
from .residues import SECONDARY, states, structure
from .text import Text

ANNOTATIONS = ("ss_dssp", "sa_dssp", "aa_dssp", "ss_pred", "ss_conf", "aa_pred")

# A dash is a residue without coordinates.
STATES = {**SECONDARY, "-": UNKNOWN}
# A to E are up to 2, 14, 33, 55 and 100% accessible. F is a cysteine in a bridge.
ACCESSIBILITY = {**dict.fromkeys("AB", "b"), **dict.fromkeys("CDE", "e")}
ACCESSIBILITY.update(dict.fromkeys("F-.", UNKNOWN))


def structures(
    text: Text, annotations: Mapping[str, Record], length: int, place: Callable[[str], str]
) -> tuple[Structure | None, Structure | None]:
    """Observed and predicted states. ``place`` lays a record onto the query's residues."""

    def track(name: str, meanings: dict[str, str]) -> str:
        if name not in annotations:
            return ""
        text.line = annotations[name].line
        return states(text, place("".join(annotations[name].body.split())), meanings, length)

    observed = structure(track("ss_dssp", STATES), track("sa_dssp", ACCESSIBILITY))
    return observed, structure(track("ss_pred", STATES))
