"""Combining the P-values of a search's two directions (Przybylski & Rost 2004, equations 3, 4).

P-values come and go as natural logarithms: a strong hit's P is far below the smallest float.
"""

from __future__ import annotations

import math
from collections.abc import Sequence


def log_product_p(log_p: float, n: int) -> float:
    """``ln F_n(p)``: the chance that ``n`` independent uniform numbers multiply to ``p`` or less.

        F_n(p) = p·Σ_{i<n} (−ln p)^i / i!

    >>> round(math.exp(log_product_p(math.log(0.01), 2)), 5)
    0.05605
    """
    if log_p == 0 or log_p == -math.inf:
        return log_p
    log_terms = [i * math.log(-log_p) - math.log(math.factorial(i)) for i in range(n)]
    largest = max(log_terms)
    log_sum = largest + math.log(math.fsum(math.exp(term - largest) for term in log_terms))
    return min(0.0, log_p + log_sum)


def log_best_p(log_p1: float, log_p2: float) -> float:
    """The better direction, doubled because there were two tries (Bonferroni's bound)."""
    return min(0.0, math.log(2) + min(log_p1, log_p2))


def log_brown_p(log_p1: float, log_p2: float, correlation: float) -> float:
    """Brown's (1975) combination of two dependent P-values.

        P = Q(2/c, −ln(p1·p2)/c)        c = 1 + corr(ln p1, ln p2) over unrelated pairs

    Independent directions give ``F_2``, and identical ones give their own P-value back.

    >>> round(math.exp(log_brown_p(math.log(0.01), math.log(0.01), 1.0)), 5)
    0.01
    """
    c = 1 + correlation
    return log_upper_gamma(2 / c, -(log_p1 + log_p2) / c)


def log_upper_gamma(a: float, x: float) -> float:
    """``ln Q(a, x)``, the regularised upper incomplete gamma function, for ``a`` from 1 to 2."""
    if x == 0 or x == math.inf:
        return -x
    log_front = a * math.log(x) - x - math.lgamma(a)
    if x < a + 1:
        # The series for 1 − Q. Its terms fall below 1e-20 within 40 steps.
        series = 0.0
        for k in range(40, 0, -1):
            series = x / (a + k) * (1 + series)
        return math.log1p(-math.exp(log_front) * (1 + series) / a)
    # Legendre's continued fraction, from the bottom up. It converges faster as x grows.
    tail = 0.0
    for k in range(8 + int(120 / x), 0, -1):
        tail = k * (k - a) / (x + 2 * k + 1 - a - tail)
    return log_front - math.log(x + 1 - a - tail)


def correlation(xs: Sequence[float], ys: Sequence[float]) -> float:
    """Pearson's correlation, kept within 0 and 1. Without variance it is 1, the cautious answer."""
    if not xs:
        return 1.0
    x_mean, y_mean = math.fsum(xs) / len(xs), math.fsum(ys) / len(ys)
    dx, dy = [x - x_mean for x in xs], [y - y_mean for y in ys]
    spread = math.sqrt(math.fsum(x * x for x in dx) * math.fsum(y * y for y in dy))
    if spread == 0:
        return 1.0
    return min(1.0, max(0.0, math.fsum(x * y for x, y in zip(dx, dy)) / spread))
