"""Profiles as the kernels want them: with known bounds, and packed into lanes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from ..spec.matrices import Profile
from .lanes import Lanes


class SummedProfile(Sequence[Sequence[int]]):
    """``weight × first[a] + second[y]`` for the letter ``y × len(first) + a``, as in the GPSSM.

    Packing is linear, so the two small terms are packed and the many letters only summed.
    """

    def __init__(self, first: Profile, weight: int, second: Profile) -> None:
        self.first, self.weight, self.second = first, weight, second
        self.rows: dict[int, list[int]] = {}

    def __len__(self) -> int:
        return len(self.first) * len(self.second)

    def __getitem__(self, letter: Any) -> Any:
        if letter not in self.rows:
            y, a = divmod(letter, len(self.first))
            self.rows[letter] = _weighted_sum(self.first[a], self.weight, self.second[y])
        return self.rows[letter]


def _weighted_sum(first: Sequence[int], weight: int, second: Sequence[int]) -> list[int]:
    total = list(second)
    for i in range(len(total)):
        total[i] += weight * first[i]
    return total


def profile_length(profile: Profile) -> int:
    return len(profile.first[0] if isinstance(profile, SummedProfile) else profile[0])


def profile_stretch(profile: Profile, positions: range) -> Profile:
    if isinstance(profile, SummedProfile):
        first, second = (
            profile_stretch(term, positions) for term in (profile.first, profile.second)
        )
        return SummedProfile(first, profile.weight, second)
    return [row[positions.start : positions.stop] for row in profile]


def score_bounds(profile: Profile) -> tuple[int, int]:
    """A lower and an upper bound of the scores, with 0 between them."""
    if isinstance(profile, SummedProfile):
        (low, high), (less, more) = score_bounds(profile.first), score_bounds(profile.second)
        return profile.weight * low + less, profile.weight * high + more
    low = high = 0
    for row in profile:
        for score in row:
            low, high = min(low, score), max(high, score)
    return low, high


def pack_profiles(
    lanes: type[Lanes],
    stretches: Sequence[tuple[Profile, int]],
    words: int,
    letters: Iterable[int],
) -> list[list[int]]:
    """The guarded scores of each of ``letters``; other letters get an empty row.

    Lane ``k`` holds ``words`` positions of the profile ``stretches[k]``, from the given start.
    Positions past a profile's end score 0, which cannot raise a local score.
    """
    example = stretches[0][0]
    rows: list[list[int]] = [[]] * len(example)
    if not isinstance(example, SummedProfile):
        for letter in letters:
            rows[letter] = _pack_row(lanes, stretches, words, letter, lanes.GUARDS)
        return rows
    summed: list[tuple[Any, int]] = list(stretches)
    firsts = [(profile.first, start) for profile, start in summed]
    seconds = [(profile.second, start) for profile, start in summed]
    split = {letter: divmod(letter, len(example.first)) for letter in letters}
    first = {a: _pack_row(lanes, firsts, words, a, 0) for a in {a for _, a in split.values()}}
    second = pack_profiles(lanes, seconds, words, {y for y, _ in split.values()})
    for letter, (y, a) in split.items():
        rows[letter] = _weighted_sum(first[a], example.weight, second[y])
    return rows


def _pack_row(
    lanes: type[Lanes], stretches: Sequence[tuple[Profile, int]], words: int, letter: int, base: int
) -> list[int]:
    packed = [base] * words
    for k, (profile, start) in enumerate(stretches):
        row, unit = profile[letter], 1 << k * lanes.WIDTH
        for i in range(min(words, len(row) - start)):
            packed[i] += row[start + i] * unit
    return packed
