"""Global scores of a batch of pairs, a pair a lane: into the lanes, through a kernel, and out."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ..spec.matrices import Profile
from ..spec.rules import ENDS, Rules
from .differences import affine_column, flat_gap_rises
from .lanes import ON_PYPY, PRIMING_STEPS, WORD_BITS, Lanes, lanes_of, specialise
from .profiles import transposed

BYTE_LANES = 512  # under CPython; more would gain little, and pad unequal lengths more
TRACED_LANES = 32  # a traceback keeps every column
CACHED_LETTERS = 64
OTHER_END = {"a-start": "b-start", "b-start": "a-start", "a-end": "b-end", "b-end": "a-end"}


def fits_differences(rules: Rules) -> bool:
    return rules.mode == "global" and rules.gap_open >= rules.gap_extend


def mirrored(rules: Rules) -> Rules:
    """The same rules, with the parts of ``a`` and ``b`` exchanged."""
    return rules._replace(free_ends=frozenset(OTHER_END[end] for end in rules.free_ends))


def global_scores(profile: Profile, targets: Sequence[bytes], rules: Rules) -> list[int]:
    """``spec.dp.optimal_score`` for each target. The targets take the lanes, so they play ``a``."""
    table, query = transposed(profile)
    batcher = Batcher(table, mirrored(rules))
    scores = [0] * len(targets)
    for numbers in batcher.split(sorted(range(len(targets)), key=lambda t: len(targets[t]))):
        found = Batch(batcher, [targets[t] for t in numbers]).against_one(query)
        for t, score in zip(numbers, found):
            scores[t] = score
    return scores


class Batcher:
    """The lanes and the kernel for a table of scores, ``table[y][x]``, and global rules.

    The sequences in the lanes have the letters ``x``, and play the part of ``a``.
    """

    def __init__(self, table: Sequence[Sequence[int]], rules: Rules, traced: bool = False) -> None:
        low, high = min(0, *map(min, table)), max(0, *map(max, table))
        gap_open, extend = rules[:2]
        self.rules = rules
        self.flat = not traced and low == extend == 0 and rules.free_ends == frozenset(ENDS)
        raised = 0 if self.flat else 2 * gap_open
        # A pair that scores less than two openings is never needed, so it may score just that.
        self.table = [[max(0, score + raised) for score in row] for row in table]
        width = (high + raised + gap_open - extend).bit_length() + 1
        # CPython moves whole bytes in and out of an integer far faster than it shifts bits.
        self.bytewise = not ON_PYPY and width <= 8
        self.translations = [bytes(row).ljust(256) for row in self.table] if self.bytewise else []
        self.width = 8 if self.bytewise else width
        self.count = BYTE_LANES if self.bytewise else max(1, WORD_BITS // width)
        if traced:
            self.count = min(self.count, TRACED_LANES)

    def split(self, numbers: list[int]) -> list[list[int]]:
        return [numbers[start : start + self.count] for start in range(0, len(numbers), self.count)]


class Batch:
    """Up to ``batcher.count`` sequences, ready to meet their partners."""

    def __init__(self, batcher: Batcher, sequences: Sequence[bytes]) -> None:
        self.batcher, self.sequences, self.rules = batcher, sequences, batcher.rules
        count = len(sequences) if batcher.bytewise else batcher.count
        self.lanes, self.kernel = _primed(batcher.flat, batcher.width, *self.rules[:2], count)
        self.height = max(map(len, sequences))
        self.base = self.lanes.GUARDS - (self.lanes.OPEN if batcher.flat else 0)
        self.by_letter: list[list[int]] = [[]] * len(batcher.table)

    def against_one(self, b: Sequence[int]) -> list[int]:
        """The lanes share a partner, so each of its letters is packed only once."""
        count, by_letter = len(self.sequences), self.by_letter
        if len(by_letter) > CACHED_LETTERS:
            return self.scores((self.column([letter] * count) for letter in b), [len(b)] * count)
        for letter in b:
            if not by_letter[letter]:
                by_letter[letter] = self.column([letter] * count)
        return self.scores([by_letter[letter] for letter in b], [len(b)] * count)

    def against_each(self, partners: Sequence[bytes]) -> list[int]:
        letters = itertools.zip_longest(*partners, fillvalue=-1)
        return self.scores(map(self.column, letters), [len(b) for b in partners])

    def column(self, letters: Sequence[int]) -> list[int]:
        """Each lane's scores against its own letter. They are 0 past its end, and for letter −1."""
        height, base = self.height, self.base
        if self.batcher.bytewise:
            translations = [*self.batcher.translations, bytes(256)]
            pairs = zip(self.sequences, letters)
            text = b"".join([a.translate(translations[y]).ljust(height, b"\0") for a, y in pairs])
            return [int.from_bytes(text[i::height], "little") + base for i in range(height)]
        words = [base] * height
        for k, y in enumerate(letters):
            if y >= 0:
                _add_lane(words, self.batcher.table[y], self.sequences[k], k * self.lanes.WIDTH)
        return words

    def unpack(self, words: list[int], lengths: Sequence[int]) -> list[Sequence[int]]:
        """The first ``lengths[k]`` values of each lane ``k``."""
        lanes = self.lanes
        if self.batcher.bytewise:
            text = b"".join([word.to_bytes(lanes.COUNT, "little") for word in words])
            return [text[k : n * lanes.COUNT : lanes.COUNT] for k, n in enumerate(lengths)]
        return [[lanes.lane(words[i], k) for i in range(n)] for k, n in enumerate(lengths)]

    def scores(self, columns: Iterable[list[int]], widths: Sequence[int]) -> list[int]:
        if not self.batcher.flat:
            return self.affine_scores(columns, widths)
        rises = self.kernel(self.lanes, columns, self.height)
        return [sum(lane) for lane in self.unpack(rises, [self.height] * len(widths))]

    def affine_scores(self, columns: Iterable[list[int]], widths: Sequence[int]) -> list[int]:
        """Collect the differences along each lane's last row and last column, and add them up."""
        lanes, rules, heights = self.lanes, self.rules, [len(a) for a in self.sequences]
        kernel, free = self.kernel, rules.free_ends
        ends_at_row, ends_at_column = self.masks(heights), self.masks(widths)
        last_rows = ends_at_row[1:]
        downs = self.border("a-start" in free, self.height)
        deletions, last_row = downs[:], []
        last_column = [word & ends_at_column[0] for word in downs]
        tops = self.border("b-start" in free, max(widths))
        for scores, top, ending in zip(columns, tops, ends_at_column[1:]):
            bottom = kernel(lanes, scores, downs, deletions, top, last_rows)
            last_row.append(bottom | top & ends_at_row[0])
            if ending:
                last_column = [word | down & ending for word, down in zip(last_column, downs)]
        found = []
        for row, column in zip(self.unpack(last_row, widths), self.unpack(last_column, heights)):
            m, n = len(column), len(row)
            corner = sum(row) - n * rules.gap_open
            corner -= rules.gap_cost(m) if m and "a-start" not in free else 0
            ends = [line for line, end in [(column, "a-end"), (row, "b-end")] if end in free]
            found.append(corner + max([0, *[_gain(line, rules.gap_open) for line in ends]]))
        return found

    def border(self, free: bool, length: int) -> list[int]:
        """The differences along row 0 or column 0."""
        if free:
            return [self.lanes.OPEN] * length
        return [0] * min(1, length) + [self.lanes.OPEN - self.lanes.EXTEND] * (length - 1)

    def masks(self, lengths: Sequence[int]) -> list[int]:
        """For each length, the lanes that have it."""
        masks = [0] * (max(lengths) + 1)
        for k, length in enumerate(lengths):
            masks[length] |= self.lanes.TOP << k * self.lanes.WIDTH
        return masks


@functools.lru_cache(maxsize=256)
def _primed(
    flat: bool, width: int, gap_open: int, extend: int, count: int
) -> tuple[type[Lanes], Callable[..., Any]]:
    lanes = lanes_of(width, gap_open, extend, count * width)
    kernel: Callable[..., Any] = specialise(flat_gap_rises if flat else affine_column, lanes)
    if ON_PYPY:
        scores, zeros = [lanes.GUARDS] * PRIMING_STEPS, [0] * PRIMING_STEPS
        if flat:
            kernel(lanes, [scores], PRIMING_STEPS)
        else:
            kernel(lanes, scores, zeros[:], zeros[:], 0, zeros)
    return lanes, kernel


def _add_lane(words: list[int], scores: list[int], sequence: bytes, shift: int) -> None:
    unit, i = 1 << shift, 0
    while i < len(sequence):
        words[i] += scores[sequence[i]] * unit
        i += 1


def _gain(differences: Sequence[int], gap_open: int) -> int:
    """By how much the best cell on the way to the last corner beats it."""
    gain = 0
    for difference in differences:
        gain = max(0, gain + gap_open - difference)
    return gain
