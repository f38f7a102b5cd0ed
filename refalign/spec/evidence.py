"""From ``auto``'s sums over paths to a P-value.

Chance is measured on real domains of different folds, which resemble one another far more than
shuffled sequences do. A pair's P-value therefore needs no fit, and no other target bends it.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from .evd import Evd

SIZE_WEIGHT = 2.5
TAIL_SLOPE = 0.5
"""How fast ``ln P`` falls beyond the rarest level that could be measured."""

LEVELS = 0.5, 0.05, 1e-2, 1e-3, 1e-4
"""The P-values at which chance is measured. A rarer one would rest on a handful of pairs."""
RARE = 1e-3
LOG_RATES = [math.log(-math.log1p(-level)) for level in LEVELS]

USUAL_SPAN = 170
SPAN_WEIGHT = 1 / 80  # nats for each residue beyond that

KIN_WEIGHT = 0.85
KIN_REACH = 10.0
"""Kin raise the evidence by less than this."""
SELF_EVIDENT = 22.0
"""Evidence this far above the unremarkable needs no kin."""


def evidence(log_sum: float, size: int) -> float:
    """A pair's score less what its size, ``m × n``, would bring by chance."""
    return log_sum - SIZE_WEIGHT * math.log(size)


class Chance(NamedTuple):
    thresholds: Sequence[float]
    """The evidence that unrelated pairs pass at each of ``LEVELS``."""

    @property
    def unremarkable(self) -> float:
        return self.thresholds[LEVELS.index(0.05)]

    @property
    def remarkable(self) -> float:
        return self.thresholds[LEVELS.index(0.01)]

    @property
    def rare(self) -> float:
        return self.thresholds[LEVELS.index(RARE)]

    def without_bias(self, forwards: float, backwards: float) -> float:
        """Discount whatever is remarkable about the evidence for the query read backwards.

        Reversal spoils homology, but keeps composition, coiled coils and runs of one residue.
        Helices have a direction, so it keeps only part of their score: rare levels count twice.
        """
        discount = max(0, backwards - self.remarkable) + max(0, backwards - self.rare)
        return max(min(forwards, self.remarkable), forwards - discount)

    def without_span(self, found: float, span: int) -> float:
        """Discount an alignment that has room for more than a usual domain.

        Two long proteins of one class, such as α/β, gather a little evidence all along.

        >>> [round(Chance([0, 3, 6, 10, 15]).without_span(20, n), 1) for n in (99, 340, 999)]
        [20.0, 17.9, 9.6]
        """
        return max(min(found, self.remarkable), found - SPAN_WEIGHT * max(0, span - USUAL_SPAN))

    def with_kin(self, own: float, kin: Sequence[float]) -> float:
        """Move a template's evidence towards that for its close relatives in the library.

        A relative of one is a relative of all, whereas a chance likeness seldom extends to them.

        >>> chance = Chance([0, 3, 6, 10, 15])
        >>> [round(chance.with_kin(12, kin), 2) for kin in ([], [0], [20], [500])]
        [12.0, 8.18, 15.4, 16.25]
        """
        floor = self.unremarkable
        if own <= floor:
            return own
        capped = min(own, floor + SELF_EVIDENT)
        ceiling = min(own + KIN_REACH, floor + SELF_EVIDENT)
        shifts = [min(max(other, floor), ceiling) - capped for other in kin]
        return own + KIN_WEIGHT * math.fsum(shifts) / (1 + len(kin))

    def evd(self, found: float, size: int) -> Evd:
        """The extreme value distribution of ``log_sum`` that holds around this evidence.

        Between two thresholds, it is the one that is right at both.
        """
        k = max(0, sum(threshold <= found for threshold in self.thresholds) - 1)
        slope, at_threshold = self._slope(k), self.thresholds[k] - evidence(0, size)
        return Evd(slope, LOG_RATES[k] + slope * at_threshold - math.log(size))

    def _slope(self, k: int) -> float:
        if k + 1 == len(LEVELS):
            return TAIL_SLOPE
        return (LOG_RATES[k] - LOG_RATES[k + 1]) / (self.thresholds[k + 1] - self.thresholds[k])

    def log_p(self, found: float) -> float:
        """
        >>> round(math.exp(Chance([0, 3, 6, 10, 15]).log_p(10)), 9)
        0.001
        """
        return self.evd(found, 1).log_p(found, 1)

    def needed(self, log_p: float) -> float:
        """The evidence that has this ``ln P``."""
        if log_p >= 0:
            return -math.inf
        log_rate = math.log(-math.log1p(-math.exp(log_p))) if log_p > -40 else log_p
        k = max(0, sum(level >= log_rate for level in LOG_RATES) - 1)
        return self.thresholds[k] + (LOG_RATES[k] - log_rate) / self._slope(k)
