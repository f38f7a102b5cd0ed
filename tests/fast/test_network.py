import random

import pytest

from refalign.fast import network, products
from refalign.spec.network import CEILING, Layer, Network, run_network


def random_layer(rng, offsets, inputs, outputs, largest):
    def row():
        return [rng.randint(-largest, largest) for _ in range(outputs)]

    return Layer(offsets, [[row() for _ in range(inputs)] for _ in offsets], row())


@pytest.mark.parametrize("word_bits", [63, 1 << 14])
@pytest.mark.parametrize("seed", range(8))
def test_packed_network_equals_the_definition(seed, word_bits, monkeypatch):
    monkeypatch.setattr(products, "WORD_BITS", word_bits)
    monkeypatch.setattr(products, "ON_PYPY", word_bits == 63)
    monkeypatch.setattr(network, "STRETCH", 7)
    rng = random.Random(seed)
    width, largest = rng.randint(1, 20), rng.choice([40, 300])
    net = Network(
        random_layer(rng, [-1, 0, 1], 5, width, largest),
        [random_layer(rng, [-d, 0, d], width, width, largest) for d in (1, 4)],
        random_layer(rng, [0], width + 5, 4, largest),
    )
    for length in 0, 1, 3, 30:
        features = [[rng.choice([0, 9, CEILING]) for _ in range(5)] for _ in range(length)]
        assert network.PackedNetwork(net).run(features) == run_network(net, features)


@pytest.mark.parametrize("weight", [-128, -127, 127, 128])
def test_the_largest_sums_stay_in_their_lanes(weight):
    layer = Layer([0], [[[weight, -weight, weight, 0]] * 4], [0] * 4)
    net = Network(layer, [layer], Layer([0], [[[weight, -weight]] * 8], [0, 0]))
    features = [[CEILING] * 4]
    assert network.PackedNetwork(net).run(features) == run_network(net, features)
