"""Lay 1D states onto a sequence that has more or fewer residues than their own."""

from __future__ import annotations

from ..spec.protein import Protein
from ..spec.structure import UNKNOWN, Structure

SHORTEST_BLOCK, SHORTEST_PART = 3, 10
LEAST_IDENTITY, LEAST_COVER = 0.95, 0.7

Fit = dict[int, int]
"""For each covered position of the sequence, the position of its state."""


def fit(record: Protein, sequence: str) -> Fit:
    """Empty for a different protein. Missing loops, tags and a few mutations are allowed.

    >>> fit(Protein("loop missing", "MKVLWCDE"), "MKVLAGWCDE")
    {0: 0, 1: 1, 2: 2, 3: 3, 6: 4, 7: 5, 8: 6, 9: 7}
    """
    own = record.sequence
    if not own:
        track = record.observed or record.predicted
        own = sequence if track and len(track.ss3) == len(sequence) else ""
    if len(own) < min(SHORTEST_PART, LEAST_COVER * len(sequence)):
        return {}
    if own in sequence:
        start = sequence.index(own)
        return {start + position: position for position in range(len(own))}
    from difflib import SequenceMatcher

    found: Fit = {}
    mismatches = i_end = j_end = 0
    for i, j, size in SequenceMatcher(None, sequence, own, autojunk=False).get_matching_blocks():
        if size < SHORTEST_BLOCK:
            continue
        if i - i_end == j - j_end and (found or i < SHORTEST_BLOCK):
            between = zip(sequence[i_end:i], own[j_end:j])
            mismatches += sum(x != y and "X" not in (x, y) for x, y in between)
            i, j, size = i_end, j_end, size + i - i_end
        elif found:
            mismatches += min(i - i_end, j - j_end)
        i_end, j_end = i + size, j + size
        found.update(zip(range(i, i_end), range(j, j_end)))
    if len(sequence) - i_end == len(own) - j_end < SHORTEST_BLOCK:
        found.update(zip(range(i_end, len(sequence)), range(j_end, len(own))))
    covers = len(found) >= LEAST_COVER * min(len(own), len(sequence))
    return found if covers and mismatches <= max(1, (1 - LEAST_IDENTITY) * len(found)) else {}


def carry(structure: Structure | None, found: Fit, length: int) -> Structure | None:
    if structure is None:
        return None
    return Structure(
        *(
            "".join([track[found[i]] if i in found else UNKNOWN for i in range(length)])
            for track in structure
        )
    )
