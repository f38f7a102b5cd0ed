"""What makes a pair similar: its SD score, its E-value, or either."""

from __future__ import annotations

from typing import NamedTuple

from ..spec.sd import PAPER_THRESHOLD, SdScore

CRITERIA = ("either", "sd", "evalue", "none")

AUDIT_EVALUE = 0.01
CULL_EVALUE = 0.1  # what is kept is a smaller set, and should still pass an audit

# The share of unrelated pairs that reach SD 5, and how it falls with each further SD.
CHANCE_AT_FIVE, CHANCE_FACTOR = 1e-4, 10


class Criterion(NamedTuple):
    name: str
    """One of ``CRITERIA``. Under each, ``none`` included, identical sequences are similar."""
    min_sd: float
    evalue: float
    """The number of pairs that may pass by chance in the whole comparison."""
    seed: int

    @property
    def by_sd(self) -> bool:
        return self.name in ("either", "sd")

    @property
    def by_evalue(self) -> bool:
        return self.name in ("either", "evalue")

    def by_chance(self, pairs: int) -> float:
        """How many of this many unrelated pairs are expected to count as similar."""
        share = min(1.0, CHANCE_AT_FIVE * CHANCE_FACTOR ** min(9, PAPER_THRESHOLD - self.min_sd))
        return self.by_sd * share * pairs + self.by_evalue * min(self.evalue, pairs)


class Evidence(NamedTuple):
    """Why a pair is similar. Only the first reason that holds is looked into."""

    reason: str
    """``identical``, ``evalue`` or ``sd``."""
    log_evalue: float | None = None
    sd: SdScore | None = None
