"""Compare a query's sketches with those of many templates at once."""

from __future__ import annotations

import heapq
from collections.abc import Sequence

from ...fast.products import Multiplier
from ...spec.paths import DIMENSIONS
from ...spec.sketch import LENGTH
from ..entry import Entry
from .stored import sketches_of

NEAREST = 300


class Sketches:
    def __init__(self, entries: Sequence[Entry], indices: Sequence[int]) -> None:
        """Of the entries, those at these indices are compared."""
        owned = [(index, sketch) for index in indices for sketch in sketches_of(entries[index])]
        self.owners = [index for index, _ in owned]
        rows = [[sketch[d] for _, sketch in owned] for d in range(DIMENSIONS)]
        self.multiplier = Multiplier(rows, LENGTH**2)

    def likeness(self, query: Entry, most: int | None = None) -> dict[int, float]:
        """The cosine between the closest stretches of the query and of each template.

        With ``most``, each stretch of the query keeps that many, so that none crowds out another.
        """
        found: dict[int, float] = {}
        count = len(self.owners)
        for sketch in sketches_of(query):
            keys = [x * count + k for k, x in enumerate(self.multiplier.times(sketch))]
            for key in heapq.nlargest(most, keys) if most else keys:
                owner = self.owners[key % count]
                found[owner] = max(found.get(owner, -1.0), key // count / LENGTH**2)
        return found
