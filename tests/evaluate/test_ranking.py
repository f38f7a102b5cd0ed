import random

import pytest

from refalign import InputError
from refalign.evaluate import (
    Hit,
    Truth,
    decoy_hits,
    false_hits,
    parse_label,
    rank_coverage,
    roc_curve,
    sensitivity,
)
from refalign.evaluate.ranking import roc_point
from refalign.evaluate.truth import LEVELS, relation

CODES = {
    "q": "a.1.1.1",
    "family": "a.1.1.1",
    "super1": "a.1.1.2",
    "super2": "a.1.1.3",
    "fold": "a.1.2.1",
    "false1": "a.11.1.1",
    "false2": "b.1.1.1",
}
LABELS = {name: parse_label(code) for name, code in CODES.items()}
TRUTH = Truth(LABELS, queries=["q"])


def ranked(*targets):
    return [Hit("q", target, 10.0**place / 1000) for place, target in enumerate(targets)]


@pytest.mark.parametrize(
    ("a", "b", "level"),
    [
        ("a.1.1.1", "a.1.1.1", "family"),
        ("a.1.1.1", "a.1.1.11", "superfamily"),
        ("a.1.1.1", "a.1.11.1", "fold"),
        ("a.1.1.1", "a.11.1.1", "false"),
        ("a.1.1", "a.1.1", "superfamily"),
        ("a.1.2.1,b.1.1.1", "a.1.1.1,b.1.1.2", "superfamily"),
        ("a.1.1.1,b.1.2.1", "a.1.1.2,b.1.1.1", "superfamily"),
        ("3.40.50.300", "3.40.50.300", "superfamily"),
        ("3.40.50.300", "3.40.50.720", "fold"),
        ("3.40.50.300", "3.40.30.10", "false"),
        ("3.40.50.300.7.1.1", "3.40.50.300.7.2.1", "family"),
    ],
)
def test_a_pair_is_at_the_closest_level_it_shares(a, b, level):
    assert relation(parse_label(a), parse_label(b)) == level


def test_relatives_count_until_the_first_false_hit():
    found = sensitivity(ranked("q", "family", "super1", "false1", "super2", "fold"), TRUTH)
    assert found == (1, 7, 1.0, 0.5, 0.0, 0.5)


def test_ties_count_against_the_method_unless_its_score_breaks_them():
    tied = [Hit("q", "family", 0.0), Hit("q", "false1", 0.0)]
    assert sensitivity(tied, TRUTH).family == sensitivity(tied[::-1], TRUTH).family == 0
    assert rank_coverage(tied, TRUTH, [1])[0].family == 0
    assert roc_curve(tied, TRUTH) == [(0, 0, 0, 0), (1, 1, 0, 0)]
    assert sensitivity([tied[0]._replace(score=1), tied[1]], TRUTH).family == 1


def test_scores_rank_hits_that_have_no_evalue():
    hits = [Hit("q", "false1", score=-3), Hit("q", "family", score=-2)]
    assert sensitivity(hits, TRUTH).family == 1
    with pytest.raises(InputError, match="no E-values"):
        false_hits(hits, TRUTH)


def test_a_pair_counts_once_with_its_best_alignment():
    hits = ranked("super1", "super1", "false1", "false1", "super1")
    assert sensitivity(hits[::-1], TRUTH).superfamily == 0.5
    assert [row.hits for row in false_hits(hits, TRUTH, [0.01, 0.1, 10])] == [0, 1, 1]


def test_a_query_without_hits_scores_zero_and_one_without_relatives_is_left_out():
    truth = Truth(LABELS, queries=["q", "family", "false1"])
    assert sensitivity(ranked("family"), truth).family == 0.5
    assert sensitivity([], Truth(LABELS, queries=["false1"]))[2:] == (None,) * 4


def test_only_searched_targets_count():
    truth = Truth(LABELS, ["q"], ["super1", "false2"])
    assert sensitivity(ranked("false1", "unlabelled", "super1"), truth).superfamily == 1


@pytest.mark.parametrize(("queries", "pooled"), [(99, 0), (100, 0.5), (199, 0.5), (200, 1)])
def test_pooled_allows_one_false_hit_in_a_hundred_queries(queries, pooled):
    others = {f"other{n}": parse_label(f"c.{n}.1.1") for n in range(queries - 1)}
    truth = Truth({**LABELS, **others}, ["q", *others])
    assert sensitivity(ranked("false1", "super1", "false2", "super2"), truth).pooled == pooled


def test_rank_coverage_leaves_the_query_itself_out():
    rows = rank_coverage(ranked("q", "fold", "false1", "family"), TRUTH, [1, 2, 3])
    assert rows == [(1, 0, 0, 1, 0.25), (2, 0, 0, 1, 0.25), (3, 1, 0, 1, 0.5)]


def test_false_hits_are_counted_per_query_up_to_and_including_the_threshold():
    truth = Truth(LABELS, queries=["q", "fold"])
    assert false_hits(ranked("family", "false1", "false2"), truth, [0.01]) == [(0.01, 0.5, 50, 1)]


def test_every_hit_to_a_decoy_is_false():
    hits = ranked("x", "y", "x")
    assert decoy_hits(hits, ["q", "idle"], [0.001, 1]) == [(0.001, 0.5, 500, 1), (1, 1, 1, 2)]
    with pytest.raises(InputError, match="q has hits, but is not among the queries"):
        decoy_hits(hits, ["other"])


def test_random_searches_match_the_definitions_in_any_order():
    generator = random.Random(4)
    for _ in range(20):
        codes = {str(n): ["a", *generator.choices("12", k=3)] for n in range(12)}
        truth = Truth({name: parse_label(".".join(code)) for name, code in codes.items()})
        pairs = [(a, b) for a in codes for b in codes if a != b]
        evalue = {pair: generator.randrange(30) for pair in generator.sample(pairs, 100)}
        level = {}
        for a, b in pairs:
            shared = max(depth for depth in range(5) if codes[a][:depth] == codes[b][:depth])
            level[a, b] = {4: "family", 3: "superfamily", 2: "fold"}.get(shared, "false")
        hits = [Hit(*pair, value) for pair, value in evalue.items()]
        false = sorted((evalue[pair], pair[0]) for pair in evalue if level[pair] == "false")
        first_false = {query: value for value, query in reversed(false)}
        curve = roc_curve(hits, truth)
        for name in LEVELS:
            true = [pair for pair in pairs if level[pair] == name]
            found = {}
            for pair in true:
                above = evalue.get(pair, 99) < first_false.get(pair[0], 99)
                found.setdefault(pair[0], []).append(above)
            mean = sum(sum(its) / len(its) for its in found.values()) / len(found)
            assert getattr(sensitivity(hits, truth), name) == pytest.approx(mean)
            for allowed, (limit, _) in enumerate(false):
                count = sum(evalue.get(pair, 99) < limit for pair in true)
                assert getattr(roc_point(curve, allowed), name) == count
        assert sensitivity(hits[::-1], truth) == sensitivity(hits, truth)
