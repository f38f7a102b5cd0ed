"""Vectors times a fixed matrix, with several of its columns to a word. See ``lanes``."""

from __future__ import annotations

from collections.abc import Sequence

from .lanes import ON_PYPY

# CPython multiplies a whole row in one step.
WORD_BITS = 63 if ON_PYPY else 1 << 14
SHIFT_MASK = 63 if ON_PYPY else -1  # spares the JIT a range check


class Packing:
    """``size`` signed values, none beyond ``±bound``, in as few words as hold them."""

    def __init__(self, size: int, bound: int) -> None:
        self.size, self.width = size, bound.bit_length() + 1
        self.count = max(1, min(size, WORD_BITS // self.width))
        self.words = -(-size // self.count)
        self.half, self.mask = 1 << self.width - 1, (1 << self.width) - 1
        self.guards = sum(self.half << self.width * k for k in range(self.count))

    def pack(self, values: Sequence[int]) -> list[int]:
        """Value ``k`` goes to word ``k % words``, so that a lane is a run of the values."""
        words, size = [0] * self.words, self.words
        for lane in range(self.count):
            unit, start = 1 << lane * self.width, lane * size
            for k in range(min(size, len(values) - start)):
                words[k] += values[start + k] * unit
        return words

    def unpack(self, words: list[int]) -> list[int]:
        guards, mask, half, width = self.guards, self.mask, self.half, self.width
        if not ON_PYPY:
            guarded = [word + guards for word in words]
            shifts = range(0, self.count * width, width)
            return [(x >> shift & mask) - half for shift in shifts for x in guarded][: self.size]
        values = [0] * self.size
        for lane in range(self.count):
            start, shift = lane * self.words, lane * width & SHIFT_MASK
            k, end = 0, min(self.words, self.size - start)
            while k < end:
                values[start + k] = (words[k] + guards >> shift & mask) - half
                k += 1
        return values


def reach(columns: Sequence[Sequence[int]], largest: int) -> int:
    """How far from 0 a column's product with values from 0 to ``largest`` can lie."""
    farthest = 0
    for column in columns:
        total = size = 0
        for weight in column:
            total, size = total + weight, size + abs(weight)
        farthest = max(farthest, (size + abs(total)) // 2)
    return largest * farthest


def add_products(total: list[int], rows: list[list[int]], factors: list[int]) -> None:
    """Add each row times its factor. Six at a time keeps the sum in a register."""
    size, k = len(total), 0
    while k + 6 <= len(rows):
        a, b, c = factors[k], factors[k + 1], factors[k + 2]
        d, e, f = factors[k + 3], factors[k + 4], factors[k + 5]
        p, q, r, s, t, u = rows[k], rows[k + 1], rows[k + 2], rows[k + 3], rows[k + 4], rows[k + 5]
        j, k = 0, k + 6
        while j < size:
            total[j] += a * p[j] + b * q[j] + c * r[j] + d * s[j] + e * t[j] + f * u[j]
            j += 1
    while k < len(rows):
        a, p, j, k = factors[k], rows[k], 0, k + 1
        while j < size:
            total[j] += a * p[j]
            j += 1


class Multiplier:
    """``times(x)[k]`` is ``base[k] + Σ x[d] × rows[d][k]``, if that lies within ``±bound``."""

    def __init__(self, rows: Sequence[Sequence[int]], bound: int, base: Sequence[int] = ()) -> None:
        self.packing = Packing(len(rows[0]), bound)
        self.rows = [self.packing.pack(row) for row in rows]
        self.base = self.packing.pack(base)

    def packed_times(self, vector: list[int]) -> list[int]:
        total = self.base[:]
        add_products(total, self.rows, vector)
        return total

    def times(self, vector: list[int]) -> list[int]:
        return self.packing.unpack(self.packed_times(vector))
