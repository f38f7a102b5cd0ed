"""Records of a header, a line of residues and a line of states, as S4PRED writes them.

Lines of probabilities may follow, or a line of burial, as where SCRATCH's files were joined.
"""

from __future__ import annotations

from collections.abc import Iterator

from ..spec.protein import Protein
from . import fasta, scratch
from .residues import COMMENTS, SECONDARY, sequence_of, states, structure
from .text import Text


def read(text: Text) -> Iterator[Protein]:
    for record in fasta.records(text, text.chunks()):
        lines = [line.strip() for line in record.body.split("\n")]
        lines = [line for line in lines if line and line[0] not in ("0", "1", *COMMENTS)]
        if len(lines) not in (2, 3):
            raise text.error(f"{record.id} needs a line of residues and a line of states")
        sequence = sequence_of(text, record.id, lines[0])
        ss3 = states(text, lines[1], SECONDARY, len(sequence))
        burial = scratch.burial(text, lines[2], len(sequence)) if lines[2:] else ""
        yield Protein(record.id, sequence, record.description, predicted=structure(ss3, burial))
