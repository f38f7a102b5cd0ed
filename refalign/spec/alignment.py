"""An alignment, and the ways to describe one."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

PAIR, INSERTION, DELETION = "M", "I", "D"
"""The steps: a residue of each sequence (diagonal), of ``a`` alone (vertical), of ``b`` alone."""


class Alignment(NamedTuple):
    """A path that aligns ``a[a_start:a_end]`` with ``b[b_start:b_end]``.

    >>> found = Alignment(14, 0, 0, "MIMM", "MKWC", "MWC")
    >>> found.cigar, found.extended_cigar, found.rows, found.identity
    ('1M1I2M', '1=1I2=', ('MKWC', 'M-WC'), 0.75)
    """

    score: float
    """An integer, unless the scores or gap costs were fractions."""
    a_start: int
    b_start: int
    steps: str
    a: str = ""
    """The whole sequence. The aligner sees only scores, so its caller fills ``a`` and ``b`` in."""
    b: str = ""

    @property
    def a_end(self) -> int:
        return self.a_start + len(self.steps) - self.steps.count(DELETION)

    @property
    def b_end(self) -> int:
        return self.b_start + len(self.steps) - self.steps.count(INSERTION)

    def pairs(self) -> Iterator[tuple[int, int]]:
        """The positions in ``a`` and ``b`` that are aligned with each other."""
        i, j = self.a_start, self.b_start
        for step in self.steps:
            if step == PAIR:
                yield i, j
            i, j = i + (step != DELETION), j + (step != INSERTION)

    def lay_out(self, a_track: str, b_track: str, gap: str = "-") -> tuple[str, str]:
        """Put the alignment's gaps into any two strings that run along ``a`` and ``b``."""
        x, y = iter(a_track[self.a_start : self.a_end]), iter(b_track[self.b_start : self.b_end])
        return (
            "".join([gap if step == DELETION else next(x, "?") for step in self.steps]),
            "".join([gap if step == INSERTION else next(y, "?") for step in self.steps]),
        )

    @property
    def rows(self) -> tuple[str, str]:
        return self.lay_out(self.a, self.b)

    @property
    def extended_steps(self) -> str:
        """The steps, with ``=`` for a pair of equal letters and ``X`` for any other pair."""
        columns = zip(self.steps, *(row.upper() for row in self.rows))
        return "".join([s if s != PAIR else "=" if x == y != "?" else "X" for s, x, y in columns])

    @property
    def cigar(self) -> str:
        return _run_lengths(self.steps)

    @property
    def extended_cigar(self) -> str:
        return _run_lengths(self.extended_steps)

    @property
    def identity(self) -> float:
        """Equal pairs as a share of all columns, gaps included, as in BLAST. 0 if empty."""
        return self.extended_steps.count("=") / len(self.steps) if self.steps else 0.0


def _run_lengths(steps: Iterable[str]) -> str:
    return "".join(f"{len(list(run))}{step}" for step, run in itertools.groupby(steps))
