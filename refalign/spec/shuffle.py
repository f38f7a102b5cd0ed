"""Random numbers and shuffles that a port in any language can repeat."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")

MASK = 2**32 - 1


class Generator:
    """Marsaglia's xorshift128 (2003), started from the SHA-256 of its keys.

    The keys are written out, joined by line feeds and hashed as UTF-8. The first 16 bytes of the
    digest are the four little-endian words of the state; the last has its lowest bit set, since
    the state may not be zero.
    """

    def __init__(self, *keys: str | int) -> None:
        digest = hashlib.sha256("\n".join(map(str, keys)).encode()).digest()
        words = [int.from_bytes(digest[start : start + 4], "little") for start in (0, 4, 8, 12)]
        self.x, self.y, self.z, self.w = words[0], words[1], words[2], words[3] | 1

    def next(self) -> int:
        """The next 32-bit word."""
        t = self.x ^ (self.x << 11 & MASK)
        self.x, self.y, self.z = self.y, self.z, self.w
        self.w ^= self.w >> 19 ^ t ^ t >> 8
        return self.w

    def below(self, bound: int) -> int:
        """A number in ``range(bound)``, uniform to within ``bound / 2**32``."""
        return self.next() * bound >> 32

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        """Fisher and Yates' shuffle, from the last item down."""
        result = list(items)
        for i in range(len(result) - 1, 0, -1):
            j = self.below(i + 1)
            result[i], result[j] = result[j], result[i]
        return result
