"""Optimal alignment with affine gaps, by dynamic programming (Gotoh 1982).

Each cell holds three scores: the best of the paths that arrive by a pair (M), by an insertion (I)
and by a deletion (D).

    M(i, j) = max(M, I, D) + score(i, j)                  from cell (i − 1, j − 1)
    I(i, j) = max(M − open, I − extend, D − open)         from cell (i − 1, j)
    D(i, j) = max(M − open, I − open, D − extend)         from cell (i, j − 1)

A path that has just started counts as having arrived by a pair, so M is at least 0 wherever the
rules let one start.

Ties. The alignment ends in the best cell that comes first in ``b``, then first in ``a``. Traced
back from there, it stops as soon as it may, and otherwise prefers to have arrived by a pair, then
by an insertion, then by a deletion.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from .alignment import DELETION, INSERTION, PAIR, Alignment
from .matrices import Profile
from .rules import Rules

STATES = (PAIR, INSERTION, DELETION)


class Column(NamedTuple):
    """The three scores of every cell ``(i, j)`` for one ``j``, in the order of ``STATES``."""

    pair: list[int]
    insertion: list[int]
    deletion: list[int]


class Grid:
    """The recurrence for a profile of ``a`` (rows) against the letters of ``b`` (columns)."""

    def __init__(self, profile: Profile, b: Sequence[int], rules: Rules) -> None:
        self.profile, self.b, self.rules = profile, b, rules
        self.m, self.n = len(profile[0]), len(b)
        # An integer that serves as minus infinity: no path can climb from it to a real score.
        sizes = [abs(score) for letter in set(b) for score in profile[letter]]
        largest_step = max([1, rules.gap_open, rules.gap_extend, *sizes])
        self.impossible = -4 * largest_step * (self.m + self.n + 1)

    def column(self, j: int, left: Column | None) -> Column:
        """Column ``j``, given the one before it, if there is one."""
        gap_open, gap_extend = self.rules.gap_open, self.rules.gap_extend
        pair = [self.impossible] * (self.m + 1)
        insertion, deletion = pair.copy(), pair.copy()
        if left is not None:
            left_pair, left_insertion, left_deletion = left
            scores = self.profile[self.b[j - 1]]
            for i in range(self.m):
                pair[i + 1] = max(left_pair[i], left_insertion[i], left_deletion[i]) + scores[i]
            for i in range(self.m + 1):
                opened = max(left_pair[i], left_insertion[i]) - gap_open
                deletion[i] = max(opened, left_deletion[i] - gap_extend)
        for i in self.rules.starts(j, self.m):
            pair[i] = max(pair[i], 0)
        for i in range(self.m):
            opened = max(pair[i], deletion[i]) - gap_open
            insertion[i + 1] = max(opened, insertion[i] - gap_extend)
        return Column(pair, insertion, deletion)

    def columns(self) -> Iterator[Column]:
        column = None
        for j in range(self.n + 1):
            column = self.column(j, column)
            yield column

    def best_end(self, columns: Iterable[Column]) -> tuple[int, int, int]:
        """The optimal score, and the cell ``i, j`` in which the alignment ends."""
        best, end = self.impossible, (0, 0)
        for j, (pair, insertion, deletion) in enumerate(columns):
            for i in self.rules.ends(j, self.m, self.n):
                score = max(pair[i], insertion[i], deletion[i])
                if score > best:
                    best, end = score, (i, j)
        return (best, *end)

    def alignment(self, columns: Sequence[Column]) -> Alignment:
        """The best alignment, given all the columns."""

        def cell(state: str, i: int, j: int) -> int:
            return columns[j][STATES.index(state)][i]

        return trace_back(self.profile, self.b, self.rules, cell, *self.best_end(columns))


def optimal_score(profile: Profile, b: Sequence[int], rules: Rules) -> int:
    """The best score of any alignment. It needs only one column at a time."""
    grid = Grid(profile, b, rules)
    return grid.best_end(grid.columns())[0]


def optimal_alignment(profile: Profile, b: Sequence[int], rules: Rules) -> Alignment:
    """The best alignment, by the tie rule above."""
    grid = Grid(profile, b, rules)
    return grid.alignment(list(grid.columns()))


def trace_back(
    profile: Profile,
    b: Sequence[int],
    rules: Rules,
    cell: Callable[[str, int, int], int],
    score: int,
    i: int,
    j: int,
) -> Alignment:
    """Walk back from the end cell. ``cell(state, i, j)`` looks up one of the three scores."""
    remaining = score
    steps: list[str] = []
    while True:
        later = steps[-1] if steps else PAIR
        for state in STATES:
            # The gap step just undone was an extension only if this state is the same gap.
            cost = 0 if later == PAIR else rules.gap_extend if later == state else rules.gap_open
            if cell(state, i, j) - cost == remaining:
                remaining += cost
                break
        if state == PAIR:
            if remaining == 0 and i in rules.starts(j, len(profile[0])):
                return Alignment(score, i, j, "".join(reversed(steps)))
            remaining -= profile[b[j - 1]][i - 1]
        steps.append(state)
        i, j = i - (state != DELETION), j - (state != INSERTION)
