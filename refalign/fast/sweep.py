"""The inner loop of local alignment, on lanes. It needs ``gap_open >= gap_extend``.

With those costs a cell needs only H, its best score, and E and F, the best scores that end in a
deletion and in an insertion. Each lane runs down its own stretch of profile: either a profile of
its own, or, if the lanes are linked, the stretch that follows the lane before (Farrar 2007).

A deletion never opens from an insertion here. The same two gaps in the other order score alike,
and are the ones that the tie rule of ``spec.dp`` picks.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from .lanes import Lanes


def sweep(
    lanes: type[Lanes],
    rows: Sequence[list[int]],
    letters: Iterator[int],
    column: list[int],
    deletions: list[int],
    limit: int,
    linked: bool,
) -> int:
    """Advance ``column`` (H) and ``deletions`` (the next column's E); return each lane's best H.

    Stops after any column in which a lane passes ``limit``. The scores in ``rows``, E and F all
    carry ``GUARDS``, which saves adding them before each comparison.
    """
    words, best = len(column), 0
    limits = limit * lanes.ONES
    for letter in letters:
        scores = rows[letter]
        diagonal = lanes.shift(column[words - 1]) if linked else 0
        f = lanes.GUARDS
        i = 0
        while i < words:
            h = lanes.unguard(diagonal + scores[i])
            diagonal = column[i]
            # With x = E − h: max(h, E) = h + max(x, 0), and the next E is
            # max(h − open, E − extend) = h − open + max(x + open − extend, 0). Likewise for F.
            x = deletions[i] - h
            deletions[i] = (
                h + (lanes.GUARDS - lanes.OPEN) + lanes.unguard(x + (lanes.OPEN - lanes.EXTEND))
            )
            h += lanes.unguard(x)
            best += lanes.unguard((h | lanes.GUARDS) - best)
            x = f - h
            column[i] = h + lanes.unguard(x)
            f = h + (lanes.GUARDS - lanes.OPEN) + lanes.unguard(x + (lanes.OPEN - lanes.EXTEND))
            i += 1
        if linked:
            # Carry insertions into the next lane, for as long as one could still raise a score.
            f, i = lanes.shift(lanes.unguard(f)), 0
            while f and lanes.positive(f - lanes.positive(column[i] - (lanes.OPEN - lanes.EXTEND))):
                column[i] = lanes.max(f, column[i])
                f = lanes.positive(f - lanes.EXTEND)
                i += 1
                if i == words:
                    f, i = lanes.shift(f), 0
        if lanes.positive(best - limits):
            break
    return best
