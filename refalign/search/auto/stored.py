"""What an entry's ``profile`` holds for ``auto``: its positions, its sketches, then its links."""

from __future__ import annotations

import struct
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...spec.paths import BIAS, DIMENSIONS, UNIT
from ...spec.sketch import windows
from ..entry import Entry

POSITION_SIZE = DIMENSIONS - BIAS
LINK = struct.Struct("<Ii?")


class Link(NamedTuple):
    """A protein that this one has drawn on, or could have."""

    number: int
    """A template's index, or a number from ``FIRST_OUTSIDER`` up."""
    trust: float
    is_kin: bool
    """They match over much of both."""


FIRST_OUTSIDER = 1 << 31


def signed_bytes(vectors: Iterable[list[int]]) -> bytes:
    return bytes([x & 255 for vector in vectors for x in vector])


def _vectors(stored: bytes, start: int, count: int, size: int) -> list[list[int]]:
    vectors = [[0] * size for _ in range(count)]
    for vector in vectors:
        for d in range(size):
            vector[d] = (stored[start + d] ^ 128) - 128
        start += size
    return vectors


def positions_of(entry: Entry, stretch: range | None = None) -> list[list[int]]:
    stretch = range(len(entry.sequence)) if stretch is None else stretch
    return _vectors(entry.profile, stretch.start * POSITION_SIZE, len(stretch), POSITION_SIZE)


def sketches_of(entry: Entry) -> list[list[int]]:
    length = len(entry.sequence)
    return _vectors(entry.profile, length * POSITION_SIZE, len(windows(length)), DIMENSIONS)


def _links_start(entry: Entry) -> int:
    length = len(entry.sequence)
    return length * POSITION_SIZE + len(windows(length)) * DIMENSIONS


def is_enriched(entry: Entry) -> bool:
    return len(entry.profile) > _links_start(entry)


def links_of(entry: Entry) -> list[Link]:
    stored = entry.profile[_links_start(entry) :]
    return [Link(number, trust / UNIT, kin) for number, trust, kin in LINK.iter_unpack(stored)]


def trust_of(entry: Entry) -> dict[int, float]:
    return {link.number: link.trust for link in links_of(entry)}


def with_links(entry: Entry, links: Sequence[Link]) -> Entry:
    packed = [LINK.pack(number, round(trust * UNIT), kin) for number, trust, kin in links]
    return entry._replace(profile=entry.profile[: _links_start(entry)] + b"".join(packed))
