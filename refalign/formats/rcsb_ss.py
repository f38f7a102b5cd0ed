"""The PDB's ss.txt and ss_dis.txt: a ``:sequence`` and a ``:secstr`` record for each chain."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from ..spec.protein import Protein
from ..spec.structure import UNKNOWN
from . import fasta
from .residues import COMMENTS, SECONDARY, sequence_of, states, structure
from .text import Text


def read(text: Text) -> Iterator[Protein]:
    records = fasta.records(text, text.chunks())
    for chain, group in itertools.groupby(records, lambda record: record.id.rpartition(":")[0]):
        parts = {record.id.rpartition(":")[2]: record for record in group}
        text.line = min(record.line for record in parts.values())
        if not {"sequence", "secstr"} <= parts.keys():
            raise text.error(f"{chain} needs a sequence and a secstr record; is it truncated?")
        sequence = sequence_of(text, chain, parts["sequence"].body)
        widths = [len(line.strip()) for line in parts["sequence"].body.split("\n") if line.strip()]
        text.line = parts["secstr"].line
        ss3 = states(text, _padded(text, parts["secstr"].body, widths), SECONDARY, len(sequence))
        if "disorder" in parts:
            missing = "".join(parts["disorder"].body.split()).ljust(len(ss3))
            ss3 = "".join([UNKNOWN if mark == "X" else s for s, mark in zip(ss3, missing)])
        yield Protein(chain, sequence, observed=structure(ss3))


def _padded(text: Text, body: str, widths: list[int]) -> str:
    """Blanks are states, and editors trim them; the lines wrap as the sequence's do."""
    lines = [line for line in body.splitlines()[1:] if not line.startswith(COMMENTS)]
    if sum(map(bool, lines)) >= len(widths):
        lines = [line for line in lines if line]
    if len(lines) < len(widths):
        raise text.error("there are fewer lines of states than of residues; is it truncated?")
    pairs = zip(lines, itertools.chain(widths, itertools.repeat(0)))
    return "".join([line.rstrip().ljust(width) for line, width in pairs])
