import itertools
import random

from refalign.datasets.graph import components, independent_set, members, size


def graph(count, edges):
    partners = [0] * count
    for a, b in edges:
        partners[a] |= 1 << b
        partners[b] |= 1 << a
    return partners


def random_graph(rng, count, density):
    pairs = itertools.combinations(range(count), 2)
    return graph(count, [pair for pair in pairs if rng.random() < density])


def is_independent(partners, mask):
    return not any(partners[node] & mask for node in members(mask))


def test_small_graphs_keep_the_most_that_is_possible():
    rng = random.Random(0)
    for _ in range(60):
        partners = random_graph(rng, 9, rng.random())
        chosen = independent_set(partners, 511)
        assert is_independent(partners, chosen)
        assert size(chosen) == max(size(m) for m in range(512) if is_independent(partners, m))


def test_in_large_graphs_every_dropped_node_has_a_kept_partner():
    rng, nodes = random.Random(1), 2**150 - 1
    for density in (0.005, 0.03, 0.3, 1):
        partners = random_graph(rng, 150, density)
        chosen = independent_set(partners, nodes)
        assert is_independent(partners, chosen)
        assert all(partners[node] & chosen for node in members(nodes ^ chosen))


def test_a_hub_goes_and_a_chain_keeps_every_other_node():
    assert independent_set(graph(100, [(0, k) for k in range(1, 100)]), 2**100 - 1) == 2**100 - 2
    assert size(independent_set(graph(101, zip(range(100), range(1, 101))), 2**101 - 1)) == 51


def test_components():
    assert list(components(graph(5, [(0, 3), (3, 4)]), 31)) == [0b11001, 0b10, 0b100]
