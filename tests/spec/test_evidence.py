import math

import pytest

from refalign.spec.evidence import KIN_REACH, LEVELS, Chance, evidence

CHANCE = Chance([0, 3, 6, 10, 15])


def test_each_threshold_has_its_level():
    assert [math.exp(CHANCE.log_p(x)) for x in CHANCE.thresholds] == pytest.approx(LEVELS)


def test_p_falls_steadily_and_can_be_inverted():
    points = [x / 4 for x in range(-12, 200)] + [5000]
    log_ps = [CHANCE.log_p(x) for x in points]
    assert all(x > y for x, y in zip(log_ps, log_ps[1:]))
    assert [CHANCE.needed(log_p) for log_p in log_ps] == pytest.approx(points, abs=1e-6)
    assert CHANCE.needed(0.1) == -math.inf


@pytest.mark.parametrize("size", [1, 400, 10**9])
def test_the_distribution_shown_for_a_score_gives_its_p_value(size):
    for score in 5, 20, 33, 500:
        found = evidence(score, size)
        assert CHANCE.evd(found, size).log_p(score, size) == pytest.approx(CHANCE.log_p(found))


def test_only_a_remarkable_reversal_is_discounted():
    assert [CHANCE.without_bias(50, x) for x in (-3, 8, 16, 90)] == [50, 48, 34, 6]


def test_only_remarkable_evidence_over_a_long_span_is_discounted():
    assert CHANCE.without_span(50, 170) == 50 and CHANCE.without_span(5, 500) == 5
    assert CHANCE.without_span(7, 500) == CHANCE.remarkable
    assert [CHANCE.without_span(50, span) for span in (250, 970)] == [49, 40]


def test_kin_have_a_bounded_say():
    assert CHANCE.with_kin(2, [900] * 30) == 2
    assert 8 < CHANCE.with_kin(8, [900] * 30) < 8 + KIN_REACH
    assert CHANCE.with_kin(300, [40, 900]) == 300
    assert CHANCE.with_kin(300, [-math.inf] * 30) > 280
