"""The quick form of ``auto``'s score, which picks the targets that are worth a sum over paths.

AGAPE's templates have 120 letters, each a residue in a state. Here they have 256, each a typical
learned position, and a query is a profile over them for plain local alignment.
"""

from __future__ import annotations

from collections.abc import Sequence

from .matrices import Profile
from .paths import OPEN, UNIT, Position, pair_score
from .rules import Rules

SCALE = 3
"""Scores are in thirds of a nat."""
RULES = Rules(9, 2)
LOWEST, HIGHEST = -30, 20

BONUS = 180
"""0.7 nats a pair, because the best path stands in for its many neighbours."""


def nearest_letter(position: Position, choosers: Sequence[Sequence[int]]) -> int:
    """Each letter has a linear function, and the highest wins."""
    terms = [*position[:OPEN], UNIT]
    values = [sum(x * y for x, y in zip(terms, chooser)) for chooser in choosers]
    return values.index(max(values))


def coarse(score: int) -> int:
    """A pair's score in whole thirds.

    >>> coarse(0), coarse(-UNIT**2), coarse(10**6)
    (2, -1, 20)
    """
    return min(max((SCALE * (score + BONUS) + UNIT**2 // 2) // UNIT**2, LOWEST), HIGHEST)


def letter_profile(positions: Sequence[Position], letters: Sequence[Position]) -> Profile:
    return [[coarse(pair_score(x, letter)) for x in positions] for letter in letters]
