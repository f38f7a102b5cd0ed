"""The EVD and the combinations against mpmath at 50 digits, and against known parameters."""

import math
import random

import pytest

from refalign.oracle import precise
from refalign.spec import combine
from refalign.spec.evd import Evd, fit_evd, fit_tail, fit_without_outliers

TRUE = Evd(0.27, math.log(0.04))


def chance_scores(count, seed):
    rng = random.Random(seed)
    sizes = [200 * rng.randint(30, 900) for _ in range(count)]
    logs = [TRUE.log_k + math.log(size / rng.expovariate(1)) for size in sizes]
    return [log / TRUE.lambda_ for log in logs], sizes


@pytest.mark.parametrize("score", [0, 15, 25, 30, 60, 170, 180, 3000, 10**6])
def test_p_values_from_almost_one_to_far_below_the_smallest_float(score):
    expected = precise.evd_log_p(*TRUE, score, 10**4)
    assert TRUE.log_p(score, 10**4) == pytest.approx(expected, rel=1e-12, abs=0)


@pytest.mark.parametrize("shift", [0, -500, 10**5])
def test_the_fit_solves_the_likelihood_equations(shift):
    scores, sizes = chance_scores(80, 1)
    scores = [round(score) + shift for score in scores]
    assert fit_evd(scores, sizes) == pytest.approx(precise.fit_evd(scores, sizes), rel=1e-10)


def test_the_fit_recovers_known_parameters():
    # With 10,000 scores, λ has a standard error of 0.8%.
    evd = fit_evd(*chance_scores(10_000, 2))
    assert evd.lambda_ == pytest.approx(TRUE.lambda_, rel=0.025)
    assert evd.log_k == pytest.approx(TRUE.log_k, abs=0.2)


def test_the_filter_undoes_the_pull_of_relatives():
    scores, sizes = chance_scores(2000, 3)
    clean = fit_evd(scores, sizes)
    scores, sizes = scores + list(range(70, 900, 4)), sizes + [40_000] * 208
    assert fit_evd(scores, sizes).lambda_ < clean.lambda_ / 2
    filtered = fit_without_outliers(scores, sizes, fit_evd(*chance_scores(200, 4)))
    assert filtered == pytest.approx(clean, rel=0.02)


def test_the_tail_s_fit_ignores_a_wider_bulk():
    scores, sizes = chance_scores(10_000, 7)
    pairs = zip(scores, sizes)
    scores = [s - 8 if TRUE.log_p(s, size) > math.log(0.4) else s for s, size in pairs]
    whole = fit_evd(scores, sizes)
    assert whole.lambda_ < 0.75 * TRUE.lambda_
    # The tail has some 300 scores, so its λ has a standard error of 6%.
    assert fit_tail(scores, sizes, whole, 0.05).lambda_ == pytest.approx(TRUE.lambda_, rel=0.15)


def test_equal_scores_have_no_fit():
    with pytest.raises(ValueError, match="equal"):
        fit_evd([5, 5], [1, 2])


@pytest.mark.parametrize("log_p", [-1e-3, -0.7, -3, -40, -800, -1e6])
@pytest.mark.parametrize("n", [1, 2, 3, 10, 200])
def test_f_n(log_p, n):
    expected = precise.log_product_p(log_p, n)
    assert combine.log_product_p(log_p, n) == pytest.approx(expected, rel=1e-11, abs=1e-13)


def test_f_n_at_its_ends():
    assert [combine.log_product_p(log_p, 3) for log_p in (0, -math.inf)] == [0, -math.inf]


def test_brown_s_combination():
    rng = random.Random(5)
    for _ in range(200):
        arguments = -(10 ** rng.uniform(-3, 4)), -(10 ** rng.uniform(-3, 1)), rng.random()
        expected = precise.log_brown_p(*arguments)
        assert combine.log_brown_p(*arguments) == pytest.approx(expected, rel=1e-11)
    assert combine.log_brown_p(-3, -4, 0) == pytest.approx(combine.log_product_p(-7, 2))


def test_brown_s_p_values_hold_for_correlated_directions_and_f_2_s_do_not():
    rng = random.Random(6)

    def log_p(z):
        return math.log(math.erfc(z / math.sqrt(2)) / 2)

    pairs = []
    for _ in range(10_000):
        z = rng.gauss(0, 1)
        pairs.append((log_p(z), log_p(0.9 * z + math.sqrt(0.19) * rng.gauss(0, 1))))
    correlation = combine.correlation(*zip(*pairs))
    assert (
        70 < sum(combine.log_brown_p(*pair, correlation) < math.log(0.01) for pair in pairs) < 130
    )
    assert sum(combine.log_product_p(sum(pair), 2) < math.log(0.01) for pair in pairs) > 250
