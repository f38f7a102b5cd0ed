"""Cut all the pairs of one or two sets into tasks, and say how long they will take."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..fast.lanes import ON_PYPY
from ..search.workers import Jobs, Notify, Progress, ignore, worker_count

Pair = tuple[int, int]

# Cells a second on one core of a recent processor. They serve only to estimate.
SHUFFLED_RATE = 3e9 if ON_PYPY else 2e8
LOCAL_RATE = 1.4e9 if ON_PYPY else 4e8
WORTH_ANNOUNCING = 30  # seconds


class Work(NamedTuple):
    """Who does the work, and who hears of it. Results never depend on these."""

    jobs: Jobs = 1
    notify: Notify = ignore
    progress: Progress = ignore

    def announce(self, pairs: int, core_seconds: float) -> None:
        seconds = core_seconds / worker_count(self.jobs)
        if seconds >= WORTH_ANNOUNCING:
            time = (
                f"{seconds / 3600:,.0f} h" if seconds > 7200 else f"{math.ceil(seconds / 60)} min"
            )
            hint = "" if ON_PYPY else "; `pypy3 -m refalign` is 3 to 15 times faster"
            self.notify(f"comparing {pairs:,} pairs will take roughly {time}{hint}")

    def tiles(
        self, sequences: Sequence[str], first: range, second: range | None = None
    ) -> Iterator[list[Pair]]:
        """Every pair within ``first``, or from ``first`` to ``second``, as the kernels like them.

        A tile takes a run of each side in order of length, so that lanes hold little padding.
        """
        xs, ys = (
            sorted(side, key=lambda k: len(sequences[k]))
            for side in (first, first if second is None else second)
        )
        # Wide tiles use each shuffle more often, but every worker needs several.
        side = 10 * max(
            1, min(8, math.isqrt(len(xs) * len(ys) // 8 // worker_count(self.jobs)) // 10)
        )
        for y in range(0, len(ys), side):
            for x in range(0, y + 1 if second is None else len(xs), side):
                tile = [
                    (a, b)
                    for place, b in enumerate(ys[y : y + side], y)
                    for a in xs[x : min(x + side, place) if second is None else x + side]
                ]
                if tile:
                    yield tile


def cell_count(sequences: Sequence[str], pairs: Sequence[Pair]) -> int:
    return sum([len(sequences[a]) * len(sequences[b]) for a, b in pairs])
