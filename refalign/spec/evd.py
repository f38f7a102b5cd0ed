"""The extreme value distribution of chance scores (Przybylski & Rost 2004, equation 2).

    P(S ≥ x) = 1 − exp(−K·m·n·e^(−λx))

``m·n``, the product of the two lengths, is called the pair's size here.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

EULER = 0.5772156649015329
TOLERATED = 1  # nat: relatives are somewhat alike in composition too


class Evd(NamedTuple):
    lambda_: float
    log_k: float

    def log_p(self, score: float, size: float) -> float:
        """``ln P(S ≥ score)``, accurate however close P is to 0 or to 1.

        >>> Evd(0.25, math.log(0.05)).log_p(8000, 20)
        -2000.0
        """
        log_expected = self.log_k + math.log(size) - self.lambda_ * score
        if log_expected < -40:  # 1 − exp(−y) is y to the last bit, and y itself may underflow
            return log_expected
        expected = math.exp(min(log_expected, 700))
        if expected > 1:
            return math.log1p(-math.exp(-expected))
        return math.log(-math.expm1(-expected))


def fit_evd(scores: Sequence[float], sizes: Sequence[float], censored: int = 0) -> Evd:
    """The maximum-likelihood λ and K. With ``N`` the sizes of the ``c`` pairs, they solve

    0 = 1/λ − mean(s) + Σ s·N·e^(−λs) / Σ N·e^(−λs)        K = c / Σ N·e^(−λs)

    The first ``censored`` scores are only upper bounds. They count in the sums, but in neither the
    mean nor ``c``.
    """
    if len(set(scores[censored:])) < 2:
        raise ValueError("equal scores have no extreme value distribution")
    lowest = min(scores)
    count = len(scores) - censored
    # Counting from the lowest score keeps the exponentials in range. Equal scores share a term.
    mean = math.fsum([score - lowest for score in scores[censored:]]) / count
    grouped: dict[float, list[float]] = {}
    for score, size in zip(scores, sizes):
        grouped.setdefault(score - lowest, []).append(size)
    excess, summed = list(grouped), [math.fsum(group) for group in grouped.values()]
    lambda_ = 1 / mean  # the root lies above this, and Newton's steps approach it from here
    for _ in range(100):
        weights = [size * math.exp(-lambda_ * s) for s, size in zip(excess, summed)]
        total = math.fsum(weights)
        first = math.fsum([w * s for w, s in zip(weights, excess)]) / total
        second = math.fsum([w * s * s for w, s in zip(weights, excess)]) / total
        step = (1 / lambda_ - mean + first) / (1 / lambda_**2 + second - first**2)
        if abs(step) < 1e-13 * lambda_:
            break
        lambda_ = max(lambda_ + step, lambda_ / 2)
    return Evd(lambda_, math.log(count / total) + lambda_ * lowest)


def fit_without_outliers(scores: Sequence[float], sizes: Sequence[float], first: Evd) -> Evd:
    """The paper's filter: set relatives aside, fit, put back those with E ≥ 1, and fit again.

    The paper leaves "relatives" undefined. Here they are the scores with E < 1 under a ``first``
    distribution, fitted to decoys, which no relative can have bent.
    """
    evd = first
    for _ in range(2):
        log_threshold = -math.log(len(scores))
        kept = [pair for pair in zip(scores, sizes) if evd.log_p(*pair) >= log_threshold]
        evd = fit_evd([score for score, _ in kept], [size for _, size in kept])
    return evd


def fit_tail(scores: Sequence[float], sizes: Sequence[float], whole: Evd, share: float) -> Evd:
    """Fit only the scores with P < ``share`` and E ≥ 1, as a note in the paper suggests.

    Of each lower score, all that is used is that it lies below the score with that P.
    """
    low, high = [], []
    for score, size in zip(scores, sizes):
        bound = (whole.log_k + math.log(size / -math.log1p(-share))) / whole.lambda_
        if score <= bound:
            low.append((bound, size))
        elif whole.log_p(score, size) >= -math.log(len(scores)):
            high.append((score, size))
    if len({score for score, _ in high}) < 15:  # too few to tell a slope
        return whole
    pairs = low + high
    return fit_evd([score for score, _ in pairs], [size for _, size in pairs], censored=len(low))


class Correction(NamedTuple):
    """For one pair: what λ is multiplied by, and what is added to ``ln K``."""

    factor: float = 1
    shift: float = 0

    def applied_to(self, evd: Evd) -> Evd:
        return Evd(evd.lambda_ * self.factor, evd.log_k + self.shift)

    def in_part(self, share: float) -> Correction:
        """
        >>> Correction(0.5, 3).in_part(0.5)
        Correction(factor=0.75, shift=1.5)
        """
        return Correction(1 + share * (self.factor - 1), share * self.shift)


def composition_correction(evd: Evd, shuffled_scores: Sequence[float], size: float) -> Correction:
    """From a pair's scores with shuffles of its target.

    By chance, the mean of ``λ·S`` is ``ln(K·m·n)`` plus Euler's constant. Shuffles that share an
    unusual composition with the query exceed that. The distribution then moves up to within
    ``TOLERATED`` of them, and widens as a sum does: with the root of its mean.
    """
    allowed = max(0, evd.log_k + math.log(size) + EULER) + TOLERATED
    observed = max(allowed, evd.lambda_ * math.fsum(shuffled_scores) / len(shuffled_scores))
    factor = math.sqrt(allowed / observed)
    return Correction(factor, factor * observed - allowed)


def z_scores(scores: Sequence[float], library: Sequence[float]) -> list[float]:
    """What TOPITS ranked by instead: standard deviations above the mean of a library's scores."""
    mean = math.fsum(library) / len(library)
    sigma = math.sqrt(math.fsum((score - mean) ** 2 for score in library) / (len(library) - 1))
    return [(score - mean) / sigma if sigma else 0.0 for score in scores]
