import random

import pytest

from refalign.spec.trust import trust


def test_a_hit_is_as_sure_as_the_link_that_the_query_had_to_it():
    assert trust({1: 70}, own={1: 2}, theirs={1: {}}) == {1: 2}


def test_what_a_weak_link_brings_along_is_weak_too():
    assert trust({1: 70, 2: 60}, own={1: 2}, theirs={1: {2: 40}, 2: {1: 40}}) == {1: 2, 2: 2}


def test_a_stronger_chain_through_a_lesser_hit_counts():
    theirs = {1: {}, 2: {1: 3, 3: 25}, 3: {1: 30}}
    assert trust({1: 90, 2: 60, 3: 50}, own={}, theirs=theirs) == {1: 90, 2: 25, 3: 30}


@pytest.mark.parametrize("seed", range(20))
def test_trust_is_never_lost_nor_made_from_nothing(seed):
    rng = random.Random(seed)

    def links(count):
        return {k: rng.uniform(0, 50) for k in rng.sample(range(12), count)}

    found, own = links(8), links(3)
    trusted = trust(found, own, {hit: links(2) for hit in found})
    assert trusted.keys() == found.keys()
    assert all(own.get(k, 0) <= x <= max(found[k], own.get(k, 0)) for k, x in trusted.items())
