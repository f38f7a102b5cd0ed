"""The alignment that ``spec.dp`` defines, found faster and in little memory."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from ..spec import dp
from ..spec.alignment import DELETION, PAIR, Alignment
from ..spec.matrices import Profile
from ..spec.rules import Rules
from .local import Striped, fits_lanes

Column = TypeVar("Column")
LaneColumn = tuple[list[int], list[int], int]
"""The two lists that a kernel advances by a column, and the word that it returns."""

KEEP_ALL_BELOW = 2_000_000  # words
WORTH_PACKING = 2500  # cells; below this the definition is done before the kernel is set up


class Checkpoints(Sequence[Column]):
    """The columns of a grid. Of a large one, about 3·√n are held, and the rest made again."""

    def __init__(
        self, first: Column, following: Callable[[int, Column], Column], count: int, height: int
    ) -> None:
        self.following, self.length = following, count
        self.stride = 1 if count * height < KEEP_ALL_BELOW else math.isqrt(count)
        self.kept = [first]
        self.blocks: dict[int, list[Column]] = {}

    def __len__(self) -> int:
        return self.length

    def __iter__(self) -> Iterator[Column]:
        """The one forward pass, which must come before any look-up."""
        column = self.kept[0]
        yield column
        for j in range(1, self.length):
            column = self.following(j, column)
            if j % self.stride == 0:
                self.kept.append(column)
            yield column

    def __getitem__(self, j: int) -> Column:  # type: ignore[override]
        if self.stride == 1:
            return self.kept[j]
        index, offset = divmod(j, self.stride)
        self.blocks.pop(index + 2, None)  # the walk only goes back
        block = self.blocks.setdefault(index, [self.kept[index]])
        while len(block) <= offset:
            block.append(self.following(index * self.stride + len(block), block[-1]))
        return block[offset]


def best_alignment(profile: Profile, b: Sequence[int], rules: Rules) -> Alignment:
    """Equal to ``spec.dp.optimal_alignment``, under any rules."""
    if len(profile[0]) * len(b) < WORTH_PACKING:
        return dp.optimal_alignment(profile, b, rules)
    if fits_lanes(rules):
        striped = Striped(profile, rules, set(b))
        return local_alignment(striped, b, striped.score(b))
    grid = dp.Grid(profile, b, rules)
    return grid.alignment(Checkpoints(grid.column(0, None), grid.column, grid.n + 1, grid.m))


def local_alignment(striped: Striped, b: Sequence[int], score: int) -> Alignment:
    """Trace back a local alignment whose score is known, through the kernel's own columns."""
    if score == 0:
        return Alignment(0, 0, 0, "")
    packed, profile, rules = striped.packed(score), striped.profile, striped.rules
    lanes, words = packed.lanes, packed.words

    def following(j: int, left: LaneColumn) -> LaneColumn:
        column, deletions = left[0][:], left[1][:]
        return column, deletions, packed.advance(iter(b[j - 1 : j]), column, deletions)

    columns = Checkpoints((*packed.first_column(), 0), following, len(b) + 1, words)
    just_below = (score - 1) * lanes.ONES
    b_end = next(j for j, column in enumerate(columns) if lanes.positive(column[2] - just_below))

    def best(i: int, j: int) -> int:
        return lanes.lane(columns[j][0][(i - 1) % words], (i - 1) // words) if i else 0

    def cell(state: str, i: int, j: int) -> int:
        """One of the definition's three scores, or 0 if that is negative."""
        if i == 0 or j == 0:
            return 0
        if state == PAIR:
            return max(0, best(i - 1, j - 1) + profile[b[j - 1]][i - 1])
        if state == DELETION:
            deletions = lanes.unguard(columns[j - 1][1][(i - 1) % words])
            return lanes.lane(deletions, (i - 1) // words)
        insertion, length = 0, 1  # the kernel keeps no F, so try each length that could win
        while length < i and insertion + rules.gap_cost(length) < score:
            insertion = max(insertion, best(i - length, j) - rules.gap_cost(length))
            length += 1
        return insertion

    a_end = next(i for i in range(1, words * lanes.COUNT + 1) if best(i, b_end) == score)
    return dp.trace_back(profile, b, rules, cell, score, a_end, b_end)
