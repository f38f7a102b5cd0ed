"""The global alignments that ``spec.dp`` defines, traced back through a batch's own differences."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from ..spec import dp
from ..spec.alignment import DELETION, INSERTION, PAIR, Alignment
from ..spec.matrices import Profile
from .batches import Batch
from .profiles import written_out
from .traceback import Checkpoints, LaneColumn


def global_alignments(batch: Batch, partners: Sequence[bytes], table: Profile) -> list[Alignment]:
    """Each lane's alignment with its partner. ``table[y][x]`` has the scores."""
    lanes, free = batch.lanes, batch.rules.free_ends
    letters = list(itertools.zip_longest(*partners, fillvalue=-1))
    tops = batch.border("b-start" in free, len(letters))
    first = batch.border("a-start" in free, batch.height)
    ends_at_row = batch.masks([len(a) for a in batch.sequences])
    last_rows = ends_at_row[1:]

    def following(j: int, left: LaneColumn) -> LaneColumn:
        scores, downs, deletions = batch.column(letters[j - 1]), left[0][:], left[1][:]
        bottom = batch.kernel(lanes, scores, downs, deletions, tops[j - 1], last_rows)
        return downs, deletions, bottom | tops[j - 1] & ends_at_row[0]

    columns = Checkpoints((first, first, 0), following, len(letters) + 1, batch.height)
    bottoms = batch.unpack([column[2] for column in columns][1:], [len(b) for b in partners])
    return [
        _trace(batch, k, columns, bottoms[k], written_out(table, a), b)
        for k, (a, b) in enumerate(zip(batch.sequences, partners))
    ]


def _trace(
    batch: Batch,
    k: int,
    columns: Checkpoints[LaneColumn],
    bottom: Sequence[int],
    profile: Profile,
    b: bytes,
) -> Alignment:
    lanes, rules, m, n = batch.lanes, batch.rules, len(batch.sequences[k]), len(b)
    never = -rules.gap_cost(m + 1) - rules.gap_cost(n + 1) - 1  # below every cell's best
    shift = k * lanes.WIDTH

    def border(length: int, end: str) -> int:
        return 0 if not length or end in rules.free_ends else -rules.gap_cost(length)

    def running(start: int, differences: Sequence[int]) -> list[int]:
        scores = [start] * (len(differences) + 1)
        for i, difference in enumerate(differences):
            scores[i + 1] = scores[i] + difference - rules.gap_open
        return scores

    def best(i: int, j: int) -> int:
        rises = _lane_sum(columns[j][0], i, lanes.TOP, shift)
        return border(j, "b-start") + rises - i * rules.gap_open

    def cell(state: str, i: int, j: int) -> int:
        if state == INSERTION:
            gain = _best_insertion(columns[j][0], i, lanes.TOP, shift, *rules[:2])
            return border(j, "b-start") + gain if i else never
        if i and j:
            if state == PAIR:
                return best(i - 1, j - 1) + profile[b[j - 1]][i - 1]
            return best(i - 1, j - 1) + lanes.lane(columns[j - 1][1][i - 1], k) - 2 * rules.gap_open
        if state == DELETION:
            return border(j, "b-start") if j else never
        return 0 if i in rules.starts(j, m) else never

    last_row = running(border(m, "a-start"), bottom)
    last_column = running(border(n, "b-start"), [lanes.lane(down, k) for down in columns[n][0]])
    score, end = never, (0, 0)
    for j in range(n + 1):
        for i in rules.ends(j, m, n):
            here = last_row[j] if i == m else last_column[i]
            if here > score:
                score, end = here, (i, j)
    return dp.trace_back(profile, b, rules, cell, score, *end)


def _lane_sum(words: list[int], count: int, top: int, shift: int) -> int:
    total = 0
    for i in range(count):
        total += words[i] >> shift & top
    return total


def _best_insertion(
    downs: list[int], count: int, top: int, shift: int, gap_open: int, extend: int
) -> int:
    """The kernel keeps no insertions, so run down the column again. Row 0 counts as 0."""
    best, insertion = 0, -gap_open
    for i in range(count - 1):
        best += (downs[i] >> shift & top) - gap_open
        insertion = max(insertion - extend, best - gap_open)
    return insertion
