"""From the paths that a user names to proteins: files, folders, and the pairs among them."""

from __future__ import annotations

import os
from collections.abc import Iterable

from ..spec.errors import InputError
from ..spec.protein import Protein
from .detect import FORMATS, detect
from .files import Reading, read_file
from .text import Notify, Source, open_text, split_name

MOST_NOTICES = 20

# In a folder, a file with one of these suffixes must be readable. Others may be passed over.
DATA_SUFFIXES = (
    ".fasta .fa .faa .fas .aa .pep .seq .a3m .a2m .afa .aln .sto .stk .pssm .hhm .hmm .dssp .cif"
    " .pdb .ent .ss2 .horiz .ss .ss8 .acc .acc20 .profrdb"
)


def read_proteins(
    *paths: Source,
    input_format: str | None = None,
    structures: Iterable[Source] = (),
    notify: Notify | None = None,
    nucleotides: bool = False,
    rows_apart: bool = False,
) -> list[Protein]:
    """Read files, folders or ``-``. Files that share a stem describe the same proteins.

    ``structures`` are files or folders of 1D states to attach. ``notify`` hears of all that was
    altered or ignored. ``nucleotides`` admits DNA and RNA. With ``rows_apart``, a named file of
    aligned FASTA is a set of proteins, not one protein with a profile.
    """
    notices: list[str] = []
    files = [
        file
        for path in paths
        for file in read_path(path, notices, input_format, nucleotides, rows_apart=rows_apart)
    ]
    proteins = join(files, structures, notices)
    if notify:
        for notice in shortened(notices):
            notify(notice)
    return proteins


def join(files: list[Reading], structures: Iterable[Source], notices: list[str]) -> list[Protein]:
    if isinstance(structures, (str, os.PathLike)):
        structures = [structures]
    extras = [read_path(path, notices, states_expected=True) for path in structures]
    if len(files) == 1 and not extras and files[0].proteins[0].sequence:
        return files[0].proteins
    from .pairing import pair

    return pair(files, extras, notices.append)


def shortened(notices: list[str]) -> list[str]:
    more = len(notices) - MOST_NOTICES
    return [*notices[:MOST_NOTICES], f"and {more:,} more notices"] if more > 1 else notices


def read_path(
    source: Source,
    notices: list[str],
    input_format: str | None = None,
    nucleotides: bool = False,
    states_expected: bool = False,
    rows_apart: bool = False,
) -> list[Reading]:
    """A file, a folder's files, or the one record or chain of ``FILE:NAME``."""
    path = os.fspath(source)
    if os.path.isdir(path):
        files = _read_folder(path, notices, input_format, nucleotides, states_expected)
    elif parts := selection(path):
        whole = read_file(parts[0], input_format, nucleotides, states_expected, rows_apart)
        files = [_select(whole, parts[1])]
    else:
        files = [read_file(path, input_format, nucleotides, states_expected, rows_apart)]
    notices += [notice for file in files for notice in file.notices]
    return files


def selection(path: str) -> tuple[str, str] | None:
    """``FILE:NAME`` taken apart, unless a file has that whole name. Either may hold colons."""
    for place, letter in enumerate(path):
        if letter == ":" and os.path.isfile(path[:place]) and not os.path.exists(path):
            return path[:place], path[place + 1 :]
    return None


def _select(file: Reading, part: str) -> Reading:
    chosen = [p for p in file.proteins if p.id == part or p.description == f"chain {part}"]
    if not chosen:
        ids = ", ".join(protein.id for protein in file.proteins[:10])
        raise InputError(f"no record or chain is called {part!r}; the first are {ids}", file.name)
    return file._replace(proteins=chosen)


def _read_folder(
    folder: str,
    notices: list[str],
    input_format: str | None,
    nucleotides: bool,
    states_expected: bool,
) -> list[Reading]:
    files = []
    for name in sorted(os.listdir(folder)):
        path = os.path.join(folder, name)
        if name.startswith("."):
            continue
        if os.path.isdir(path):
            notices.append(f"{path}: ignored a folder within a folder")
        elif input_format or is_data(path):
            files.append(read_file(path, input_format, nucleotides, states_expected))
        else:
            notices.append(f"{path}: ignored, as it is in no known format")
    if not files:
        raise InputError("the folder holds no file of proteins", folder)
    return files


def is_data(path: str) -> bool:
    """Whether this file is read when its folder is."""
    if split_name(path)[1] in DATA_SUFFIXES.split():
        return True
    try:
        with open_text(path) as text:
            found = detect(text)
            # A word in a stray note would pass for a bare sequence, so FASTA needs a header here.
            return found in FORMATS and (found != "fasta" or text.head.lstrip().startswith(">"))
    except InputError as error:
        # An error below the first line lies in a record of a known format.
        return (error.line or 1) > 1
