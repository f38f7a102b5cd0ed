import itertools
import math
import random

import pytest

from refalign.fast.paths import Paths
from refalign.spec import paths
from refalign.spec.paths import OPEN, SKIP, UNIT


def positions(rng, count, spread=14):
    return [
        [rng.randint(-spread, spread) for _ in range(7)]
        + [rng.randint(-20, 5), rng.randint(-30, -1), rng.randint(-20, -1)]
        for _ in range(count)
    ]


def every_alignment(a, b):
    """Each chain of pairs with its weight. Between neighbours, a gap may skip nothing."""
    for size in range(1, min(len(a), len(b)) + 1):
        choices = (itertools.combinations(range(len(side)), size) for side in (a, b))
        for rows, columns in itertools.product(*choices):
            chain = list(zip(rows, columns))
            weight = math.exp(sum(paths.pair_score(a[i], b[j]) for i, j in chain) / UNIT**2)
            for (i, j), (k, n) in zip(chain, chain[1:]):
                skipped = a[i + 1 : k] + b[j + 1 : n]
                gap = math.exp((a[i][OPEN] + b[j][OPEN] + sum(x[SKIP] for x in skipped)) / UNIT)
                weight *= gap + (not skipped)
            yield chain, weight


@pytest.mark.parametrize("seed", range(20))
def test_the_recurrences_sum_every_alignment(seed):
    rng = random.Random(seed)
    a, b = positions(rng, rng.randint(1, 5)), positions(rng, rng.randint(1, 5))
    alignments = list(every_alignment(a, b))
    total = sum(weight for _, weight in alignments)
    assert paths.log_sum(a, b) == pytest.approx(math.log(total))
    assert paths.log_sum(b, a) == pytest.approx(math.log(total))
    chances = {
        cell: sum(weight for chain, weight in alignments if cell in chain) / total
        for cell in itertools.product(range(len(a)), range(len(b)))
    }
    likely = {cell: chance for cell, chance in chances.items() if chance >= paths.LEAST_CHANCE}
    assert {(i, j): chance for i, j, chance in paths.likely_pairs(a, b)} == pytest.approx(likely)


@pytest.mark.parametrize("seed", range(10))
def test_the_fast_sums_equal_the_definition(seed):
    rng = random.Random(seed)
    a = positions(rng, rng.randint(1, 50), spread=rng.choice([14, 45]))
    b = positions(rng, rng.randint(1, 9)) + a[: rng.choice([0, 20, 50])] + positions(rng, 3)
    assert_equal_sums(a, b)


def test_sums_beyond_the_largest_float():
    a = positions(random.Random(0), 70, spread=45)
    assert paths.log_sum(a, a) > 1000
    assert_equal_sums(a, a[:30] + a[33:])


def assert_equal_sums(a, b):
    score, chances = Paths(a).likely_pairs(b)
    assert score == Paths(a).log_sum(b) == pytest.approx(paths.log_sum(a, b), rel=1e-9)
    expected = {(i, j): chance for i, j, chance in paths.likely_pairs(a, b)}
    assert {(i, j): chance for i, j, chance in chances} == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(20))
def test_no_chain_is_more_accurate(seed):
    rng = random.Random(seed)
    chance = {cell: rng.random() for cell in itertools.product(range(4), repeat=2)}
    found = paths.most_accurate([(*cell, p) for cell, p in chance.items()], 0.4)
    chains = [chain for chain, _ in every_alignment(positions(rng, 4), positions(rng, 4))]

    def worth(chain):
        shifts = (abs(k - i - n + j) for (i, j), (k, n) in zip(chain, chain[1:]))
        return sum(chance[cell] - 0.4 for cell in chain) - paths.GAP_TOLL * sum(shifts)

    assert worth(list(found.pairs())) == pytest.approx(max(map(worth, chains)))
