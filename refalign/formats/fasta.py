"""FASTA, whose records are also the frame of A3M and of several 1D formats."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TextIO

from ..spec.protein import Protein
from .residues import COMMENTS, sequence_of
from .text import LONGEST_LINE, Text

WIDTH = 60


class Record(NamedTuple):
    line: int
    id: str
    description: str
    body: str
    """The rest of the header's line, which is empty, and the lines below it."""


def records(text: Text, chunks: Iterable[str]) -> Iterator[Record]:
    """Cut the text at its headers. ``text.line`` follows the records."""
    line, size = 0, 0
    unfinished: list[str] = []
    for chunk in chunks:
        pieces = _cut(chunk)
        unfinished.append(pieces[0])
        size += len(pieces[0])
        if len(pieces) > 1:
            pieces[0] = "".join(unfinished)
            unfinished, size = [pieces.pop()], 0
            if not line:
                line = _pass_over(text, pieces.pop(0))
            for piece in pieces:
                yield _record(text, piece, line)
                line += piece.count("\n")
        elif size > LONGEST_LINE:
            text.line = line or 1
            raise text.error(f"a record has over {LONGEST_LINE:,} letters; is it a genome?")
    rest = "".join(unfinished)
    yield _record(text, rest, line) if line else _bare_record(text, rest)


def _cut(chunk: str) -> list[str]:
    """Split at each > that starts a line, blanks aside."""
    pieces, start, at = [], 0, chunk.find(">")
    while at >= 0:
        if chunk[at - 1 : at] == "\n" or not chunk[chunk.rfind("\n", 0, at) + 1 : at].strip():
            pieces.append(chunk[start:at])
            start = at + 1
        at = chunk.find(">", chunk.find("\n", at) + 1 or len(chunk))
    pieces.append(chunk[start:])
    return pieces


def _record(text: Text, piece: str, line: int) -> Record:
    text.line = line
    end = piece.find("\n")
    if end < 0:
        end = len(piece)
    words = piece[:end].split(None, 1)
    if not words:
        text.notice("unnamed", f"a record has no name, and is called line{line}")
        return Record(line, f"line{line}", "", piece[end:])
    return Record(line, words[0], words[1].rstrip() if len(words) > 1 else "", piece[end:])


def _pass_over(text: Text, preamble: str) -> int:
    """Return the line of the first header."""
    for number, line in enumerate(preamble.split("\n"), 1):
        text.line = number
        if re.fullmatch(r"[A-Za-z*-]{20,}|[A-Z]{10,}", line.strip()):
            raise text.error("a sequence stands before the first header; give it a >name line")
        if line.strip() and not line.lstrip().startswith(COMMENTS):
            text.notice("preamble", "ignored text before the first header")
    return number


def _bare_record(text: Text, body: str) -> Record:
    """One sequence wraps evenly. Anything else could be a list, which must not be joined."""
    text.line = 1
    rows = [re.sub(r"[\s\d/]", "", line) for line in body.split("\n")]
    *full, last = [row.rstrip("*") for row in rows if row and not row.startswith(COMMENTS)] or [""]
    if full and ("-" in full[-1] + last or any(len(row) != len(full[0]) for row in full)):
        raise text.error("these lines may be several sequences; give each a >name line")
    if full and len(last) > len(full[0]):
        raise text.error("the first line may be a name or a sequence; start a name with >")
    text.notice("bare", f"no header, so this is read as one sequence, {text.stem}")
    return Record(1, "_".join(text.stem.split()), "", body)


def read(text: Text) -> Iterator[Protein]:
    for record in records(text, text.chunks()):
        yield Protein(record.id, sequence_of(text, record.id, record.body), record.description)


def header(protein: Protein) -> str:
    return " ".join(f">{protein.id} {protein.description}".splitlines()).rstrip() + "\n"


def write(proteins: Iterable[Protein], file: TextIO) -> None:
    for protein in proteins:
        sequence = protein.sequence
        lines = [sequence[start : start + WIDTH] + "\n" for start in range(0, len(sequence), WIDTH)]
        file.write(header(protein) + "".join(lines))
