"""What a port says of itself when it is asked to ``describe``."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..spec.errors import InputError
from .bugs import BUG_CLASSES
from .cases import Answer, Case, sequences
from .judge import checked_level


class Limits(NamedTuple):
    """The defaults suit any plain implementation in 32-bit integers."""

    level: str = "optimal"
    alphabet: str = ""
    """The letters that sequences may hold. If empty, those of each request's matrix."""
    min_score: int = -500_000
    max_score: int = 500_000
    max_length: int = 40_000
    fractions: bool = False
    without: Sequence[str] = ()
    """Bug classes whose cases the port does not claim, such as ``open-below-extend``."""

    def excuse(self, case: Case) -> str | None:
        """Why the case is not for this port, if it is not."""
        texts, (lowest, highest) = sequences(case.request), case.score_range
        if self.level == "score" and case.request["op"] == "align":
            return "level score"
        if self.alphabet and not set("".join(texts)) <= set(self.alphabet):
            return f"letters outside {self.alphabet}"
        if max(map(len, texts), default=0) > self.max_length:
            return f"longer than {self.max_length}"
        if lowest < self.min_score or highest > self.max_score:
            return f"scores outside {self.min_score} to {self.max_score}"
        if "fractions" in case.flags and not self.fractions:
            return "fractions"
        return next((bug for bug in self.without if bug in case.flags), None)


def read_limits(answer: Answer) -> Limits:
    """The limits in an answer to ``describe``. A misspelt one is refused, not ignored."""
    declared: Any = answer.get("limits", {})
    source = "the port's limits"
    if not isinstance(declared, dict):
        raise InputError("they must be a JSON object", source)
    for key, value in declared.items():
        if key not in Limits._fields:
            raise InputError(f"{key!r} is not one of {', '.join(Limits._fields)}", source)
        kind = list if key == "without" else type(Limits._field_defaults[key])
        if type(value) is not kind:
            raise InputError(f"{key!r} must be of type {kind.__name__}", source)
    limits = Limits(**declared)
    checked_level(limits.level)
    for bug in limits.without:
        if str(bug) not in BUG_CLASSES:
            raise InputError(f"{bug!r} is not one of {', '.join(BUG_CLASSES)}", source)
    return limits
