"""A hidden Markov model's match states as rows of a PSSM."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ..spec.alphabet import AMINO_ACIDS
from ..spec.pssm import LAMBDA, nearest
from .text import Text

ORDER = sorted(AMINO_ACIDS)
LEAST_ODDS = 1e-3


def probabilities(text: Text, words: Sequence[str], nats: float) -> dict[str, float]:
    """From negative logarithms in alphabetical order, in units of ``nats``. A ``*`` is zero."""
    costs = [math.inf if word == "*" else text.number(word) for word in words]
    if len(costs) == 20 and min(costs) >= 0:
        chances = [math.exp(-nats * cost) for cost in costs]
        total = math.fsum(chances)
        if abs(total - 1) < 0.1:
            return {a: chance / total for a, chance in zip(ORDER, chances)}
    raise text.error("expected 20 emissions that add up to 1; is the file truncated?")


def scores(odds: Sequence[float]) -> tuple[int, ...]:
    """Log odds against BLAST's background, in the units that BLOSUM62's gap costs suit."""
    return tuple([nearest(math.log(max(ratio, LEAST_ODDS)) / LAMBDA) for ratio in odds])
