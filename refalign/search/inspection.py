"""Describe a file, a folder or a library as it is understood."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..formats import Source, inputs, matrix
from ..formats.detect import MATRIX
from ..formats.files import format_of, read_as
from ..formats.residues import structure
from ..formats.text import open_text
from ..spec.protein import Protein
from ..spec.structure import UNKNOWN
from .library import is_library, open_library


class First(NamedTuple):
    id: str
    description: str
    sequence: str
    """Letters only. They are X where a file has states without residues."""
    stops: list[int]
    """The positions of internal stops, from 1, which ``states`` count too."""
    states: dict[str, str]


class Summary(NamedTuple):
    format: str
    records: int
    """Sequences or chains. Each row of an alignment counts."""
    proteins: int
    lengths: dict[str, int]
    tracks: dict[str, int]
    """How many proteins have each."""
    first: First
    notices: list[str]


def inspect(
    source: Source, input_format: str | None = None, structures: Iterable[Source] = ()
) -> Summary:
    """What ``read_proteins`` makes of a path. Libraries and matrices are described too."""
    notices: list[str] = []
    path = os.fspath(source)
    if is_library(path):
        return _library(path)
    if os.path.isdir(path) or inputs.selection(path):
        files = inputs.read_path(path, notices, input_format)
    else:
        with open_text(path) as text:
            found = input_format or format_of(text)
            if found == MATRIX:
                alphabet = matrix.read(text).alphabet
                summary = _summary(MATRIX, [Protein(text.stem, alphabet)], [])
                return summary._replace(first=First(text.stem, "", alphabet, [], {}))
            files = [read_as(text, found, nucleotides=False)]
        notices += files[0].notices
    if len(files) == 1 and not structures:
        proteins = files[0].proteins
    else:
        proteins = inputs.join(files, structures, notices)
    formats = ", ".join(sorted({file.format for file in files}))
    return _summary(formats, proteins, inputs.shortened(notices))


def _library(path: str) -> Summary:
    library = open_library(path)
    proteins = [Protein(entry.id, entry.sequence, entry.description) for entry in library.templates]
    shown = ("method", "iterations", "background", "seed")
    settings = ", ".join(f"{k} {library.settings[k]}" for k in shown if library.settings[k])
    summary = _summary("library", proteins, [f"built with {settings}"])
    tracks = {
        "1D states": sum(bool(structure(entry.ss3, entry.burial)) for entry in library.templates),
        "calibration": sum(bool(entry.calibration) for entry in library.templates),
    }
    return summary._replace(tracks=tracks)


def _states(protein: Protein) -> dict[str, str]:
    return {
        f"{origin}_{half}": track
        for origin, given in (("observed", protein.observed), ("predicted", protein.predicted))
        for half, track in (given._asdict() if given else {}).items()
        if track.strip(UNKNOWN)
    }


def _sequence(protein: Protein) -> str:
    return protein.sequence or "X" * len(protein.predicted.ss3 if protein.predicted else "")


def _summary(format_name: str, proteins: Sequence[Protein], notices: list[str]) -> Summary:
    lengths = sorted(len(_sequence(protein)) for protein in proteins)
    tracks = {
        "alignment": sum(bool(protein.alignment) for protein in proteins),
        "pssm": sum(bool(protein.pssm) for protein in proteins),
        **dict.fromkeys(
            ("observed_ss3", "observed_burial", "predicted_ss3", "predicted_burial"), 0
        ),
    }
    for protein in proteins:
        for name in _states(protein):
            tracks[name] += 1
    first, sequence = proteins[0], _sequence(proteins[0])
    stops = [position for position, letter in enumerate(sequence, 1) if letter == "*"]
    return Summary(
        format_name,
        sum(len(protein.alignment or "1") for protein in proteins),
        len(proteins),
        {"shortest": lengths[0], "median": lengths[len(lengths) // 2], "longest": lengths[-1]},
        tracks,
        First(first.id, first.description, sequence.replace("*", ""), stops, _states(first)),
        notices,
    )
