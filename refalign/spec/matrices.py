"""Substitution matrices, and the profiles that every scoring method reduces to."""

from __future__ import annotations

import functools
import os
from collections.abc import Sequence
from typing import NamedTuple

from .alphabet import encode
from .errors import InputError

BUILT_IN = ("BLOSUM45", "BLOSUM50", "BLOSUM62", "BLOSUM80", "BLOSUM90", "PAM30", "PAM70", "PAM250")

Profile = Sequence[Sequence[int]]
"""``profile[letter][i]`` scores the pairing of a letter of ``b`` with position ``i`` of ``a``."""


class Matrix(NamedTuple):
    """``scores[x][y] / scale`` pairs letter ``x`` of ``a`` with letter ``y`` of ``b``."""

    name: str
    alphabet: str
    scores: Sequence[Sequence[int]]
    scale: int = 1

    def encode(self, sequence: str) -> bytes:
        return encode(sequence, self.alphabet)

    def profile(self, a: str) -> Profile:
        """Write the matrix out along a sequence.

        >>> match_mismatch("AC", 2, -3).profile("AAC")
        [[2, 2, -3], [-3, -3, 2]]
        """
        rows = [self.scores[x] for x in self.encode(a)]
        return [[row[y] for row in rows] for y in range(len(self.alphabet))]


def match_mismatch(alphabet: str, match: float, mismatch: float) -> Matrix:
    """One score for equal letters and one for all others, as is usual for DNA."""
    scores = [[match if x == y else mismatch for y in alphabet] for x in alphabet]
    return make_matrix(alphabet, scores, f"{match}/{mismatch}")


def make_matrix(alphabet: str, scores: Sequence[Sequence[float]], name: str = "custom") -> Matrix:
    """Check a square table, and scale any fractions in it to integers."""
    size = len(alphabet)
    if not 0 < size <= 256 or len(set(alphabet)) < size:
        raise InputError("a matrix needs from 1 to 256 different letters", name)
    if len(scores) != size or any(len(row) != size for row in scores):
        raise InputError(f"a matrix of {size} letters needs {size} rows of {size} scores", name)
    flat, scale = to_integers([score for row in scores for score in row])
    rows = tuple(tuple(flat[start : start + size]) for start in range(0, len(flat), size))
    return Matrix(name, alphabet, rows, scale)


def to_integers(numbers: Sequence[float]) -> tuple[list[int], int]:
    """Put numbers over their least common denominator. A float is read as it prints.

    >>> to_integers([1.1, 0.25, 3])
    ([22, 5, 60], 20)
    """
    if all(number % 1 == 0 for number in numbers):
        return [int(number) for number in numbers], 1
    from fractions import Fraction  # slow to import, and seldom needed
    from math import lcm

    try:
        exact = [Fraction(str(number)) for number in numbers]
    except ValueError:
        raise InputError("scores and gap costs must be finite numbers") from None
    scale = lcm(*(number.denominator for number in exact))
    return [int(number * scale) for number in exact], scale


def parse_matrix(text: str, name: str) -> Matrix:
    """Read NCBI's layout: a line of column letters, then a letter and its scores on each line."""
    alphabet = ""
    rows: dict[str, list[float]] = {}
    for number, line in enumerate(text.upper().splitlines(), 1):
        fields = line.partition("#")[0].split()
        if fields and not alphabet:
            alphabet = "".join(fields)
            if len(alphabet) != len(fields):
                raise InputError("a matrix starts with a line of single letters", name, number)
        elif fields:
            letter, *scores = fields
            if letter not in set(alphabet) - set(rows) or len(scores) != len(alphabet):
                cause = f"expected a new letter of {alphabet} and {len(alphabet)} scores"
                raise InputError(cause, name, number)
            try:
                rows[letter] = [float(s) if "." in s else int(s) for s in scores]
            except ValueError:
                raise InputError("a score is not a number", name, number) from None
    return make_matrix(alphabet, [rows[letter] for letter in alphabet if letter in rows], name)


@functools.cache
def load_matrix(name: str) -> Matrix:
    """One of the ``BUILT_IN`` matrices.

    >>> load_matrix("BLOSUM62").profile("WA")[0]
    [-3, 4]
    """
    if name.upper() not in BUILT_IN:
        raise InputError(f"no matrix is called {name!r}; choose from {', '.join(BUILT_IN)}")
    path = os.path.join(os.path.dirname(__file__), "tables", f"{name.upper()}.txt")
    with open(path, encoding="ascii") as file:
        return parse_matrix(file.read(), name.upper())
