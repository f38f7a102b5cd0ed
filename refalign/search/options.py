"""The settings of a search or a build."""

from __future__ import annotations

from typing import NamedTuple

from ..spec.matrices import Matrix

METHODS = ("auto", "sw", "pssm-sw", "topits", "p2p", "p2o", "o2o")
COMBINATIONS = ("brown", "fisher", "best", "forward")


class Options(NamedTuple):
    method: str | None = None
    """One of ``METHODS``. Default: the library's, ``sw`` if a cost is set, or else ``auto``."""
    evalue: float = 10.0
    """Report the hits up to this E-value."""
    max_hits: int | None = None
    """At most this many alignments a query, shared fairly among its domains."""
    iterations: int | None = None
    """Rounds at most, the last included. Each earlier one enriches the query with its hits."""
    combine: str = "brown"
    """How to join the two directions of a library search; one of ``COMBINATIONS``."""
    seed: int = 0
    matrix: str | Matrix | None = None
    """With the gap costs, for ``sw`` alone: the other methods have fixed parameters."""
    gap_open: float | None = None
    gap_extend: float | None = None

    def scoring(self) -> dict[str, str | Matrix | float]:
        """The matrix and gap costs that were set."""
        given = {"matrix": self.matrix, "gap_open": self.gap_open, "gap_extend": self.gap_extend}
        return {name: value for name, value in given.items() if value is not None}
