"""NetSurfP's CSV and its older text table. Burial follows from the absolute area."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from ..spec.protein import Protein
from ..spec.structure import burial_state
from . import table
from .residues import SECONDARY, burial_of_percentages, sequence_of, states, structure
from .text import Text

COLUMNS = (["id"], ["seq"], ["q3"], ["rsa"])


class Residue(NamedTuple):
    protein: str
    position: float
    letter: str
    state: str
    burial: str


def read(text: Text) -> Iterator[Protein]:
    header = table.find_header(text.head, COLUMNS)
    residues: list[Residue] = []
    for residue in itertools.chain(_csv(text, header) if header else _plain(text), [None]):
        if residues and (
            not residue or residue.position == 1 or residue.protein != residues[0].protein
        ):
            yield _protein(text, residues)
            residues = []
        if residue:
            if residue.position not in (0, len(residues) + 1):
                raise text.error(f"expected position {len(residues) + 1} of {residue.protein}")
            residues.append(residue)


def _protein(text: Text, residues: list[Residue]) -> Protein:
    title = " ".join(residues[0].protein.lstrip("> ").split()) or text.stem
    name, _, description = title.partition(" ")
    sequence = sequence_of(text, name, "".join([residue.letter for residue in residues]))
    ss3 = states(text, "".join([residue.state for residue in residues]), SECONDARY, len(sequence))
    if len(sequence) != len(residues):
        raise text.error(f"each row of {name} must hold one residue")
    burial = "".join([residue.burial for residue in residues])
    return Protein(name, sequence, description, predicted=structure(ss3, burial))


def _csv(text: Text, header: table.Header) -> Iterator[Residue]:
    for row in table.rows(text, header):
        letter = row["seq"].strip().upper()
        if "asa" in row:
            burial = burial_state(letter, text.number(row["asa"]))
        else:
            burial = burial_of_percentages([100 * text.number(row["rsa"])])
        yield Residue(row["id"], text.number(row.get("n", "0")), letter, row["q3"].strip(), burial)


def _plain(text: Text) -> Iterator[Residue]:
    """Class, residue, name, position, RSA, area, Z-fit, and the chances of helix, strand, coil."""
    for line in text.lines():
        words = line.split()
        if words and not words[0].startswith("#"):
            if len(words) < 10:
                raise text.error(f"{len(words)} columns instead of 10; is the file truncated?")
            position, _, area, _, *chances = map(text.number, words[-7:])
            letter, state = words[1].upper(), "HEC"[chances.index(max(chances))]
            name = " ".join(words[2:-7])
            yield Residue(name, position, letter, state, burial_state(letter, area))
