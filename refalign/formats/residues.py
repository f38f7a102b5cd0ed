"""Sequences and state strings as people write them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import overload

from ..spec.structure import BURIED_BELOW_PERCENT, UNKNOWN, Structure, secondary_state
from .text import Text

LONGEST_PROTEIN = 200_000
SHORTEST_DNA = 20

GAPS = "-."
COMMENTS = ("#", ";")

NOT_UPPER_CASE = re.compile("[^A-Z]")
NOT_A_RESIDUE = re.compile("[^A-Za-z*.-]")
THREE_LETTERS = "Ala|Arg|Asn|Asp|Cys|Gln|Glu|Gly|His|Ile|Leu|Lys|Met|Phe|Pro|Ser|Thr|Trp|Tyr|Val"
WORDS = re.compile(rf"\s*([A-Z][a-z]{{2,8}} [a-z]+ |(({THREE_LETTERS})[ -]?){{4}})")
"""A sentence or three-letter codes, whose letters would pass for residues."""

# Blank, C, L and ~ are the ways to write a coil.
SECONDARY = {letter: secondary_state(letter) for letter in "HGIEBTSPCL-~_ "}
SECONDARY.update(dict.fromkeys("?X.*", UNKNOWN))
BURIAL = {"B": "b", "E": "e", "?": UNKNOWN}


def letters(text: Text, lines: str) -> str:
    """Residues and gaps, without blanks, numbering and comment lines. They start at text.line."""
    joined = lines.replace("\n", "")
    if not NOT_A_RESIDUE.search(joined) and not WORDS.match(joined):
        return joined
    kept = []
    for offset, line in enumerate(lines.split("\n")):
        if not line.lstrip().startswith(COMMENTS) and line.strip() != "//":
            words = line.replace("~", "-").split()
            kept.append("".join([word for word in words if not word.isdecimal()]))
            if WORDS.match(line) or NOT_A_RESIDUE.search(kept[-1]):
                text.line = (text.line or 1) + offset
                raise text.error(_why_not_residues(line, kept[-1]))
    return "".join(kept)


def _why_not_residues(line: str, residues: str) -> str:
    stray = NOT_A_RESIDUE.search(residues)
    if not stray:
        return f"expected one-letter residues, not {line.strip()[:30]!r}"
    hint = "; a header must start its own line" if ">" in line else ""
    return f"{stray[0]!r} is not a residue, in {line.strip()[:30]!r}{hint}"


def sequence_of(text: Text, name: str, lines: str) -> str:
    """Upper-case residues, without gaps and without a final stop."""
    sequence = lines.replace("\n", "")
    if not NOT_UPPER_CASE.search(sequence):
        return sequence
    written = letters(text, lines).upper()
    sequence = without_gaps(written)
    if len(sequence) < len(written):
        text.notice("gaps", f"removed the gaps from {name}")
    sequence = sequence.rstrip("*")
    if "*" in sequence:
        text.notice("stops", f"{name} has a stop (*) inside it, which is kept")
    return sequence


def without_gaps(row: str) -> str:
    return row.replace("-", "").replace(".", "")


def is_nucleotides(sequence: str) -> bool:
    """Long enough to tell, with all four bases, and 95% bases or N.

    >>> is_nucleotides("ATGGCC" * 4), is_nucleotides("GATTACA"), is_nucleotides("GAGAGT" * 9)
    (True, False, False)
    """
    if "L" in sequence or "E" in sequence or len(sequence) < SHORTEST_DNA:
        return False
    a, c, g, t, u, n = map(sequence.count, "ACGTUN")
    return min(a, c, g, t + u) > 0 and a + c + g + t + u + n >= 0.95 * len(sequence)


def states(text: Text, written: str, meanings: dict[str, str], length: int) -> str:
    """Translate one letter for each residue, in either case."""
    try:
        track = "".join([meanings[letter] for letter in written.upper()])
    except KeyError as error:
        known = "".join(meanings).replace(" ", "")
        raise text.error(f"the state {error.args[0]!r} is not one of {known}") from None
    if len(track) != length:
        raise text.error(f"{len(track)} states for {length} residues")
    return track


def burial_of_percentages(percentages: Sequence[float]) -> str:
    return "".join(["b" if value < BURIED_BELOW_PERCENT else "e" for value in percentages])


def structure(ss3: str = "", burial: str = "") -> Structure | None:
    """A missing half is unknown, and a structure of which nothing is known is none."""
    if not (ss3 + burial).strip(UNKNOWN):
        return None
    return Structure(ss3 or UNKNOWN * len(burial), burial or UNKNOWN * len(ss3))


@overload
def overlay(first: Structure, second: Structure | None) -> Structure: ...
@overload
def overlay(first: Structure | None, second: Structure | None) -> Structure | None: ...
def overlay(first: Structure | None, second: Structure | None) -> Structure | None:
    """The first, and the second wherever that is unknown."""
    if first is None or second is None:
        return first or second
    return Structure(
        *(
            "".join([y if x == UNKNOWN else x for x, y in zip(upper, lower)])
            for upper, lower in zip(first, second)
        )
    )
