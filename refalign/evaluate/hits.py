"""The hits of any search program."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..spec.alignment import DELETION, INSERTION, PAIR, Alignment


class Hit(NamedTuple):
    """Hits rank by E-value, and by falling score where that is equal or missing."""

    query: str
    target: str
    evalue: float | None = None
    score: float = 0.0
    alignment: Alignment | None = None
    """Of the query, ``a``, with the target, ``b``."""

    @property
    def rank_key(self) -> tuple[float, float]:
        return self.evalue or 0.0, -self.score


def steps_of_cigar(cigar: str) -> str:
    """
    >>> steps_of_cigar("2=1X1I2M")
    'MMMIMM'
    """
    if not re.fullmatch(r"(\d{1,6}[MID=X])*", cigar):
        raise ValueError(f"{cigar[:40]!r} is not a CIGAR string of M, I, D, = and X")
    runs = re.findall(r"(\d+)(\D)", re.sub("[=X]", PAIR, cigar))
    return "".join([step * int(length) for length, step in runs])


def steps_of_rows(query_row: str, target_row: str) -> str:
    """
    >>> steps_of_rows("MKW-C", "M-WAC")
    'MIMDM'
    """
    if len(query_row) != len(target_row):
        raise ValueError("the two aligned sequences differ in length")
    columns = zip(query_row, target_row)
    return "".join([DELETION if x == "-" else INSERTION if y == "-" else PAIR for x, y in columns])
