"""``differences.flat_gap_rises`` on bit planes, a pair a lane: SD scores under CPython."""

from __future__ import annotations

import functools
import operator
from collections.abc import Iterator, Sequence

from ..spec.matrices import Profile
from .plane_arithmetic import (
    Planes,
    add,
    bits_of,
    constant,
    difference,
    maximum,
    only,
    subtract,
    where_equal,
)

OVERHEAD = 7000  # what starting an operation costs, in lanes
MOST_RESIDUES = 16_000_000  # in a group, with its padding, at about 4 bytes each


def alike_groups(numbers: list[int], sizes: Sequence[Sequence[int]]) -> Iterator[list[int]]:
    """Halve the pairs by either length, for as long as less padding makes up for fewer lanes."""

    def longest(group: list[int]) -> list[int]:
        return [max(map(lengths.__getitem__, group)) for lengths in sizes]

    def cost(group: list[int]) -> int:
        m, n = longest(group)
        return m * n * (len(group) + OVERHEAD)

    middle = len(numbers) // 2
    if middle:
        orders = [sorted(numbers, key=lengths.__getitem__) for lengths in sizes]
        halved, order = min((cost(one[:middle]) + cost(one[middle:]), one) for one in orders)
        if halved < cost(numbers) or len(numbers) * sum(longest(numbers)) > MOST_RESIDUES:
            yield from alike_groups(order[:middle], sizes)
            yield from alike_groups(order[middle:], sizes)
            return
    yield numbers


def flat_gap_scores(
    firsts: Sequence[bytes], seconds: Sequence[bytes], table: Profile, gap_open: int
) -> list[int]:
    """``table[y][x]`` scores letter ``x`` of a first against ``y`` of its second."""
    every_lane, high = (1 << len(firsts)) - 1, max(map(max, table))
    bits = max(1, high, gap_open).bit_length()
    xs, rows = _letter_masks(firsts, len(table))
    ys, columns = _letter_masks(seconds, len(table))
    zero, full_credit = [0] * bits, constant(gap_open, bits, every_lane)
    downs, credits = [zero] * len(rows), [full_credit] * len(rows)
    setting = [
        [[k for k, y in enumerate(ys) if table[y][x] >> p & 1] for x in xs] for p in range(bits)
    ]
    for column in columns:
        # If every lane had the letter x in its first, plane p of the scores would be this.
        by_letter = [[_union(map(column.__getitem__, ks)) for ks in plane] for plane in setting]
        across, credit = zero, full_credit
        for i, row in enumerate(rows):
            score = [_union(map(operator.and_, row, plane)) for plane in by_letter]
            raised, carry = add(score, credit)
            raised.append(carry)
            down, credit = downs[i], credits[i]
            best = maximum(maximum(down, across), *subtract(raised, gap_open, every_lane))
            downs[i], across = difference(best, across)[0], difference(best, down)[0]
            rest, borrow = difference(raised, [*best, 0])
            credits[i] = only(rest[:bits], borrow ^ every_lane)
    total: Planes = [0] * (1 + high * len(rows)).bit_length()
    for down in downs:
        total = add(total, down + [0] * len(total))[0]
    digits = [f"{plane:0{len(firsts)}b}" for plane in reversed(total)]
    return [int("".join(number), 2) for number in zip(*digits)][::-1]


def _union(masks: Iterator[int]) -> int:
    return functools.reduce(operator.or_, masks, 0)


def _letter_masks(sequences: Sequence[bytes], padding: int) -> tuple[list[int], list[list[int]]]:
    """The letters that occur, and for each position the lanes that have each of them."""
    length = max(map(len, sequences))
    text = b"".join([sequence.ljust(length, bytes([padding])) for sequence in sequences])
    letters = [letter for letter in range(padding) if letter in text]
    planes = [bits_of(text, p, length) for p in range(padding.bit_length())]
    masks = where_equal(planes, [(1 << len(sequences)) - 1] * length)
    return letters, [[masks[letter][i] for letter in letters] for i in range(length)]
