"""Global alignment on lanes that hold differences between neighbouring cells.

Scores grow with length, but differences do not, so narrow lanes serve any length and never
overflow (Suzuki & Kasahara 2018). Each lane holds a pair of its own. A column of scores has
a word for each row.
"""

from __future__ import annotations

from collections.abc import Iterable

from .lanes import Lanes


def affine_column(
    lanes: type[Lanes],
    scores: list[int],
    downs: list[int],
    deletions: list[int],
    across: int,
    last_rows: list[int],
) -> int:
    """Advance by a column, for ``gap_open >= gap_extend``. Return ``across`` at each last row.

    With H a cell's best score, ``down`` is H less the H above and ``across`` is H less the H to
    the left, both raised by one opening. The ways into a cell (a score, a deletion, an insertion)
    are measured from the H on its diagonal, and raised by two openings. ``scores`` carry GUARDS.
    """
    insertion, bottom, i = across, 0, 0
    extending = lanes.GUARDS + lanes.OPEN - lanes.EXTEND
    while i < len(downs):
        down, deletion = downs[i], deletions[i]
        partial = deletion + lanes.unguard(scores[i] - deletion)
        lead = insertion - partial
        best = partial + lanes.positive(lead)
        insertion = partial - down + lanes.unguard(lead + extending)
        downs[i] = best - across
        deletions[i] = best - across + lanes.unguard(deletion - best + extending)
        across = best - down
        bottom |= across & last_rows[i]
        i += 1
    return bottom


def flat_gap_rises(lanes: type[Lanes], columns: Iterable[list[int]], height: int) -> list[int]:
    """The paper's convention: no negative score, one price for any gap, and free ends.

    A jump in both sequences then never beats a run of pairs and one gap. So with H the best score
    that ends in a pair, and G the largest H in the rectangle above and to the left,

        H(i, j) = s(i, j) + max(H(i − 1, j − 1), G(i − 1, j − 1) − open)

    and the score is the last G. The lanes hold ``down`` and ``across``, the rises of G, and
    ``credit``, by how much H beats G − open. Returns the last column's ``down``, whose sum is the
    score. The scores carry GUARDS − OPEN.
    """
    downs, credits = [0] * height, [lanes.OPEN] * height
    for scores in columns:
        across, credit, i = 0, lanes.OPEN, 0
        while i < height:
            over_left = scores[i] + credit - downs[i]  # H less the G to the left, guarded
            lean = downs[i] - across
            downs[i] = down = lanes.positive(lanes.unguard(over_left) + lean)
            across = down - lean
            credit = credits[i]
            credits[i] = lanes.unguard(over_left + lanes.OPEN - across)
            i += 1
    return downs
