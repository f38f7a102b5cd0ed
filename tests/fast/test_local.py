"""The local kernels equal the definition, in scores and in paths."""

import functools
import random

import pytest

from refalign.fast import lanes, local, traceback
from refalign.fast.profiles import SummedProfile
from refalign.fast.scan import Targets, score_table
from refalign.spec import dp
from refalign.spec.rules import Rules


@pytest.fixture(params=[63, 630], autouse=True)
def word_bits(request, monkeypatch):
    """Each interpreter checks the other's word size too."""
    monkeypatch.setattr("refalign.fast.scan.WORTH_PLANES", 10**9)
    monkeypatch.setattr(
        local, "lanes_of", functools.partial(lanes.lanes_of, word_bits=request.param)
    )


def random_problem(rng, profile_count):
    """Related sequences with long gaps, in units that reach every lane width and overflow it."""
    unit = rng.choice([1, 1, 1, 2, 5, 25, 300, 10**4, 10**8, 10**19])
    extend = rng.choice([0, 1, 1, 4])
    rules = Rules((extend + rng.choice([0, 1, 10])) * unit, extend * unit)
    top, low = rng.choice([2, 11, 40]), rng.choice([1, 4, 30, 300])
    matrix = [
        [rng.randint(1, top * unit) if x == y else rng.randint(-low * unit, unit) for y in range(4)]
        for x in range(4)
    ]
    if rng.random() < 0.5:  # round scores make ties
        matrix = [[score // unit * unit for score in row] for row in matrix]
    ancestor = rng.choices(range(4), k=rng.randint(0, 45))

    def relative():
        letters = list(ancestor)
        for _ in range(rng.randint(0, 3)):
            start = rng.randint(0, len(letters))
            inserted = rng.choices(range(4), k=rng.choice([0, 1, 2, 12]))
            letters[start : start + rng.choice([0, 1, 9])] = inserted
        return bytes(letters)

    queries = [relative() for _ in range(profile_count)]
    profiles = [[[row[x] for x in query] for row in matrix] for query in queries]
    return profiles, [relative(), relative(), b""], rules


def defined_table(profiles, targets, rules):
    return [[dp.optimal_score(a, b, rules) for b in targets] for a in profiles]


@pytest.mark.parametrize(("profile_count", "rounds"), [(1, 250), (8, 30), (75, 4)])
def test_scores_equal_the_definition(profile_count, rounds):
    rng = random.Random(profile_count)
    for _ in range(rounds):
        profiles, targets, rules = random_problem(rng, profile_count)
        expected = defined_table(profiles, targets, rules)
        assert score_table(profiles, Targets(targets), rules) == expected


def test_short_profiles_against_many_targets():
    rng = random.Random(0)
    for _ in range(12):
        (profile,), _, rules = random_problem(rng, 1)
        length = rng.choice([0, 5, 20])
        profiles = [[row[:length] for row in profile]]
        targets = [bytes(rng.choices(range(4), k=rng.randint(0, 20))) for _ in range(45)]
        expected = defined_table(profiles, targets, rules)
        assert local.local_scores(profiles, targets, rules, range(4)) == expected


def test_every_score_around_each_overflow_is_exact():
    for width in 9, 10, 12, 15:
        step = 2 ** (width - 1) // 7
        for total in range(5 * step, 8 * step, step // 5):
            row = [step] * (total // step) + [total % step]
            target = Targets([bytes(len(row))])
            for count in 1, 70:
                assert score_table([[row]] * count, target, Rules(3, 1)) == [[total]] * count


def test_scores_stay_exact_when_most_targets_overflow():
    targets = [bytes(20 + length % 30) for length in range(120)]
    scores = score_table([[[11] * 50]], Targets(targets), Rules())
    assert scores == [[11 * len(target) for target in targets]]


@pytest.mark.parametrize("profile_count", [1, 9])
def test_a_summed_profile_scores_as_its_rows_do(profile_count):
    rng = random.Random(profile_count)

    def table(rows, size):
        return [[rng.randint(-size, size) for _ in range(20)] for _ in range(rows)]

    for _ in range(8):
        terms = [(table(3, 9), table(2, 40)) for _ in range(profile_count)]
        written_out = [
            [[15 * p + s for p, s in zip(a, y)] for y in second for a in first]
            for first, second in terms
        ]
        summed = [SummedProfile(first, 15, second) for first, second in terms]
        targets, rules = [bytes(rng.choices(range(6), k=25)) for _ in range(2)], Rules(275, 25)
        expected = defined_table(written_out, targets, rules)
        assert score_table(summed, Targets(targets), rules) == expected
        assert [list(profile) for profile in summed] == written_out


@pytest.mark.parametrize("keep_all_below", [0, 10**6])
def test_paths_equal_the_definition(keep_all_below, monkeypatch):
    monkeypatch.setattr(traceback, "KEEP_ALL_BELOW", keep_all_below)
    monkeypatch.setattr(traceback, "WORTH_PACKING", 0)
    rng = random.Random(keep_all_below)
    for round_ in range(250):
        (profile,), (target, *_), rules = random_problem(rng, 1)
        if round_ % 10 == 0:
            rules = Rules(rules.gap_extend, rules.gap_open, rng.choice(["local", "global"]))
        expected = dp.optimal_alignment(profile, target, rules)
        assert traceback.best_alignment(profile, target, rules) == expected
