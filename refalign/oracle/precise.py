"""The statistics at 50 digits, by mpmath, rounded to the nearest float at the very end.

Each function takes the arguments of its namesake in ``spec``, and shares no code with it.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import mpmath

mp = mpmath.mp.clone()  # a context of our own leaves the user's precision alone
mp.dps = 50


def evd_log_p(lambda_: float, log_k: float, score: float, size: float) -> float:
    """``ln(1 − exp(−K·size·e^(−λ·score)))``."""
    expected = mp.exp(mp.mpf(log_k) - mp.mpf(lambda_) * score) * size
    if expected > 1:
        return float(mp.log1p(-mp.exp(-min(expected, 10**4))))  # e^−10000 rounds to 0 anyway
    return float(mp.log(-mp.expm1(-expected)))


def fit_evd(scores: Sequence[float], sizes: Sequence[float]) -> tuple[float, float]:
    """The maximum-likelihood λ and ln K."""
    lowest = min(scores)
    excess = [mp.mpf(score) - lowest for score in scores]
    mean = mp.fsum(excess) / len(excess)

    def weights(lambda_: Any) -> list[Any]:
        return [size * mp.exp(-lambda_ * s) for s, size in zip(excess, sizes)]

    def slope(lambda_: Any) -> Any:
        w = weights(lambda_)
        return 1 / lambda_ - mean + mp.fdot(w, excess) / mp.fsum(w)

    above = 2 / mean  # the slope is positive at 1/mean, and falls from there on
    while slope(above) > 0:
        above *= 2
    lambda_ = mp.findroot(slope, (above / 2, above), solver="anderson")
    log_k = mp.log(len(scores) / mp.fsum(weights(lambda_))) + lambda_ * lowest
    return float(lambda_), float(log_k)


def log_upper_gamma(a: float, x: float) -> float:
    """``ln Q(a, x)``. Near 1, Q is found from its complement, which keeps all the digits."""
    if x < 1:
        return float(mp.log1p(-mp.gammainc(a, 0, x, regularized=True)))
    return float(mp.log(mp.gammainc(a, x, regularized=True)))


def log_product_p(log_p: float, n: int) -> float:
    """``ln F_n(p)``, as ``ln Q(n, −ln p)``: another road than the paper's sum."""
    return log_upper_gamma(n, -log_p)


def log_brown_p(log_p1: float, log_p2: float, correlation: float) -> float:
    c = 1 + mp.mpf(correlation)
    return log_upper_gamma(2 / c, -(mp.mpf(log_p1) + log_p2) / c)


def sd_statistics(score: float, shuffled: Sequence[float]) -> tuple[float, float, float]:
    """The shuffled scores' mean and sample standard deviation, and the SD score."""
    mean = mp.fsum(shuffled) / len(shuffled)
    sigma = mp.sqrt(mp.fsum((s - mean) ** 2 for s in shuffled) / (len(shuffled) - 1))
    return float(mean), float(sigma), float((score - mean) / sigma)
