"""A residual network of dilated convolutions, in integers, so that every interpreter agrees.

Each layer adds to a running sum at each position, having read that sum here and at one distance
to either side. The distances grow, so the outputs depend on some 70 residues.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

Vectors = Sequence[Sequence[int]]

WEIGHT_BITS = 7
"""A weight of 1 is written 128."""
CEILING = 255


class Layer(NamedTuple):
    offsets: Sequence[int]
    weights: Sequence[Vectors]
    """``weights[tap][input][output]``, for the position at ``offsets[tap]`` from this one."""
    bias: Sequence[int]


class Network(NamedTuple):
    first: Layer
    inner: Sequence[Layer]
    last: Layer
    """Reads the last activations, followed by the features."""


def convolve(layer: Layer, inputs: Vectors) -> list[list[int]]:
    """Positions beyond the ends add nothing.

    >>> convolve(Layer([-1, 0], [[[10]], [[1]]], [5]), [[1], [2], [3]])
    [[6], [17], [28]]
    """
    outputs = [list(layer.bias) for _ in inputs]
    for i, sums in enumerate(outputs):
        for offset, matrix in zip(layer.offsets, layer.weights):
            if 0 <= i + offset < len(inputs):
                for value, row in zip(inputs[i + offset], matrix):
                    for k, weight in enumerate(row):
                        sums[k] += value * weight
    return outputs


def activate(sums: Sequence[int]) -> list[int]:
    return [min(max(x >> WEIGHT_BITS, 0), CEILING) for x in sums]


def run_network(network: Network, features: Vectors) -> list[list[int]]:
    stream = convolve(network.first, features)
    for layer in network.inner:
        added = convolve(layer, [activate(sums) for sums in stream])
        stream = [[x + y for x, y in zip(sums, more)] for sums, more in zip(stream, added)]
    return convolve(network.last, [[*activate(sums), *own] for sums, own in zip(stream, features)])
