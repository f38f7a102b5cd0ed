"""DSSP's classic fixed columns, from version 1 to 4."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..spec.protein import Protein
from .chains import Residue, proteins_of
from .text import Text


def read(text: Text) -> Iterator[Protein]:
    chains: dict[str, list[Residue]] = {}
    for chain, _, residue in residues(text):
        chains.setdefault(chain, []).append(residue)
    yield from proteins_of(text, chains)


def residues(text: Text) -> Iterator[tuple[str, str, Residue]]:
    """Each residue with its chain and its number. Lines that mark a break are passed over."""
    lines = text.lines()
    stated, count = "", 0
    for header in lines:
        if "TOTAL NUMBER OF RESIDUES" in header:
            stated = header[:5].strip()
        if "#  RESIDUE AA" in header:
            break
    else:
        raise text.truncated("its table of residues")
    # Versions 2 and 3 put a longer name than one letter in a column of its own.
    long_name = header.find("AUTHCHAIN")
    for line in lines:
        if not line.strip() or line.startswith("#") or line[13:14] == "!":
            continue
        if not re.match(r"[ \d]{4}\d.{8}[A-Za-z]..[ HGIEBTSP].{17}[ \d]{3}\d", line):
            raise text.error("this is not a residue in DSSP's columns; is the file truncated?")
        chain = line[long_name:].strip() if long_name > 0 and line[11] == ">" else line[11].strip()
        # The two cysteines of a bridge share a lower-case letter.
        letter = "C" if line[13].islower() else line[13]
        count += 1
        yield chain, line[5:10].strip(), Residue(letter, line[16], text.number(line[34:38]))
    if stated.isdecimal() and count < int(stated):
        raise text.truncated(f"{int(stated) - count} of its {stated} residues")
