import random

import pytest

from refalign.fast import planes
from refalign.fast.planes import PlaneTargets
from refalign.spec.dp import optimal_score
from refalign.spec.matrices import load_matrix
from refalign.spec.rules import Rules
from tests.fast.kernel_cases import random_profile, random_rules, random_targets


@pytest.mark.parametrize("mode", ["local", "global"])
@pytest.mark.parametrize(("cases", "count", "longest"), [(300, 4, 12), (25, 50, 120)])
def test_equal_to_the_definition(mode, cases, count, longest):
    rng = random.Random(count)
    for _ in range(cases):
        letters, rules = rng.choice([1, 2, 4, 24, 256]), random_rules(rng, mode)
        profile = random_profile(rng, letters, rng.randint(0, 12))
        targets = random_targets(rng, letters, rng.randint(0, count), longest)
        expected = [optimal_score(profile, target, rules) for target in targets]
        assert PlaneTargets(targets).scores(profile, rules) == expected, rules


def test_a_gap_crosses_many_lanes_but_no_separator():
    matrix = load_matrix("BLOSUM62")
    targets = ["W" * 20 + "G" * 150 + "W" * 20, "W" * 20, "G" * 40_000, "W" * 20, "WW"]
    laid_out = PlaneTargets(map(matrix.encode, targets))
    assert laid_out.streams[0].words > 1
    assert laid_out.scores(matrix.profile("W" * 40), Rules()) == [440 - 160, 220, 0, 220, 22]


def test_many_streams_and_many_profiles(monkeypatch):
    monkeypatch.setattr(planes, "STREAM_RESIDUES", 50)
    rng = random.Random(0)
    targets = random_targets(rng, 4, 30, 20)
    laid_out = PlaneTargets(targets)
    assert len(laid_out.streams) > 3
    for _ in range(3):
        profile = random_profile(rng, 4, 10)
        expected = [optimal_score(profile, target, Rules()) for target in targets]
        assert laid_out.scores(profile, Rules()) == expected
