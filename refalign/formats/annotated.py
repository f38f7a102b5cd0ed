"""The annotated table: a protein a row, with its 1D states in named columns."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator, Sequence
from typing import TextIO

from ..spec.protein import Protein
from ..spec.structure import Structure, burial_state, unknown_structure
from . import table
from .residues import BURIAL, SECONDARY, overlay, sequence_of, states, structure
from .text import Text

ID = ("id", "entry", "accession", "identifier", "name", "protein_id", "seq_id", "pdb_id", "protein")
SEQUENCE = ("seq", "sequence", "protein_sequence", "aa_sequence", "aa_seq")
DESCRIPTION = ("description", "protein_names", "sccs")
PREDICTED_SS3 = ("predicted_ss3", "jnet_ss3")
STATES = ("ss8", "acc", "ss3", "burial", "predicted_burial")

NO_VALUE = ("", "NA", "N/A", "#N/A", "NaN", "nan", "NULL", "null", "None")


def read(text: Text) -> Iterator[Protein]:
    header = table.find_header(text.head, [ID, SEQUENCE])
    if header is None:
        raise text.error("no line names the columns id and seq")
    name, sequence, description, predicted_ss3 = (
        next((column for column in choices if column in header.columns), "absent")
        for choices in (ID, SEQUENCE, DESCRIPTION, PREDICTED_SS3)
    )
    text.line = header.line
    unused = set(header.columns) - {name, sequence, description, predicted_ss3, *STATES, ""}
    if unused:
        text.notice("columns", f"columns not used: {', '.join(sorted(unused))}")
    # Alone, ss3 and burial are what `predict` writes.
    is_observed = bool({"ss8", "acc", predicted_ss3}.intersection(header.columns))
    for row in table.rows(text, header):
        identifier = table.id_in(text, row, name)
        residues = sequence_of(text, identifier, row[sequence])
        length = len(residues)
        burial = _burial_of_areas(text, row.get("acc", ""), residues)
        plain = overlay(
            structure(_track(text, row, "ss8", length), burial),
            structure(_track(text, row, "ss3", length), _track(text, row, "burial", length)),
        )
        predicted = structure(
            _track(text, row, predicted_ss3, length), _track(text, row, "predicted_burial", length)
        )
        tracks = (plain, predicted) if is_observed else (None, overlay(predicted, plain))
        yield Protein(identifier, residues, " ".join(row.get(description, "").split()), *tracks)


def _track(text: Text, row: dict[str, str], column: str, length: int) -> str:
    cell = row.get(column, "")
    if cell.strip() in NO_VALUE:
        return ""
    if cell.strip() in ("#NAME?", "#VALUE!", "#ERROR!"):
        raise text.error(f"a spreadsheet took {column} for a formula; import the column as text")
    if len(cell) != length:
        # A spreadsheet marks a cell that starts with a minus sign as a formula, or as text.
        cell = cell.strip().lstrip("='")
    return states(text, cell, BURIAL if column.endswith("burial") else SECONDARY, length)


def _burial_of_areas(text: Text, cell: str, sequence: str) -> str:
    if cell.strip() in NO_VALUE:
        return ""
    try:
        areas: Sequence[float] = [int(word) for word in cell.split(",")]
    except ValueError:
        areas = [text.number(word) for word in re.findall(r"[^\s,;'=\[\]]+", cell)]
        if 0 < max(areas, default=0) <= 1:
            raise text.error("acc holds fractions, but must be in square ångströms") from None
    if len(areas) != len(sequence):
        raise text.error(f"{len(areas)} values of acc for {len(sequence)} residues")
    return "".join(map(burial_state, sequence, areas))


def write(proteins: Sequence[Protein], file: TextIO) -> None:
    """``id seq ss3 burial`` for predictions; observed states go under ``ss8`` and ``burial``."""
    observed = any(protein.observed for protein in proteins)
    predicted = any(protein.predicted for protein in proteins)
    columns = ["id", "seq", *(["ss8", "burial"] if observed else [])]
    if predicted:
        columns += ["predicted_ss3", "predicted_burial"] if observed else ["ss3", "burial"]
    writer = csv.writer(file, delimiter="\t", lineterminator="\n")
    writer.writerow(columns)
    for protein in proteins:
        tracks: list[Structure | None] = [protein.observed] * observed
        tracks += [protein.predicted] * predicted
        unknown = unknown_structure(len(protein.sequence))
        cells = [half for track in tracks for half in track or unknown]
        writer.writerow([protein.id, protein.sequence, *cells])
