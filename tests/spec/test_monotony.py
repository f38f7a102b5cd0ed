import math

import pytest

from refalign.spec.monotony import NEIGHBOURS, SMOOTHING, monotony, without_monotony

LOUD, QUIET = [32, 0, -20, -5], [0, 0, -20, -5]


def test_a_run_of_one_position_scores_as_that_position_against_itself():
    assert monotony([LOUD] * 40) == pytest.approx([4] * 40)


def test_odds_are_averaged_and_not_their_logarithms():
    opposite = [-32, *LOUD[1:]]
    ends, middle = math.log(math.cosh(4)), -4
    assert monotony([LOUD, opposite, LOUD]) == pytest.approx([(2 * ends + middle) / 3] * 3)


def test_only_the_run_and_its_surroundings_are_lowered():
    positions = [LOUD] * 30 + [QUIET] * 30
    lowered = without_monotony(positions, usual=0.5)
    assert lowered[30 - NEIGHBOURS - SMOOTHING - 1] == [32, -56, -20, -5]
    assert lowered[30 + SMOOTHING :] == positions[30 + SMOOTHING :]


def test_a_lone_position_is_left_alone():
    assert without_monotony([LOUD], usual=0) == [LOUD]
