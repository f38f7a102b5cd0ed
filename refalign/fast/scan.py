"""Score many profiles against many targets, by the fastest exact kernel that the rules allow."""

from __future__ import annotations

from collections.abc import Sequence

from ..spec import dp
from ..spec.matrices import Profile
from ..spec.rules import Rules
from .local import fits_lanes, local_scores


class Targets:
    """Encoded sequences, with whatever the kernels work out about them once."""

    def __init__(self, sequences: Sequence[bytes]) -> None:
        self.sequences = sequences
        present = [False] * 256
        for sequence in sequences:
            for letter in sequence:
                present[letter] = True
        self.letters = [letter for letter in range(256) if present[letter]]


def score_table(profiles: Sequence[Profile], targets: Targets, rules: Rules) -> list[list[int]]:
    """``table[p][t]`` equals ``spec.dp.optimal_score`` of that profile and that target."""
    if fits_lanes(rules):
        return local_scores(profiles, targets.sequences, rules, targets.letters)
    return [[dp.optimal_score(a, b, rules) for b in targets.sequences] for a in profiles]
