"""``spec.network`` with several sums to a word, and no work for the many inputs that are 0."""

from __future__ import annotations

from ..spec.network import CEILING, WEIGHT_BITS, Layer, Network
from .products import Packing, add_products, reach

STRETCH = 512  # positions at a time, which keeps their sums in the cache


class PackedLayer:
    def __init__(self, layer: Layer) -> None:
        self.offsets, self.bias = list(layer.offsets), list(layer.bias)
        columns = list(zip(*[row for matrix in layer.weights for row in matrix]))
        self.packing = packing = Packing(len(layer.bias), reach(columns, CEILING))
        # An input's row holds what it adds to each of the positions that read it.
        self.rows = [
            [word for row in rows for word in packing.pack(row)] for rows in zip(*layer.weights)
        ]

    def add_to(self, stream: list[list[int]], inputs: list[list[int]], shift: int) -> None:
        """Add the convolution of the inputs, shifted and clipped. They may be the stream."""
        packing, size = self.packing, self.packing.words
        totals = [[0] * size for _ in inputs]
        for i, values in enumerate(inputs):
            parts = self.parts(values, shift)
            for tap, offset in enumerate(self.offsets):
                if 0 <= i - offset < len(inputs):
                    _add(totals[i - offset], parts, tap * size)
        for sums, total in zip(stream, totals):
            values, bias, k = packing.unpack(total), self.bias, 0
            while k < len(sums):
                sums[k] += values[k] + bias[k]
                k += 1

    def parts(self, values: list[int], shift: int) -> list[int]:
        places, count, least, k = [0] * (len(values) + 1), 0, 1 << shift, 0
        while k < len(values):  # without a branch, which would be mispredicted
            places[count] = k
            count, k = count + (values[k] >= least), k + 1
        rows, factors, k = [self.rows[0]] * count, [0] * count, 0
        while k < count:
            rows[k], factors[k] = self.rows[places[k]], min(values[places[k]] >> shift, CEILING)
            k += 1
        parts = [0] * len(self.rows[0])
        add_products(parts, rows, factors)
        return parts


def _add(total: list[int], parts: list[int], start: int) -> None:
    k = 0
    while k < len(total):
        total[k] += parts[start + k]
        k += 1


class PackedNetwork:
    def __init__(self, network: Network) -> None:
        self.first, self.last = PackedLayer(network.first), PackedLayer(network.last)
        self.inner = [PackedLayer(layer) for layer in network.inner]
        layers = network.first, *network.inner, network.last
        self.margin = sum(max(map(abs, layer.offsets)) for layer in layers)

    def run(self, features: list[list[int]]) -> list[list[int]]:
        """Equal to ``run_network``, for features from 0 to ``CEILING``."""
        outputs: list[list[int]] = []
        for start in range(0, len(features), STRETCH):
            before = min(start, self.margin)
            some = features[start - before : start + STRETCH + self.margin]
            outputs += self._run(some)[before : before + STRETCH]
        return outputs

    def _run(self, features: list[list[int]]) -> list[list[int]]:
        stream = [[0] * len(self.first.bias) for _ in features]
        self.first.add_to(stream, features, 0)
        for layer in self.inner:
            layer.add_to(stream, stream, WEIGHT_BITS)
        both = [sums + [x << WEIGHT_BITS for x in own] for sums, own in zip(stream, features)]
        outputs = [[0] * len(self.last.bias) for _ in features]
        self.last.add_to(outputs, both, WEIGHT_BITS)
        return outputs
