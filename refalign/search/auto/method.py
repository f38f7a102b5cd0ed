"""How ``auto`` sees a protein: a row of learned positions, and the letters nearest to them."""

from __future__ import annotations

import functools
import zlib
from typing import Any

from ...fast.letters import LetterProfile, Speller
from ...fast.paths import within_limits
from ...predict import model
from ...spec import features, letters, network, paths
from ...spec.alphabet import encode
from ...spec.evidence import Chance
from ...spec.matrices import Profile
from ...spec.monotony import without_monotony
from ...spec.protein import Protein
from ...spec.sketch import sketch, windows
from ..entry import Entry
from ..methods import Method
from .stored import positions_of, signed_bytes

OUTPUT_STEP = model.OUTPUT_GAIN * (features.ONE << network.WEIGHT_BITS) // paths.UNIT


class LetterMethod(Method):
    name, rules, scale = "auto", letters.RULES, letters.SCALE
    alphabet = "letters"

    def parameters(self) -> dict[str, Any]:
        with open(model.WEIGHTS, "rb") as file:
            return {"weights": zlib.crc32(file.read())}

    def query(self, protein: Protein) -> Entry:
        outputs = model.network_outputs(model.MATCHING, protein)
        lowered = without_monotony([_position(x) for x in outputs], model.weights()["monotony"])
        positions = [within_limits(position) for position in lowered]
        axes = model.weights()["sketch"]
        sketches = [sketch(positions[x.start : x.stop], axes) for x in windows(len(positions))]
        return Entry(
            protein.id,
            protein.description,
            protein.sequence,
            *(protein.observed or protein.predicted or model.likeliest_states(outputs)),
            bytes([_speller().nearest_letter(position) for position in positions]),
            signed_bytes(positions + sketches),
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
def chance() -> Chance:
    return Chance(model.weights()["thresholds"])
