import importlib
import itertools
import math
import random

import pytest

from refalign import InputError, Protein, audit, search_proteins, split
from refalign.datasets import composition
from tests.proteins import joined, random_protein, relative, unrelated


def pairs(found):
    return [(leak.train.id, leak.test.id, leak.evidence.reason) for leak in found.leaks]


def families(count, size):
    parents = unrelated(count, 30)
    return [relative(one, f"{one.id}.{k}", 0.9) for one in parents for k in range(size)]


def test_audit_lists_shared_domains_and_every_copy():
    domain, train = random_protein("domain", 90), unrelated(6, 30)
    train += [joined("long", domain, random_protein("x", 150)), train[2]._replace(id="copy")]
    test = [
        train[2]._replace(id="t0"),
        random_protein("t1"),
        joined("t2", random_protein("y", 150), domain),
    ]
    expected = [("u2", "t0", "identical"), ("copy", "t0", "identical"), ("long", "t2", "evalue")]
    found = audit(train, test)
    assert (pairs(found), found.pairs, found.by_chance) == (expected, 21, 0.01)
    assert pairs(audit(test, train)) == [(b, a, reason) for a, b, reason in expected]
    shards = [audit(train, test, shard=(k, 4)).leaks for k in (1, 2, 3, 4)]
    assert list(itertools.chain(*shards)) == found.leaks


def test_audit_uses_the_fit_of_search_times_the_number_of_queries():
    train = unrelated(5, 30)
    test = [relative(train[0], "t0", 0.8), random_protein("t1", 30)]
    (leak,) = audit(train, test).leaks
    (result,) = search_proteins(test[0], train, method="sw")
    size = len(test[0].sequence) * len(train[0].sequence)
    log_p = result.evd.log_p(result.hits[0].forward.score, size)
    assert leak.evidence.log_evalue == pytest.approx(log_p + math.log(len(train) * len(test)))


def test_unrelated_sets_pass():
    assert audit(unrelated(150, 30), unrelated(30, 30, "t")).leaks == []


def test_a_shared_composition_is_no_leak_but_a_shared_sequence_is(monkeypatch):
    rng = random.Random(0)
    one, other = (
        Protein(name, "".join(rng.choices("SSSTTTAAGPVLEKDN", k=400))) for name in ("one", "other")
    )
    train = [*unrelated(300), one]
    assert pairs(audit(train, [other, relative(one, "r", 0.8)])) == [("one", "r", "evalue")]
    monkeypatch.setattr(composition, "LEAST_WEIGHT", 1)
    assert pairs(audit(train, other)) == [("one", "other", "evalue")]


@pytest.mark.parametrize("criterion", ["evalue", "sd"])
def test_split_keeps_families_together_whatever_the_order(criterion):
    proteins = families(5, 2)
    found = split(proteins, criterion=criterion)
    assert [len(found.part(name)) for name in ("train", "test")] == [8, 2]
    assert sorted(found.clusters) == [proteins[k : k + 2] for k in range(0, 10, 2)]
    assert audit(found.part("train"), found.part("test"), criterion=criterion).leaks == []
    assert split(proteins[::-1], criterion=criterion).placements[::-1] == found.placements


def test_split_mends_what_its_first_pass_missed(monkeypatch):
    monkeypatch.setattr(importlib.import_module("refalign.datasets.split"), "MARGIN", 1e-200)
    found = split(families(3, 2), {"a": 1, "b": 1, "c": 1})
    assert [len({one.id[:2] for one in found.part(name)}) for name in "abc"] == [1, 1, 1]


def test_the_seed_deals_again_and_no_part_is_left_empty():
    proteins = unrelated(20)
    tests = [split(proteins, criterion="none", seed=seed).part("test") for seed in (0, 1)]
    assert len(tests[0]) == len(tests[1]) == 4
    assert tests[0] != tests[1]
    assert len(split(proteins[:2], {"a": 99, "b": 1}, criterion="none").part("b")) == 1
    with pytest.raises(InputError, match="too few clusters"):
        split([Protein("a", "MKW"), Protein("b", "MKW")])
    with pytest.raises(InputError, match="above 0"):
        split(proteins, {"a": 1, "b": 0})
