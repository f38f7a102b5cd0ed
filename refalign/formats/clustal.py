"""Clustal's blocks, as also written by MUSCLE, MAFFT, T-Coffee, ProbCons and PROMALS."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..spec.protein import Protein
from .alignments import Blocks, protein_of
from .text import Text

TITLE = r"CLUSTAL(?![\w/|]{2})|\w.* multiple sequence alignment"


def read(text: Text) -> Iterator[Protein]:
    blocks = Blocks(text)
    title = re.compile(TITLE, re.IGNORECASE)
    started = not title.search(text.head)
    for line in text.lines():
        words = line.split(None, 1)
        if not line.strip("*:.0123456789 \t") and not (line[:1].isdigit() and len(words) > 1):
            blocks.allow_new_block()
        elif title.match(line.lstrip()):
            if blocks.names:
                yield protein_of(text, blocks.names[0], "", blocks.rows())
            blocks, started = Blocks(text), True
        elif not started or words[0].startswith("#") or words[0].endswith(":"):
            text.notice("annotation", f"ignored the line {line.strip()[:20]!r}")
        else:
            blocks.add(words[0], "".join(words[1:]))
    rows = blocks.rows()
    yield protein_of(text, blocks.names[0], "", rows)
