"""Stockholm, from Pfam, HMMER and AlphaFold's searches; a file may hold many alignments."""

from __future__ import annotations

from collections.abc import Iterator

from ..spec.protein import Protein
from ..spec.structure import UNKNOWN
from .alignments import Blocks, protein_of
from .residues import SECONDARY, structure
from .text import Text

# SA counts tenths of the maximal accessibility, so 1 lies on both sides of the threshold.
ACCESSIBILITY = {"0": "b", **dict.fromkeys("23456789", "e")}


def read(text: Text) -> Iterator[Protein]:
    blocks = Blocks(text)
    marks: dict[str, str] = {}
    for line in text.lines():
        words = line.split()
        if not words:
            continue
        if words[0] == "//":
            yield _protein(text, blocks, marks)
            blocks, marks = Blocks(text), {}
        elif not words[0].startswith("#"):
            # Names are unique here, so the first one always starts a block.
            blocks.allow_new_block()
            blocks.add(words[0], " ".join(words[1:]))
        elif len(words) > 2 and words[0] in ("#=GF", "#=GC"):
            marks[words[1]] = marks.get(words[1], "") + " ".join(words[2:])
        elif len(words) > 3 and words[0] == "#=GR" and words[1:2] == blocks.names[:1]:
            key = f"query {words[2]}"
            marks[key] = marks.get(key, "") + words[3]
    if blocks.names or marks:
        raise text.truncated("//")


def _protein(text: Text, blocks: Blocks, marks: dict[str, str]) -> Protein:
    rows = blocks.rows()

    def track(tag: str, meanings: dict[str, str]) -> str:
        """The query's own line, or else the family's consensus."""
        written = marks.get(f"query {tag}") or marks.get(f"{tag}_cons", "")
        cut = blocks.cut(written.upper())
        if written and cut is None:
            text.notice("annotation", f"ignored a {tag} line that is not as long as the rows")
        return "".join([meanings.get(letter, UNKNOWN) for letter in cut or ""])

    observed = structure(track("SS", SECONDARY), track("SA", ACCESSIBILITY))
    description = " ".join(marks[tag] for tag in ("ID", "DE") if tag in marks)
    return protein_of(text, blocks.names[0], description, rows, observed)
