"""Discount the local score of two sequences that share an unusual composition.

A query's E-values are fitted to all its targets, so they make too much of a target that is rich
in the same residues. Among millions of pairs, such chance matches would swamp any threshold.
"""

from __future__ import annotations

import collections
import math
from collections.abc import Mapping

from ..spec.evd import Evd
from ..spec.matrices import Matrix

Counts = Mapping[int, float]

# Relatives are somewhat alike in composition too, so λ may fall this far for free. Below it,
# chance scores with gaps grow about as the square of the fall.
TOLERATED = 0.85
PSEUDOCOUNTS = 40  # of the pool's composition, since a short target's own is mostly chance
LEAST_WEIGHT = 0.25  # so that long, nearly identical repeats still match


def ungapped_lambda(a: Counts, b: Counts, matrix: Matrix) -> float:
    """The root of ``Σ p(x)·q(y)·e^(λ·s(x, y)) = 1`` in 0 to 1; 0 if the mean score is positive."""
    pairs: dict[int, float] = collections.defaultdict(float)
    for x in sorted(a):
        for y in sorted(b):
            pairs[matrix.scores[x][y]] += a[x] * b[y]
    total, root = math.fsum(pairs.values()), 0.0
    for digit in range(1, 13):
        trial = root + 0.5**digit
        if math.fsum([count * math.exp(trial * score) for score, count in pairs.items()]) <= total:
            root = trial
    return root


class Discount:
    """For one query, whose E-values were fitted to targets with the composition ``pool``."""

    def __init__(self, query: bytes, pool: Counts, matrix: Matrix) -> None:
        self.counts, self.length, self.matrix = collections.Counter(query), len(query), matrix
        self.tolerated = TOLERATED * ungapped_lambda(self.counts, pool, matrix)
        self.terms = [
            math.fsum([n * math.exp(self.tolerated * column[x]) for x, n in self.counts.items()])
            / len(query)
            for column in zip(*matrix.scores)
        ]
        size = sum(pool.values())
        self.prior = {y: PSEUDOCOUNTS * pool[y] / size for y in pool}
        self.prior_term = math.fsum([self.terms[y] * prior for y, prior in self.prior.items()])

    def log_p(self, evd: Evd, score: int, target: bytes) -> float:
        return evd.log_p(score * self.weight(target), self.length * len(target))

    def weight(self, target: bytes) -> float:
        """What the pair's score is to be multiplied by; for most pairs, 1."""
        # This sum tells on which side of the tolerated λ the pair's own lies, without solving.
        total = math.fsum([self.terms[y] for y in target]) + self.prior_term
        if not self.tolerated or total <= len(target) + PSEUDOCOUNTS:
            return 1.0
        counts = {y: target.count(y) + prior for y, prior in self.prior.items()}
        own = ungapped_lambda(self.counts, counts, self.matrix)
        return max(LEAST_WEIGHT, (own / self.tolerated) ** 2)
