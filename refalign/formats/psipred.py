"""PSIPRED's and S4PRED's vertical (.ss2, .ss) and horizontal (.horiz) predictions."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..spec.protein import Protein
from .residues import SECONDARY, sequence_of, states, structure
from .text import Text


def read(text: Text) -> Iterator[Protein]:
    residues: list[str] = []
    ss3: list[str] = []
    for line in text.lines():
        first, *rest = line.split() or ["#"]
        starts_anew = (first == "1" and len(rest) > 1) or re.match(r"\s*# PSIPRED", line)
        if starts_anew and residues:
            yield _protein(text, residues, ss3)
            residues, ss3 = [], []
        if first.startswith("#") or first == "Conf:" or all(map(str.isdecimal, [first, *rest])):
            continue
        if first in ("Pred:", "AA:") and len(rest) == 1:
            (ss3 if first == "Pred:" else residues).extend(rest[0])
        elif not first.isdecimal():
            text.notice("text", f"ignored the line {line.strip()[:20]!r}")
        elif first == str(len(residues) + 1) and len(rest) >= 5:
            residues.append(rest[0])
            ss3.append(rest[1])
        else:
            raise text.error(
                f"expected position {len(residues) + 1}, a residue, a state and three"
                " probabilities; is the file truncated?"
            )
    yield _protein(text, residues, ss3)


def _protein(text: Text, residues: list[str], ss3: list[str]) -> Protein:
    sequence = sequence_of(text, text.stem, "".join(residues))
    track = states(text, "".join(ss3), SECONDARY, len(residues))[: len(sequence)]
    return Protein(text.stem, sequence, predicted=structure(track))
