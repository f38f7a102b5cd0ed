"""The dynamic programming against every alignment, written out."""

import itertools
import random

import pytest

from refalign.spec.alignment import Alignment
from refalign.spec.dp import optimal_alignment, optimal_score
from refalign.spec.enumeration import all_alignments, rescore
from refalign.spec.rules import ENDS, Rules

END_SETTINGS = [ends for size in range(5) for ends in itertools.combinations(ENDS, size)]
MODES = [("local", ()), *(("global", ends) for ends in END_SETTINGS)]


def tie_order(path):
    """The tie rule, restated: first end in b, then in a; backwards, stop < M < I < D."""
    return -path.score, path.b_end, path.a_end, ["MID".index(s) for s in reversed(path.steps)]


@pytest.mark.parametrize(("mode", "ends"), MODES)
def test_the_alignment_is_the_first_of_all_by_the_tie_rule(mode, ends):
    rng = random.Random(f"{mode}{ends}")
    for _ in range(300 if mode == "local" else 60):
        m = rng.randint(0, 4)
        profile = [[rng.randint(-4, 4) for _ in range(m)] for _ in range(2)]
        b = [rng.randrange(2) for _ in range(rng.randint(0, 4))]
        rules = Rules(rng.randint(0, 3), rng.randint(0, 3), mode, frozenset(ends))
        expected = min(all_alignments(profile, b, rules), key=tie_order)
        assert optimal_alignment(profile, b, rules) == expected, (profile, b, rules)
        assert optimal_score(profile, b, rules) == expected.score


@pytest.mark.parametrize(("mode", "ends"), MODES)
def test_longer_paths_earn_their_score(mode, ends):
    rng = random.Random(f"{mode}{ends}")
    for _ in range(10):
        m, size = rng.randint(5, 40), rng.choice([5, 10**20])
        profile = [[rng.randint(-size, size) for _ in range(m)] for _ in range(4)]
        b = [rng.randrange(4) for _ in range(rng.randint(5, 40))]
        rules = Rules(rng.randint(0, size), rng.randint(0, size), mode, frozenset(ends))
        path = optimal_alignment(profile, b, rules)
        assert rescore(path, profile, b, rules) == path.score


def test_enumeration_counts_the_delannoy_numbers():
    counts = [len(list(all_alignments([[0] * n], [0] * n, Rules(mode="global")))) for n in range(5)]
    assert counts == [1, 3, 13, 63, 321]


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        (Alignment(0, 1, 0, "MD"), "starts"),
        (Alignment(0, 0, 0, "M"), "ends"),
        (Alignment(0, 0, 0, "MMD"), "ends"),
        (Alignment(0, 0, 0, "M="), "step"),
    ],
)
def test_rescoring_refuses_a_path_that_breaks_the_rules(path, cause):
    with pytest.raises(ValueError, match=cause):
        rescore(path, [[1, 1]], [0, 0], Rules(mode="global"))
