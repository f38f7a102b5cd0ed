"""Thousands of unsigned numbers at once, as bit planes.

Plane ``p`` is one long integer whose bit ``k`` is bit ``p`` of the number in lane ``k``. Sums and
comparisons are then written as a circuit would do them, with ``&``, ``|`` and ``^``, which CPython
applies to a long integer some five times faster than it adds. A mask is a single plane of flags.
"""

from __future__ import annotations

import operator
from collections.abc import Sequence

Planes = list[int]
"""The lowest bit comes first."""


def bits_of(text: bytes, p: int, words: int) -> list[int]:
    """Bit ``p`` of every byte. Each lane takes ``words`` bytes in turn, one for each word."""
    digits = text.translate(bytes([b"01"[byte >> p & 1] for byte in range(256)]))
    return [int(digits[w::words][::-1], 2) for w in range(words)]


def where_equal(bits: Sequence[list[int]], among: list[int]) -> dict[int, list[int]]:
    """For each value, the lanes that hold it, word by word. ``bits[p]`` is from ``bits_of``."""
    masks = {0: among}
    for p, ones in enumerate(bits):
        for low, mask in list(masks.items()):
            masks[low | 1 << p] = list(map(operator.and_, mask, ones))
            masks[low] = list(map(operator.xor, mask, masks[low | 1 << p]))
    return masks


def constant(value: int, bits: int, mask: int) -> Planes:
    """``value`` in the lanes of ``mask``, and 0 in the others."""
    return [mask if value >> p & 1 else 0 for p in range(bits)]


def only(a: Planes, mask: int) -> Planes:
    return [x & mask for x in a]


def add(a: Planes, b: Sequence[int]) -> tuple[Planes, int]:
    """The sum in as many planes as ``a`` has, and the lanes that carry out of it."""
    total, carry = [], 0
    for x, y in zip(a, b):
        either = x ^ y
        total.append(either ^ carry)
        carry = x & y | either & carry
    return total, carry


def difference(a: Planes, b: Planes) -> tuple[Planes, int]:
    """``a − b``, and the lanes where that is negative."""
    rest, borrow = [], 0
    for x, y in zip(a, b):
        differs = x ^ y
        rest.append(differs ^ borrow)
        borrow ^= (borrow ^ y) & differs
    return rest, borrow


def subtract(a: Planes, value: int, every_lane: int) -> tuple[Planes, int]:
    """``a − value``, and the lanes where that is not negative. The others hold rubbish."""
    if not value:
        return a, every_lane
    rest, borrow = [], 0
    for x in a:
        if value & 1:
            x ^= every_lane
            rest.append(x ^ borrow)
            borrow |= x
        else:
            x ^= borrow
            rest.append(x)
            borrow &= x
        value >>= 1
    return rest, 0 if value else borrow ^ every_lane


def maximum(a: Planes, b: Planes, valid: int | None = None) -> Planes:
    """The larger in each lane. Outside the lanes of ``valid``, ``b`` is left out."""
    differences, greater = [], 0
    for x, y in zip(a, b):
        differs = x ^ y
        differences.append(differs)
        greater ^= (greater ^ y) & differs  # the highest bit that differs has the last word
    if valid is not None:
        greater &= valid
    return [x ^ (differs & greater) for x, differs in zip(a, differences)]
