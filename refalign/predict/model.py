"""Run the shipped networks, which ``training/`` makes."""

from __future__ import annotations

import functools
import gzip
import json
import os
from collections.abc import Sequence
from typing import Any

from ..fast.network import PackedNetwork
from ..spec.features import STATES, features
from ..spec.network import Layer, Network
from ..spec.protein import Protein
from ..spec.pssm import thin
from ..spec.structure import Structure

WEIGHTS = os.path.join(os.path.dirname(__file__), "weights.json.gz")

STRUCTURE, MATCHING = "structure", "matching"
"""The two networks. The first outputs of each score the ``STATES``."""
OUTPUT_GAIN = 4
"""The last layer is scaled up by this, for finer weights."""
STATE_OUTPUTS = 5
"""The further outputs of ``MATCHING`` are a position of ``spec.paths``."""


@functools.cache
def weights() -> dict[str, Any]:
    with gzip.open(WEIGHTS) as file:
        return dict(json.loads(file.read()))


def shipped_network(name: str) -> Network:
    first, *inner, last = (Layer(*layer) for layer in weights()[name])
    return Network(first, inner, last)


@functools.cache
def _packed_network(name: str) -> PackedNetwork:
    return PackedNetwork(shipped_network(name))


def network_outputs(name: str, protein: Protein) -> list[list[int]]:
    if protein.alignment:
        protein = protein._replace(alignment=thin(protein.alignment))
    return _packed_network(name).run(features(protein))


def likeliest_states(outputs: Sequence[list[int]]) -> Structure:
    def track(start: int, states: str) -> str:
        scores = [output[start : start + len(states)] for output in outputs]
        return "".join([states[own.index(max(own))] for own in scores])

    return Structure(track(0, STATES[0]), track(len(STATES[0]), STATES[1]))


def predict(protein: Protein | str) -> Structure:
    """Secondary structure and burial, from a sequence and its alignment or PSSM, if it has one.

    States that the protein comes with are not looked at.

    >>> predict("SPEELLKKALELLKKGDP").ss3[3:13]
    'HHHHHHHHHH'
    """
    if isinstance(protein, str):
        protein = Protein("", protein.upper())
    protein = protein._replace(observed=None, predicted=None)
    return likeliest_states(network_outputs(STRUCTURE, protein))
