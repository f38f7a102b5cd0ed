"""``spec.letters`` by packed products."""

from __future__ import annotations

import functools
from collections.abc import Sequence

from ..spec.letters import HIGHEST, LOWEST, coarse
from ..spec.paths import UNIT
from .paths import LARGEST_SCORE, LARGEST_VALUE, pair_scorer, table_offset
from .products import Multiplier
from .profiles import LazyProfile


class Speller:
    def __init__(self, choosers: Sequence[Sequence[int]]) -> None:
        bound = LARGEST_VALUE * max(sum(map(abs, chooser)) for chooser in choosers)
        *rows, constants = map(list, zip(*choosers))
        self.multiplier = Multiplier(rows, bound, [UNIT * x for x in constants])

    def nearest_letter(self, position: list[int]) -> int:
        values = self.multiplier.times(position)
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
        table, offset = _coarse_table(), table_offset(self.letters[letter])
        return [table[x + offset] for x in self.scorer.times(self.letters[letter])]
