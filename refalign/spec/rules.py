"""What an alignment may do, and what its gaps cost.

An alignment is a path through a grid. Cell ``(i, j)`` lies after ``i`` residues of ``a`` and ``j``
of ``b``. The modes differ only in the cells where a path may start and end.
"""

from __future__ import annotations

from typing import NamedTuple

ENDS = ("a-start", "a-end", "b-start", "b-end")


class Rules(NamedTuple):
    """Gap costs are integers, zero or more. Residues at a free end may stay unaligned for free."""

    gap_open: int = 11
    gap_extend: int = 1
    mode: str = "local"
    free_ends: frozenset[str] = frozenset()

    def gap_cost(self, length: int) -> int:
        """A gap is a maximal run in one sequence; its first residue pays for the opening."""
        return self.gap_open + (length - 1) * self.gap_extend

    def starts(self, j: int, m: int) -> range:
        """The rows of column ``j`` in which a path may start, where ``a`` has length ``m``."""
        if self.mode == "local" or (j == 0 and "a-start" in self.free_ends):
            return range(m + 1)
        return range(1 if j == 0 or "b-start" in self.free_ends else 0)

    def ends(self, j: int, m: int, n: int) -> range:
        """The rows of column ``j`` in which a path may end, where ``b`` has length ``n``."""
        if self.mode == "local" or (j == n and "a-end" in self.free_ends):
            return range(m + 1)
        return range(m, m + 1 if j == n or "b-end" in self.free_ends else m)
