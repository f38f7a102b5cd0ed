"""A protein as a method sees it. A library is a list of these."""

from __future__ import annotations

import heapq
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from ..spec.structure import Structure, unknown_structure


class Entry(NamedTuple):
    id: str
    description: str
    sequence: str
    ss3: str = ""
    """With ``burial``, the 1D states that are scored or, if none are, just shown. May be empty."""
    burial: str = ""
    letters: bytes = b""
    """What a profile is aligned with."""
    profile: bytes = b""
    """What the method needs, beyond the fields above, to make this protein's profile."""
    calibration: tuple[float, ...] = ()
    """In a library, the distribution of that profile's chance scores: λ and ln K."""

    @property
    def structure(self) -> Structure:
        return (
            Structure(self.ss3, self.burial) if self.ss3 else unknown_structure(len(self.sequence))
        )

    def shown(self) -> Entry:
        """Without the parts that only scoring needs."""
        return Entry(self.id, self.description, self.sequence, self.ss3, self.burial)


def sample(entries: Sequence[Entry], size: int) -> list[int]:
    """The indices of a fair sample that depends on neither the entries' order nor their names."""
    hashes = [zlib.crc32(entry.sequence.encode()) for entry in entries]
    highest = heapq.nsmallest(size, hashes)[-1]
    chosen = [index for index, value in enumerate(hashes) if value <= highest]
    return sorted(chosen, key=lambda index: (hashes[index], entries[index][2:6]))[:size]
