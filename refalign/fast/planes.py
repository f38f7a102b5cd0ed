"""One profile against thousands of targets on bit planes: the fast path under CPython.

The targets are written end to end, each after a separator that stands for its column 0. This
stream is cut into equal lanes wherever the cuts fall, so that unequal lengths waste nothing. Word
``w`` holds position ``w`` of every lane. The grid is filled a row at a time.

It needs ``gap_open >= gap_extend``. An insertion never opens from a deletion here, since the same
two gaps in the other order score alike.
"""

from __future__ import annotations

import functools
import itertools
import math
import operator
from collections.abc import Iterable, Iterator, Sequence

from ..spec.matrices import Profile
from ..spec.rules import Rules
from .plane_arithmetic import Planes, add, bits_of, constant, maximum, only, subtract, where_equal
from .profiles import profile_length, score_bounds

STREAM_RESIDUES = 2_000_000  # bounds the working memory, at about 25 bytes each
CACHED_PLANES = 160  # enough for all the rows of a substitution matrix

Row = list[Planes]
"""A number for each position of the stream, word by word."""


class Stream:
    """Targets laid out in lanes, in about a byte a residue."""

    def __init__(self, targets: Sequence[bytes]) -> None:
        self.targets = targets
        self.longest = max(map(len, targets))
        self.last_positions = [n - 1 for n in itertools.accumulate(len(t) + 1 for t in targets)]
        size = self.last_positions[-1] + 1
        # More words mean more operations; fewer mean more gaps that cross from lane to lane.
        self.words = max(1, math.isqrt(size) // 64)
        self.lanes = -(-size // self.words)
        self.every_lane = (1 << self.lanes) - 1
        text = b"\0" + b"\0".join(targets)
        self.letters = [letter for letter in range(256) if letter in text]
        self.letter_bits = [
            bits_of(text, p, self.words) for p in range(self.letters[-1].bit_length())
        ]
        kinds = b"".join([b"\0" + b"\1" * len(target) for target in targets])
        self.residues = bits_of(kinds, 0, self.words)
        following = [*self.residues[1:], self.residues[0] >> 1]
        self.last = [mask ^ self.every_lane for mask in following]
        self.unbroken = functools.reduce(operator.and_, self.residues)

    def letter_masks(self) -> dict[int, list[int]]:
        """Where each letter stands."""
        masks = where_equal(self.letter_bits, self.residues)
        return {letter: masks[letter] for letter in self.letters}

    def with_deletions(self, row: Row, opened: Row, extend: int) -> Row:
        """Raise a row by the gaps that run along it. ``opened`` is what each cell hands on."""
        every_lane, result = self.every_lane, []
        gap = [0] * len(row[0])
        for best, fresh, residues in zip(row, opened, self.residues):
            gap = only(gap, residues)
            result.append(maximum(best, gap))
            gap = maximum(fresh, *subtract(gap, extend, every_lane))
        # What leaves a lane enters the next, and may cross 1, 2, 4 ... whole lanes on its way.
        gap, crossable, span = [x << 1 & every_lane for x in gap], self.unbroken, 1
        while crossable:
            crossed, valid = subtract(gap, span * self.words * extend, every_lane)
            if not valid & crossable:
                break
            gap = maximum(gap, [x << span for x in crossed], (valid & crossable) << span)
            crossable, span = crossable & crossable >> span, 2 * span
        alive = every_lane
        for w, residues in enumerate(self.residues):
            alive &= residues
            if not alive:
                break
            result[w] = maximum(result[w], gap, alive)
            gap, valid = subtract(gap, extend, every_lane)
            alive &= valid
        return result

    def largest_of_each(self, row: Row) -> list[int]:
        """Each target's largest number, which a gap that costs nothing carries to its end."""
        size = self.lanes // 8 + 1
        words = [
            [x.to_bytes(size, "little") for x in reversed(planes)]
            for planes in self.with_deletions(row, row, 0)
        ]
        numbers = []
        for position in self.last_positions:
            lane, w = divmod(position, self.words)
            number, byte, bit = 0, lane >> 3, lane & 7
            for plane in words[w]:
                number = number << 1 | plane[byte] >> bit & 1
            numbers.append(number)
        return numbers


class Sweep:
    """The grid of one profile and one stream. Scores take ``bits`` planes and stop at 0."""

    def __init__(self, profile: Profile, stream: Stream, rules: Rules, bits: int) -> None:
        self.profile, self.stream, self.rules, self.bits = profile, stream, rules, bits
        self.best: Row = [[0] * bits] * stream.words
        self.insertions = self.best
        self.overflows = [0] * stream.words

    def score_rows(self) -> Iterator[Iterable[Sequence[int]]]:
        """Each row's scores in two's complement, under a last plane that flags those ≥ 0."""
        masks, bits, nowhere = self.stream.letter_masks(), self.bits, [0] * self.stream.words

        @functools.lru_cache(maxsize=CACHED_PLANES)
        def any_of(letters: tuple[int, ...]) -> list[int]:
            if not letters:
                return nowhere
            words = zip(*[masks[letter] for letter in letters])
            return [functools.reduce(operator.or_, word) for word in words]

        for scores in zip(*[self.profile[letter] for letter in masks]):
            raised = {letter: max(0, score + (1 << bits)) for letter, score in zip(masks, scores)}
            planes = [tuple([x for x in raised if raised[x] >> p & 1]) for p in range(bits + 1)]
            yield zip(*map(any_of, planes))

    def advance(self, scores: Iterable[Sequence[int]]) -> None:
        gap_open, extend, every_lane = *self.rules[:2], self.stream.every_lane
        diagonals = [[x << 1 & every_lane for x in self.best[-1]], *self.best[:-1]]
        row, opened, insertions = [], [], []
        for w, (diagonal, score, insertion) in enumerate(zip(diagonals, scores, self.insertions)):
            pair, carry = add(diagonal, score)
            self.overflows[w] |= carry & score[-1]
            row.append(maximum(insertion, pair, carry | score[-1]))
            opened.append(only(*subtract(row[w], gap_open, every_lane)))
            insertions.append(maximum(opened[w], *subtract(insertion, extend, every_lane)))
        self.best, self.insertions = self.stream.with_deletions(row, opened, extend), insertions


def _local_scores(profile: Profile, stream: Stream, rules: Rules) -> list[int]:
    """Use few planes, which hold nearly all chance scores, and rescore what overflows them."""

    def scores_in(bits: int, stream: Stream) -> list[int]:
        sweep = Sweep(profile, stream, rules, bits)
        best = sweep.best
        for scores in sweep.score_rows():
            sweep.advance(scores)
            best = list(map(maximum, best, sweep.best))
        return stream.largest_of_each([[*x, over] for x, over in zip(best, sweep.overflows)])

    high = score_bounds(profile)[1]
    bits = max(1, 5 * high).bit_length()
    scores = scores_in(bits, stream)
    overflowed = [t for t, score in enumerate(scores) if score >> bits]
    if overflowed:
        few = Stream([stream.targets[t] for t in overflowed])
        reach = high * min(profile_length(profile), few.longest)
        for t, score in zip(overflowed, scores_in(reach.bit_length(), few)):
            scores[t] = score
    return scores


def _global_scores(profile: Profile, stream: Stream, rules: Rules) -> list[int]:
    """Every score is raised by ``zero``, so that no cell's best is negative."""
    m, n, free = profile_length(profile), stream.longest, rules.free_ends
    zero = rules.gap_cost(m + 1) + rules.gap_cost(n + 1)
    bits = max(1, zero + score_bounds(profile)[1] * min(m, n)).bit_length()
    sweep = Sweep(profile, stream, rules, bits)
    separators = [mask ^ stream.every_lane for mask in stream.residues]
    starts = [stream.every_lane] * stream.words if "b-start" in free else separators
    sweep.advance([*constant(zero, bits, mask), mask] for mask in starts)
    column_zero = [constant(zero, bits, mask) for mask in separators]
    best = sweep.best
    for scores in sweep.score_rows():
        if "a-start" in free:
            sweep.insertions = list(map(maximum, sweep.insertions, column_zero))
        sweep.advance(scores)
        best = list(map(maximum, best, sweep.best)) if "a-end" in free else sweep.best
    ends = list(map(only, best, stream.last))
    if "b-end" in free:
        ends = list(map(maximum, ends, sweep.best))
    return [score - zero for score in stream.largest_of_each(ends)]


class PlaneTargets:
    """Targets laid out once, for any number of profiles."""

    def __init__(self, targets: Iterable[bytes]) -> None:
        self.streams = []
        batch, size = [], 0
        for target in targets:
            batch.append(target)
            size += len(target) + 1
            if size >= STREAM_RESIDUES:
                self.streams.append(Stream(batch))
                batch, size = [], 0
        if batch:
            self.streams.append(Stream(batch))

    def scores(self, profile: Profile, rules: Rules) -> list[int]:
        """``spec.dp.optimal_score`` of the profile and each target."""
        kernel = _local_scores if rules.mode == "local" else _global_scores
        return [score for stream in self.streams for score in kernel(profile, stream, rules)]
