"""``spec.letters`` by packed products."""

from __future__ import annotations

import functools
from collections.abc import Sequence

from ..spec.letters import HIGHEST, LOWEST, coarse
from ..spec.paths import OPEN, UNIT
from .paths import LARGEST_SCORE, LARGEST_VALUE, factors, pair_scorer
from .products import Multiplier
from .profiles import LazyProfile


class Speller:
    def __init__(self, choosers: Sequence[Sequence[int]]) -> None:
        bound = LARGEST_VALUE * max(sum(map(abs, chooser)) for chooser in choosers)
        self.multiplier = Multiplier(list(map(list, zip(*choosers))), bound)

    def nearest_letter(self, position: list[int]) -> int:
        values = self.multiplier.times([*position[:OPEN], UNIT])
        best = values[0]
        for value in values:  # under PyPy, several times faster than max(values)
            best = max(best, value)
        return values.index(best)


@functools.cache
def _coarse_table() -> list[int]:
    return [coarse(score) for score in range(-LARGEST_SCORE, LARGEST_SCORE + 1)]


class LetterProfile(LazyProfile):
    def __init__(self, positions: Sequence[list[int]], letters: Sequence[list[int]]) -> None:
        super().__init__(len(letters), len(positions), (LOWEST, HIGHEST))
        self.scorer, self.letters = pair_scorer(positions), letters

    def write_row(self, letter: int) -> list[int]:
        table = _coarse_table()
        return [table[x + LARGEST_SCORE] for x in self.scorer.times(factors(self.letters[letter]))]
