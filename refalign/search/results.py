"""What a search returns."""

from __future__ import annotations

import collections
import math
from collections.abc import Sequence
from typing import NamedTuple

from ..spec.alignment import Alignment
from ..spec.evd import Evd
from .entry import Entry


class Direction(NamedTuple):
    """One direction's evidence: ``log_p`` is ``evd.log_p(score, m × n)``."""

    score: float
    evd: Evd
    log_p: float


class Hit(NamedTuple):
    """One alignment of the query (``a``) with a target (``b``). A target may have several."""

    target: Entry
    alignment: Alignment
    log_evalue: float
    """The natural logarithm of the number of hits this good that chance gives in this search."""
    bit_score: float
    """As in BLAST, ``E = query length × all the targets' residues × 2^−bits``."""
    forward: Direction
    backward: Direction | None = None
    ranking_score: float | None = None
    """What orders the hits, if the E-value does not: TOPITS' z-score, or ``−log10 F_2``."""

    @property
    def evalue(self) -> float:
        """0.0 if below the smallest float."""
        return math.exp(self.log_evalue)


class Histogram(NamedTuple):
    """The chance scores and their fit. Bin ``k`` starts at ``start + k × width``."""

    start: float
    width: float
    observed: list[int]
    expected: list[float]


class Result(NamedTuple):
    query: Entry
    hits: list[Hit]
    """Best first."""
    method: str
    target_count: int
    evd: Evd
    histogram: Histogram
    combination: str = "forward"
    correlation: float | None = None
    """Between the two directions' ``ln P``, over unrelated pairs."""
    ranked_by: str | None = None
    """The name of the hits' ``ranking_score``, if they have one."""


def bit_score(log_evalue: float, query_length: int, target_residues: int) -> float:
    return (math.log(query_length * target_residues) - log_evalue) / math.log(2)


def histogram(scores: Sequence[int], sizes: Sequence[int], evd: Evd, scale: int) -> Histogram:
    """About 40 bins, up to where the fit expects nothing. The last takes every higher score."""
    ordered = sorted(sizes)
    typical = [ordered[(2 * k + 1) * len(ordered) // 64] for k in range(32)]
    start = min(scores)
    end = (evd.log_k + math.log(typical[-1] * len(scores)) + 5) / evd.lambda_ if evd.lambda_ else 0
    width = max(1, math.ceil((end - start) / 40))
    last = max(0, math.ceil((end - start) / width))
    counts = collections.Counter([min(last, (score - start) // width) for score in scores])
    # The fit takes a whole score for the middle of its step.
    edges = [start + k * width - 0.5 for k in range(last + 1)]
    above = [math.fsum([math.exp(evd.log_p(edge, size)) for size in typical]) for edge in edges]
    expected = [(x - y) * len(scores) / len(typical) for x, y in zip(above, [*above[1:], 0])]
    return Histogram(start / scale, width / scale, [counts[k] for k in range(last + 1)], expected)
