"""A cheap filter for the early rounds: relatives have a like average position.

A sketch is that average over a stretch of about one domain, as a vector of fixed length.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Sequence

from ...fast.products import Multiplier, add_products
from ...predict.model import weights
from ..entry import Entry
from .method import positions_of

ONE_DOMAIN, WINDOW, STEP = 330, 220, 110
LENGTH = 120
NEAREST = 250


def sketches_of(entry: Entry) -> list[list[int]]:
    length, positions = len(entry.sequence), positions_of(entry)
    windows = [range(length)]
    if length > ONE_DOMAIN:
        starts = [*range(0, length - WINDOW, STEP), length - WINDOW]
        windows = [range(start, start + WINDOW) for start in starts]
    sketches = []
    for window in windows:
        sums = [0] * len(positions[0])
        add_products(sums, positions[window.start : window.stop], [1] * len(window))
        sums.append(len(window))  # its weights take away the average of all proteins
        vector = [sum([x * w for x, w in zip(sums, row)]) for row in weights()["sketch"]]
        norm = math.isqrt(sum([x * x for x in vector])) + 1
        sketches.append([int(x * LENGTH / norm) for x in vector])
    return sketches


class Sketches:
    def __init__(self, entries: Sequence[Entry], indices: Sequence[int]) -> None:
        """Of the entries, those at these indices can be found."""
        owned = [(index, sketch) for index in indices for sketch in sketches_of(entries[index])]
        self.owners = [index for index, _ in owned]
        rows = [[sketch[d] for _, sketch in owned] for d in range(len(owned[0][1]))]
        self.multiplier = Multiplier(rows, LENGTH**2)

    def nearest(self, query: Entry) -> list[int]:
        """The same number for each stretch of the query, so that no domain crowds out another."""
        found, count = set(), len(self.owners)
        for sketch in sketches_of(query):
            keys = [x * count + k for k, x in enumerate(self.multiplier.times(sketch))]
            found.update([self.owners[key % count] for key in heapq.nlargest(NEAREST, keys)])
        return sorted(found)
