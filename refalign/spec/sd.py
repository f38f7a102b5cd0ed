"""The SD score (Cuff & Barton 1999): how far a score lies above those of shuffled sequences.

    SD = (V − mean) / σ

The paper's convention, as far as it can be inferred, is ``shifted(BLOSUM62)`` with ``PAPER_RULES``.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from .alignment import Alignment
from .dp import optimal_score
from .matrices import Matrix
from .rules import ENDS, Rules
from .shuffle import Generator

PAPER_RULES = Rules(gap_open=10, gap_extend=0, mode="global", free_ends=frozenset(ENDS))
PAPER_SHUFFLES = 100
PAPER_THRESHOLD = 5.0


class SdScore(NamedTuple):
    score: float
    """V, the optimal score of the two sequences as they are."""
    mean: float
    sigma: float
    """The sample standard deviation of the shuffled scores, with n − 1 below the line."""
    sd: float
    error: float
    """The standard error of ``sd``, if the shuffled scores were normally distributed."""
    shuffles: int


def shifted(matrix: Matrix, shift: int | None = None) -> Matrix:
    """Add a constant to ``matrix.scores``: by default, the one that makes the lowest 0."""
    if shift is None:
        shift = -min(map(min, matrix.scores))
    return matrix._replace(scores=tuple(tuple(s + shift for s in row) for row in matrix.scores))


def shuffle(sequence: str, k: int, seed: int) -> str:
    """Shuffle number ``k`` of an upper-case sequence. It does not depend on the partner.

    >>> shuffle("ACDEFGHIKL", 1, seed=0)
    'DKEHGAFLIC'
    """
    return "".join(Generator(seed, k, sequence).shuffled(sequence))


def shuffled_pair(a: str, b: str, k: int, seed: int) -> tuple[str, str]:
    """Pair number ``k``, counted from 1. Equal sequences must not be shuffled alike."""
    return shuffle(a, k, seed), shuffle(b, -k if a == b else k, seed)


def summarise(score: int, shuffled: Sequence[int]) -> SdScore:
    """Compare a score with two or more shuffled scores.

    If these are all equal, σ is 0, and SD is taken over the least σ that integers can have
    otherwise, 1/√n. So SD is always finite, and is 0 for two homopolymers.

    >>> summarise(20, [8, 10, 12])[:4], summarise(7, [7, 7]).sd
    ((20, 10.0, 2.0, 5.0), 0.0)
    """
    n, total = len(shuffled), sum(shuffled)
    sigma = math.sqrt((n * sum([x * x for x in shuffled]) - total * total) / (n * (n - 1)))
    sd = (score - total / n) / (sigma or math.sqrt(1 / n))
    return SdScore(score, total / n, sigma, sd, math.sqrt(1 / n + sd * sd / (2 * (n - 1))), n)


def sd_score(a: str, b: str, matrix: Matrix, rules: Rules, shuffles: int, seed: int) -> SdScore:
    def score(x: str, y: str) -> int:
        return optimal_score(matrix.profile(x), matrix.encode(y), rules)

    pairs = (shuffled_pair(a, b, k, seed) for k in range(1, shuffles + 1))
    return summarise(score(a, b), [score(x, y) for x, y in pairs])


def percentage_identity(alignment: Alignment) -> tuple[float, float]:
    """Equal pairs as a percentage of aligned pairs, and its excess over the HSSP threshold."""
    steps = alignment.extended_steps
    equal, length = steps.count("="), steps.count("=") + steps.count("X")
    identity = 100 * equal / length if length else 0.0
    return identity, identity - hssp_threshold(length)


def hssp_threshold(length: int) -> float:
    """The percentage identity above which this many pairs imply a common structure.

    Sander & Schneider (1991). Their curve starts at 10 pairs; no identity is enough for fewer.

    >>> round(hssp_threshold(10), 1), round(hssp_threshold(300), 1)
    (79.5, 24.7)
    """
    return 100.0 if length < 10 else 290.15 * math.pow(min(length, 80), -0.562)
