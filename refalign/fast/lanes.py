"""Several small numbers side by side in one integer, so that one operation serves them all.

A word is ``Σ value[k] << k·WIDTH``. Adding or subtracting words does so in every lane, negative
values included. To compare, add ``GUARDS``: a lane's top bit is then set exactly where its value
is not negative. That needs every value to lie within ``−(TOP + 1)`` and ``TOP``.

What PyPy's compiler needs from a kernel:

- Words stay below 2**63. One overflow turns them into big integers.
- Constants are class attributes, and each set of them has its own copy of the kernel's code.
- The hot loop calls only helpers without loops, which cost nothing once they are inlined.
- The JIT records whichever pass of a loop makes it hot. If that is a column's last, the kernel
  runs at half speed from then on, so its first call is on a dummy column of ``PRIMING_STEPS``.
"""

from __future__ import annotations

import functools
import sys
import types
from collections.abc import Callable, Iterable
from typing import Any, TypeVar, cast

Kernel = TypeVar("Kernel", bound=Callable[..., Any])

ON_PYPY = sys.implementation.name == "pypy"

# CPython pays by the operation and hardly by the bit, so its words may as well be long.
WORD_BITS = 63 if ON_PYPY else 630

PRIMING_STEPS = 1200  # a loop is hot after 1,039


class Lanes:
    """Lane arithmetic. ``lanes_of`` makes the subclasses that set these constants."""

    COUNT: int
    WIDTH: int
    TOP: int
    """The largest value that a lane holds below its guard bit."""
    ONES: int
    GUARDS: int
    ALL_BUT_LAST: int
    OPEN: int
    EXTEND: int

    @classmethod
    def unguard(cls, guarded: int) -> int:
        """``max(x, 0)`` in every lane, given ``x + GUARDS``."""
        kept = guarded & cls.GUARDS
        return guarded & (kept - (kept >> cls.WIDTH - 1))

    @classmethod
    def positive(cls, word: int) -> int:
        """``max(x, 0)`` in every lane."""
        return cls.unguard(word + cls.GUARDS)

    @classmethod
    def max(cls, a: int, b: int) -> int:
        return b + cls.positive(a - b)

    @classmethod
    def shift(cls, word: int) -> int:
        """Move each lane up by one, and drop the last. No lane may be negative."""
        return (word & cls.ALL_BUT_LAST) << cls.WIDTH

    @classmethod
    def lane(cls, word: int, k: int) -> int:
        """The value in lane ``k``. No lane may be negative."""
        return word >> k * cls.WIDTH & cls.TOP

    @classmethod
    def largest(cls, word: int) -> int:
        best = 0
        while word:
            best = max(best, word & cls.TOP)
            word >>= cls.WIDTH
        return best

    @classmethod
    def pack(cls, values: Iterable[int]) -> int:
        return sum(value << k * cls.WIDTH for k, value in enumerate(values))


def width_for(largest: int) -> int:
    """The widest lanes that still pack as many to a 63-bit word as ``largest`` allows.

    >>> width_for(255), width_for(256), width_for(1000), width_for(2**70)
    (9, 10, 12, 72)
    """
    needed = max(9, largest.bit_length() + 1)
    return needed if needed > 63 else 63 // (63 // needed)


@functools.lru_cache(maxsize=256)
def lanes_of(width: int, gap_open: int, gap_extend: int, word_bits: int = WORD_BITS) -> type[Lanes]:
    count = max(1, word_bits // width)
    ones = sum(1 << width * k for k in range(count))
    constants = {
        "COUNT": count,
        "WIDTH": width,
        "TOP": (1 << width - 1) - 1,
        "ONES": ones,
        "GUARDS": ones << width - 1,
        "ALL_BUT_LAST": (1 << width * (count - 1)) - 1,
        "OPEN": gap_open * ones,
        "EXTEND": gap_extend * ones,
    }
    return type(f"Lanes{width}", (Lanes,), constants)


def specialise(kernel: Kernel, *constants: object) -> Kernel:
    """A copy of a kernel, to be called with these constants only.

    The JIT keeps its traces by code object. Shared by many sets of constants, one kernel runs
    some thirty times slower.
    """
    return cast(Kernel, _copy(kernel, constants))


@functools.lru_cache(maxsize=256)
def _copy(kernel: Callable[..., Any], constants: tuple[object, ...]) -> Callable[..., Any]:
    return types.FunctionType(kernel.__code__.replace(), kernel.__globals__)
