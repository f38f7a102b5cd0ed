"""How ``auto`` sees a protein: a row of learned positions, and the letters nearest to them."""

from __future__ import annotations

import functools
import struct
import zlib
from collections.abc import Sequence
from typing import Any

from ...fast.letters import LetterProfile, Speller
from ...fast.paths import within_limits
from ...predict import model
from ...spec import features, letters, network, paths
from ...spec.alphabet import encode
from ...spec.evidence import Chance
from ...spec.matrices import Profile
from ...spec.protein import Protein
from ..entry import Entry
from ..methods import Method

OUTPUT_STEP = model.OUTPUT_GAIN * (features.ONE << network.WEIGHT_BITS) // paths.UNIT


class LetterMethod(Method):
    """An entry's ``profile`` holds its positions as signed bytes, then the indices of its kin."""

    name, rules, scale = "auto", letters.RULES, letters.SCALE
    alphabet = "letters"

    def parameters(self) -> dict[str, Any]:
        with open(model.WEIGHTS, "rb") as file:
            return {"weights": zlib.crc32(file.read())}

    def query(self, protein: Protein) -> Entry:
        outputs = model.network_outputs(model.MATCHING, protein)
        positions = [_position(output) for output in outputs]
        return Entry(
            protein.id,
            protein.description,
            protein.sequence,
            *(protein.observed or protein.predicted or model.likeliest_states(outputs)),
            bytes([_speller().nearest_letter(position) for position in positions]),
            bytes([x & 255 for position in positions for x in position]),
        )

    def profile(self, entry: Entry) -> Profile:
        return LetterProfile(positions_of(entry), model.weights()[self.alphabet])


class ResidueMethod(LetterMethod):
    """For targets that the network has not seen: each residue stands for its average position."""

    alphabet = "residues"

    def target(self, protein: Protein) -> Entry:
        residues = encode(protein.sequence, features.LETTERS)
        return Entry(protein.id, protein.description, protein.sequence, letters=residues)


def _position(output: list[int]) -> list[int]:
    rounded = [(x + OUTPUT_STEP // 2) // OUTPUT_STEP for x in output[model.STATE_OUTPUTS :]]
    return within_limits(rounded)


@functools.cache
def _speller() -> Speller:
    return Speller(model.weights()["choosers"])


@functools.cache
def chance(enriched: bool = True) -> Chance:
    """Enrichment lengthens the tail: once two proteins have drawn on each other, they are alike."""
    return Chance(model.weights()["thresholds"][enriched])


@functools.cache
def position_size() -> int:
    return len(model.weights()["letters"][0])


def positions_of(entry: Entry, stretch: range | None = None) -> list[list[int]]:
    stored, size = entry.profile, position_size()
    stretch = range(len(entry.sequence)) if stretch is None else stretch
    positions = [[0] * size for _ in stretch]
    for i, position in zip(stretch, positions):
        for d in range(size):
            position[d] = (stored[i * size + d] ^ 128) - 128
    return positions


def kin_of(entry: Entry) -> Sequence[int]:
    stored = entry.profile[position_size() * len(entry.sequence) :]
    return struct.unpack(f"<{len(stored) // 4}I", stored)


def with_kin(entry: Entry, kin: Sequence[int]) -> Entry:
    own = entry.profile[: position_size() * len(entry.sequence)]
    return entry._replace(profile=own + struct.pack(f"<{len(kin)}I", *kin))
