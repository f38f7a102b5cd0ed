import random

import pytest

from refalign.fast import batches, traceback
from refalign.fast.batches import global_scores
from refalign.fast.pairs import pair_alignments, pair_scores
from refalign.spec.dp import optimal_alignment, optimal_score
from refalign.spec.matrices import Matrix, load_matrix
from refalign.spec.rules import Rules
from refalign.spec.sd import PAPER_RULES, shifted
from tests.fast.kernel_cases import random_profile, random_rules, random_targets


@pytest.fixture(autouse=True, params=["bits", "bytes", "planes"])
def either_packing(request, monkeypatch):
    monkeypatch.setattr(batches, "ON_PYPY", request.param == "bits")
    if request.param == "planes":
        monkeypatch.setattr("refalign.fast.pairs.WORTH_PLANES", 1)
        monkeypatch.setattr("refalign.fast.plane_pairs.OVERHEAD", 5)


def profile_of(a, matrix):
    return matrix.profile("".join(matrix.alphabet[x] for x in a))


def expected_scores(pairs, matrix, rules):
    return [optimal_score(profile_of(a, matrix), b, rules) for a, b in pairs]


def test_global_scores_equal_the_definition():
    rng = random.Random(1)
    for _ in range(300):
        letters, rules = rng.choice([1, 2, 4, 256]), random_rules(rng, "global")
        profile = random_profile(rng, letters, rng.choice([0, 1, 2, 5, 9, 70]))
        targets = random_targets(rng, letters, rng.randint(0, 12), 9)
        expected = [optimal_score(profile, target, rules) for target in targets]
        assert global_scores(profile, targets, rules) == expected, rules


@pytest.mark.parametrize("kind", ["paper", "global", "local", "cheap opening"])
def test_pair_scores_equal_the_definition(kind):
    rng = random.Random(kind)
    for _ in range(60):
        matrix = Matrix("random", "ABC", random_profile(rng, 3, 3))
        rules = random_rules(rng, "local" if kind == "local" else "global")
        if kind == "paper":
            matrix, rules = shifted(matrix), PAPER_RULES._replace(gap_open=rules.gap_open)
        elif kind == "cheap opening":
            rules = rules._replace(gap_extend=rules.gap_open + 2)
        firsts, seconds = (
            random_targets(rng, 3, rng.randint(1, 13), 12),
            random_targets(rng, 3, 3, 12),
        )
        pairs = [(a, b) for b in seconds for a in firsts] + list(zip(firsts, firsts[::-1]))
        assert pair_scores(pairs, matrix, rules) == expected_scores(pairs, matrix, rules), rules


@pytest.mark.parametrize("rules", [PAPER_RULES, Rules(mode="global")])
def test_the_largest_differences_fit_their_lanes(rules):
    matrix, rng = shifted(load_matrix("BLOSUM62")), random.Random(2)
    sequences = [matrix.encode("".join(rng.choices(["WWW", "NNNN", "D"], k=15))) for _ in range(10)]
    pairs = [(a, b) for b in sequences for a in sequences]
    assert pair_scores(pairs, matrix, rules) == expected_scores(pairs, matrix, rules)


@pytest.mark.parametrize("keep_all_below", [0, 10**6])
def test_alignments_equal_the_definition_ties_included(monkeypatch, keep_all_below):
    monkeypatch.setattr(traceback, "KEEP_ALL_BELOW", keep_all_below)
    rng = random.Random(3)
    for _ in range(150):
        matrix = Matrix("random", "AB", random_profile(rng, 2, 2))
        rules = random_rules(rng, rng.choice(["global"] * 9 + ["local"]))
        pairs = list(zip(random_targets(rng, 2, 12, 9), random_targets(rng, 2, 12, 9)))
        expected = [optimal_alignment(profile_of(a, matrix), b, rules) for a, b in pairs]
        assert pair_alignments(pairs, matrix, rules) == expected, rules
