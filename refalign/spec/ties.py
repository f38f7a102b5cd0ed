"""Counting and listing the alignments that share the optimal score.

Two alignments are distinct if they differ in their start cell or in any step. So ``ID`` and ``DI``
are two, and so are a local alignment and the same with a further pair that scores 0. The
alignment without any step counts once, in however many cells it could lie.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from .alignment import DELETION, INSERTION, PAIR, Alignment
from .dp import STATES, Grid
from .matrices import Profile
from .rules import Rules

Node = tuple[str, int, int]
"""The step by which a path arrives, and the cell ``i, j`` in which it does."""


class Ties:
    """The optimal paths, as a graph that leads back from their ends to their starts.

    >>> ties = Ties([[4, 4, 4, 4]], [0, 0], Rules(mode="global"))
    >>> ties.count(), [path.cigar for path in ties]
    (3, ['2I2M', '1M2I1M', '2M2I'])
    """

    def __init__(self, profile: Profile, b: Sequence[int], rules: Rules) -> None:
        self.grid = grid = Grid(profile, b, rules)
        self.columns = list(grid.columns())
        self.score = grid.best_end(self.columns)[0]
        cells = [(i, j) for j in range(grid.n + 1) for i in rules.ends(j, grid.m, grid.n)]
        nodes = [(state, i, j) for i, j in cells for state in STATES]
        self.ends = [node for node in nodes if self.value(*node) == self.score]

    def value(self, state: str, i: int, j: int) -> int:
        return self.columns[j][STATES.index(state)][i]

    def is_start(self, state: str, i: int, j: int) -> bool:
        allowed = state == PAIR and i in self.grid.rules.starts(j, self.grid.m)
        return allowed and self.value(state, i, j) == 0

    def sources(self, state: str, i: int, j: int) -> Iterator[Node]:
        """The nodes from which one step earns this node's value."""
        grid, rules, value = self.grid, self.grid.rules, self.value(state, i, j)
        i, j = i - (state != DELETION), j - (state != INSERTION)
        for before in STATES if min(i, j) >= 0 else ():
            cost = rules.gap_extend if before == state else rules.gap_open
            gain = grid.profile[grid.b[j]][i] if state == PAIR else -cost
            if self.value(before, i, j) + gain == value:
                yield before, i, j

    def count(self) -> int:
        """How many there are, without listing them. A step back lowers ``i + j``."""
        ways: list[Counter[Node]] = [Counter() for _ in range(self.grid.m + self.grid.n + 1)]
        for node in self.ends:
            ways[node[1] + node[2]][node] = 1
        total = 0
        for diagonal in reversed(ways):
            for node, paths in diagonal.items():
                total += paths * self.is_start(*node)
                for source in self.sources(*node):
                    ways[source[1] + source[2]][source] += paths
        empty = sum(self.is_start(*node) for node in self.ends)
        return total - max(0, empty - 1)

    def __iter__(self) -> Iterator[Alignment]:
        """Each in turn, starting with the one that the tie rule chooses."""
        stack = [(node, "") for node in reversed(self.ends)]
        empty_listed = False
        while stack:
            node, steps = stack.pop()
            if self.is_start(*node) and (steps or not empty_listed):
                empty_listed = empty_listed or not steps
                yield Alignment(self.score, node[1], node[2], steps)
            stack += [(source, node[0] + steps) for source in self.sources(*node)][::-1]
