"""Profiles as the kernels want them: with known bounds, and packed into lanes.

A template's profile may meet just one query, and writing out its rows would cost more than the
alignment. The two lazy kinds here are packed straight from their parts.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from ..spec.matrices import Profile
from .lanes import Lanes

Bounds = tuple[int, int]


class LazyProfile(Sequence[Sequence[int]]):
    """A ``Profile`` whose rows are written out when they are first asked for."""

    def __init__(self, letter_count: int, length: int, bounds: Bounds) -> None:
        self.letter_count, self.length, self.bounds = letter_count, length, bounds
        self.rows: dict[int, list[int]] = {}

    def __len__(self) -> int:
        return self.letter_count

    def __getitem__(self, letter: Any) -> Any:
        if letter not in self.rows:
            self.rows[letter] = self.write_row(range(self.letter_count)[letter])
        return self.rows[letter]

    def write_row(self, letter: int) -> list[int]:
        raise NotImplementedError


class CodedProfile(LazyProfile):
    """``table[letter][codes[letter × stride + i]]``.

    With no stride, the codes are a sequence and the table is a matrix. With a stride of the
    profile's length, each letter has its own codes, as in a PSSM that is stored as bytes.
    """

    def __init__(self, table: Profile, bounds: Bounds, codes: bytes, stride: int = 0) -> None:
        super().__init__(len(table), stride or len(codes), bounds)
        self.table, self.codes, self.stride = table, codes, stride

    def write_row(self, letter: int) -> list[int]:
        scores, start = self.table[letter], letter * self.stride
        return [scores[code] for code in self.codes[start : start + self.length]]


class SummedProfile(LazyProfile):
    """``weight × first[a] + second[y]`` for the letter ``y × len(first) + a``, as in the GPSSM.

    Packing is linear, so the two small terms are packed and the many letters only summed.
    """

    def __init__(self, first: Profile, weight: int, second: Profile) -> None:
        (low, high), (less, more) = score_bounds(first), score_bounds(second)
        bounds = weight * low + less, weight * high + more
        super().__init__(len(first) * len(second), profile_length(first), bounds)
        self.first, self.weight, self.second = first, weight, second

    def write_row(self, letter: int) -> list[int]:
        y, a = divmod(letter, len(self.first))
        return _weighted_sum(self.first[a], self.weight, self.second[y])


def _weighted_sum(first: Sequence[int], weight: int, second: Sequence[int]) -> list[int]:
    total = list(second)
    for i in range(len(total)):
        total[i] += weight * first[i]
    return total


def profile_length(profile: Profile) -> int:
    return profile.length if isinstance(profile, LazyProfile) else len(profile[0])


def written_out(table: Profile, codes: bytes) -> Profile:
    """The profile ``table[letter][codes[i]]``."""
    return [[row[x] for x in codes] for row in table]


def transposed(profile: Profile) -> tuple[Profile, list[int]]:
    """The distinct columns, and which each position has. A matrix's profile has few of them."""
    kinds: dict[tuple[int, ...], int] = {}
    positions = [kinds.setdefault(scores, len(kinds)) for scores in zip(*profile)]
    return [list(scores) for scores in kinds] or [[0] * len(profile)], positions


def profile_stretch(profile: Profile, positions: range) -> Profile:
    if isinstance(profile, SummedProfile):
        first, second = (
            profile_stretch(term, positions) for term in (profile.first, profile.second)
        )
        return SummedProfile(first, profile.weight, second)
    return [row[positions.start : positions.stop] for row in profile]


def score_bounds(profile: Profile) -> Bounds:
    """A lower and an upper bound of the scores, with 0 between them."""
    if isinstance(profile, LazyProfile):
        return profile.bounds
    low = high = 0
    for row in profile:
        for score in row:
            if score < low:
                low = score
            elif score > high:
                high = score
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
        unit, count = 1 << k * lanes.WIDTH, min(words, profile_length(profile) - start)
        if isinstance(profile, CodedProfile):
            scores, codes = profile.table[letter], profile.codes
            start += letter * profile.stride
            for i in range(count):
                packed[i] += scores[codes[start + i]] * unit
        else:
            row = profile[letter]
            for i in range(count):
                packed[i] += row[start + i] * unit
    return packed
