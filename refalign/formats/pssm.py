"""PSI-BLAST's ASCII PSSM, in the layouts of blastpgp and of BLAST+."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from typing import TextIO

from ..spec.alphabet import AMINO_ACIDS, BACKGROUND
from ..spec.protein import Protein
from ..spec.pssm import LAMBDA, Column, pseudocounts
from .text import Text

TITLE = (
    "Last position-specific scoring matrix computed, weighted observed percentages rounded down,"
    " information per position, and relative weight of gapless real matches to pseudocounts"
)
# BLOSUM62's values, to whose λ the scores are scaled.
FOOTER = """
                      K         Lambda
Standard Ungapped    0.1340     0.3176
Standard Gapped      0.0410     0.2670
PSI Ungapped         0.1340     0.3176
PSI Gapped           0.0410     0.2670
"""
# Three characters hold a score in the old layout, so -10 touches its neighbour.
WORD = re.compile(r'-?[^\s,;"-]+')
LARGEST_SCORE = 100
IMPOSSIBLE = -32767
"""What PSI-BLAST writes, or less, for a residue that has no score."""


def read(text: Text) -> Iterator[Protein]:
    order: list[int] = []
    residues: list[str] = []
    scores: list[tuple[int, ...]] = []
    width, footer_due = 0, False
    for written in text.lines():
        words = WORD.findall(written.upper())
        if not words or words[0].startswith("#"):
            continue
        if words[0].isalpha() and sorted(words[:20]) == sorted(AMINO_ACIDS):
            if scores:
                yield Protein(text.stem, "".join(residues), pssm=scores)
            order, residues, scores = [words.index(a) for a in AMINO_ACIDS], [], []
            width = 40 if len(words) >= 40 else 20
        elif words[0].isdecimal() and order:
            if words[0] != str(len(scores) + 1):
                raise text.error(f"expected position {len(scores) + 1}, not {words[0]}")
            if len(words) < 2 + width or not re.fullmatch("[A-Z*]", words[1]):
                cause = f"expected a position, a residue and {width} numbers"
                raise text.error(f"{cause}; is the file truncated?")
            residues.append(words[1])
            scores.append(tuple([_score(text, words[2 + index]) for index in order]))
        elif words[0] in ("LAST", "K", "STANDARD", "PSI"):
            footer_due = words[0] == "LAST"
        elif scores and footer_due:
            raise text.error(f"expected position {len(scores) + 1}, not {words[0][:20]!r}")
        else:
            text.notice("text", f"ignored the line {written.strip()[:20]!r}")
    if footer_due or not scores:
        raise text.truncated("the table of K and Lambda" if scores else "any scores")
    length = len("".join(residues).rstrip("*"))
    yield Protein(text.stem, "".join(residues[:length]), pssm=scores[:length])


def _score(text: Text, word: str) -> int:
    value = int(word) if len(word) < 3 and word.removeprefix("-").isdecimal() else text.number(word)
    if value <= IMPOSSIBLE:
        return -LARGEST_SCORE
    if value != int(value) or abs(value) > LARGEST_SCORE:
        raise text.error(
            f"{word} is not a score in half bits, a whole number up to {LARGEST_SCORE}"
        )
    return int(value)


def write(protein: Protein, file: TextIO, columns: Sequence[Column | None] = ()) -> None:
    """The layout of BLAST+. Percentages and weights are zero without the alignment's columns."""
    file.write(f"\n{TITLE}\n{' ' * 9}{''.join(f'{a:>4}' for a in AMINO_ACIDS * 2)}\n")
    for i, (residue, scores) in enumerate(zip(protein.sequence, protein.pssm or ())):
        column = columns[i] if columns else None
        shares = column.frequencies if column else {}
        alpha, beta = pseudocounts(column) if column else (0, 1)
        file.write(
            f"{i + 1:5} {residue}  {''.join(f'{score:4}' for score in scores)} "
            f"{''.join(f'{int(100 * shares.get(a, 0) + 0.5):4}' for a in AMINO_ACIDS)}"
            f"  {_bits(scores):4.2f} {alpha / beta:4.2f}\n"
        )
    file.write(FOOTER)


def _bits(scores: Sequence[int]) -> float:
    """The relative entropy of the frequencies that the scores imply."""
    weights = [p * math.exp(LAMBDA * score) for p, score in zip(BACKGROUND, scores)]
    total = math.fsum(weights)
    return math.fsum(w / total * math.log2(w / total / p) for w, p in zip(weights, BACKGROUND))
