"""Read one file of any format, and check what all formats have in common."""

from __future__ import annotations

import importlib
from collections.abc import Iterable
from typing import NamedTuple

from ..spec.errors import InputError
from ..spec.protein import Protein
from .detect import FORMATS, MATRIX, detect
from .residues import LONGEST_PROTEIN, is_nucleotides
from .text import Source, Text, open_text

# A database of proteins may hold the odd mistranslated entry, so a file is judged by its start.
DNA_SAMPLE = 100


class Reading(NamedTuple):
    name: str
    stem: str
    format: str
    proteins: list[Protein]
    """The sequence is empty where a file gives states without residues."""
    notices: list[str]


def read_file(
    source: Source,
    input_format: str | None = None,
    nucleotides: bool = False,
    states_expected: bool = False,
    rows_apart: bool = False,
) -> Reading:
    """One file as it stands, not paired with any other."""
    with open_text(source) as text:
        found = input_format or format_of(text, states_expected)
        if rows_apart and not input_format:
            found = _as_set(text, found)
        return read_as(text, found, nucleotides)


def _as_set(text: Text, found: str) -> str:
    if found in ("clustal", "stockholm"):
        raise InputError(
            "this is an alignment; save it as FASTA to use each row,"
            f" or give --input-format {found} to use the first alone",
            text.name,
        )
    if found == "afa":
        text.withdraw("aligned")
        return "fasta"
    return found


def format_of(text: Text, states_expected: bool = False) -> str:
    _refuse_empty(text)
    found = detect(text, states_expected)
    if found is None:
        start = text.head.lstrip().partition("\n")[0][:30]
        cause = (
            f"cannot tell the format from {start!r}; FASTA starts with >name, a table with the"
            " columns id and seq, and --input-format names any other"
        )
        raise InputError(cause, text.name, 1)
    return found


def read_as(text: Text, input_format: str, nucleotides: bool) -> Reading:
    if input_format == MATRIX:
        raise text.error("this is a substitution matrix, which belongs after --matrix")
    if input_format not in FORMATS:
        raise InputError(f"no format is called {input_format!r}; choose from {', '.join(FORMATS)}")
    _refuse_empty(text)
    module = importlib.import_module(f"{__package__}.{FORMATS[input_format].module}")
    proteins = _checked(text, module.read(text), nucleotides)
    return Reading(text.name, text.stem, input_format, proteins, text.notices())


def _refuse_empty(text: Text) -> None:
    if not any(chunk.strip() for chunk in text.preview()):
        raise text.error("the file is empty")


def _checked(text: Text, found: Iterable[Protein], nucleotides: bool) -> list[Protein]:
    proteins: list[Protein] = []
    ids = set()
    dna: list[InputError] = []
    for protein in found:
        name, sequence = protein.id, protein.sequence
        if not sequence and not protein.observed and not protein.predicted:
            text.notice("empty", f"{name} has no residues, and is left out")
            continue
        if not nucleotides and is_nucleotides(sequence):
            text.notice("dna", f"{name} looks like DNA or RNA, but is read as a protein")
            if len(proteins) < DNA_SAMPLE:
                dna.append(text.error(f"{name} is DNA or RNA; translate it to protein first"))
                if 2 * len(dna) > DNA_SAMPLE or len(sequence) > LONGEST_PROTEIN:
                    raise dna[0]
        if len(sequence) > LONGEST_PROTEIN:
            cause = f"{name} has {len(sequence):,} residues; the limit is {LONGEST_PROTEIN:,}"
            raise text.error(cause)
        if name in ids:
            text.notice("duplicate", f"the id {name} comes again; both records are kept")
        ids.add(name)
        proteins.append(protein)
    if not proteins:
        raise text.error("the file holds no residues")
    if 2 * len(dna) > min(len(proteins), DNA_SAMPLE):
        raise dna[0]
    return proteins
