"""SCRATCH-1D's .ss, .ss8, .acc and .acc20, which hold states without residues."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..spec.protein import Protein
from . import fasta
from .residues import BURIAL, SECONDARY, burial_of_percentages, states, structure
from .text import Text


def read(text: Text) -> Iterator[Protein]:
    for record in fasta.records(text, text.chunks()):
        words = re.sub("(?m)^[#;].*", "", record.body).split()
        written = "".join(words)
        if re.match(r"-?\d", written):
            track = structure(burial=burial_of_percentages([text.number(word) for word in words]))
        elif not written.strip("eb-"):
            track = structure(burial=burial(text, written, len(written)))
        else:
            track = structure(states(text, written, SECONDARY, len(written)))
        yield Protein(record.id, "", record.description, predicted=track)


def burial(text: Text, written: str, length: int) -> str:
    text.notice("threshold", "ACCpro's buried means under 25%, not 15%; its .acc20 file is exact")
    return states(text, written, {**BURIAL, "-": "b"}, length)
