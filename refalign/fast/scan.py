"""Score many profiles against many targets, by the fastest exact kernel that the rules allow."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..spec import dp
from ..spec.matrices import Profile
from ..spec.rules import Rules
from .lanes import ON_PYPY
from .local import local_scores

if TYPE_CHECKING:
    from .planes import PlaneTargets

WORTH_PLANES = 1000  # target residues, under CPython


class Targets:
    """Encoded sequences, with whatever the kernels work out about them once."""

    def __init__(self, sequences: Sequence[bytes]) -> None:
        self.sequences = sequences
        self.residues = sum(map(len, sequences))

    @functools.cached_property
    def letters(self) -> list[int]:
        text = b"".join(self.sequences)
        present = [False] * 256
        for letter in text:
            present[letter] = True
        return [letter for letter in range(256) if present[letter]]

    @functools.cached_property
    def planes(self) -> PlaneTargets:
        from .planes import PlaneTargets

        return PlaneTargets(self.sequences)


def score_table(profiles: Sequence[Profile], targets: Targets, rules: Rules) -> list[list[int]]:
    """``table[p][t]`` equals ``spec.dp.optimal_score`` of that profile and that target."""
    if rules.gap_open < rules.gap_extend:  # only the definition's three states tell such gaps apart
        return [[dp.optimal_score(a, b, rules) for b in targets.sequences] for a in profiles]
    if not ON_PYPY and (rules.mode == "global" or targets.residues >= WORTH_PLANES):
        return [targets.planes.scores(profile, rules) for profile in profiles]
    if rules.mode == "local":
        return local_scores(profiles, targets.sequences, rules, targets.letters)
    from .batches import global_scores

    return [global_scores(profile, targets.sequences, rules) for profile in profiles]
