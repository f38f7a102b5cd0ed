"""What the network is told about each position of a protein: 52 integers from 0 to ``ONE``."""

from __future__ import annotations

import math
from collections.abc import Sequence

from .alphabet import AMINO_ACIDS, BACKGROUND, encode
from .protein import Protein

ONE = 32

OWN, SHARES, GAPS, FROM_PSSM, OBSERVED, OUTSIDE, FEATURES = 0, 20, 40, 41, 42, 47, 52
"""Where each group starts: the residue; the roots of the shares of each amino acid and of gaps
among its homologues; whether those come from a PSSM; observed states; another program's states."""

STATES = "E-H", "be"
LETTERS = AMINO_ACIDS + "X-"
OTHER, GAP = 20, 21


def features(protein: Protein) -> list[list[int]]:
    """An alignment is preferred to a PSSM, which has lost the counts.

    >>> first = features(Protein("p", "AR", alignment=["AR", "NR"]))[0]
    >>> {index: value for index, value in enumerate(first) if value}
    {0: 32, 20: 23, 22: 23}
    """
    table = [[0] * FEATURES for _ in protein.sequence]
    rows = protein.alignment or [protein.sequence]
    from_pssm = bool(protein.pssm) and len(rows) == 1
    shares = pssm_shares(protein.pssm or ()) if from_pssm else column_shares(rows)
    for values, residue, column in zip(table, encode(protein.sequence, LETTERS), shares):
        if residue < OTHER:
            values[OWN + residue] = ONE
        for letter, share in enumerate(column):
            values[SHARES + letter] = int(ONE * math.sqrt(share) + 0.5)
        values[FROM_PSSM] = ONE * from_pssm
    for first, structure in (OBSERVED, protein.observed), (OUTSIDE, protein.predicted):
        for start, states, track in zip((first, first + 3), STATES, structure or ()):
            for values, state in zip(table, track):
                if state in states:
                    values[start + states.index(state)] = ONE
    return table


def column_shares(rows: Sequence[str]) -> list[list[float]]:
    """Each amino acid's share of a column's residues, then the share of gaps within rows.

    Rows count by Henikoff & Henikoff's (1994) weights, so that near copies count as one.
    """
    coded = [encode(row, LETTERS) for row in rows]
    counts = [[0] * len(LETTERS) for _ in rows[0]]
    for letters in coded:
        for i, letter in enumerate(letters):
            counts[i][letter] += 1
    variety = [OTHER - count[:OTHER].count(0) for count in counts]
    sums = [[0.0] * len(LETTERS) for _ in rows[0]]
    for row, letters in zip(rows, coded):
        weight, residues = 0.0, 0
        for i, letter in enumerate(letters):
            if letter < OTHER:
                weight += 1 / (variety[i] * counts[i][letter])
                residues += 1
        for i in range(len(row) - len(row.lstrip("-")), len(row.rstrip("-"))):
            sums[i][letters[i]] += weight / max(1, residues)
    shares = []
    for column in sums:
        total = math.fsum(column[:OTHER]) or 1.0
        shares.append([x / total for x in column[:OTHER]] + [column[GAP] / (total + column[GAP])])
    return shares


def pssm_shares(pssm: Sequence[Sequence[int]]) -> list[list[float]]:
    """The frequencies that scores in half bits stand for."""
    shares = []
    for scores in pssm:
        best = max(scores)
        column = [p * 2 ** ((score - best) / 2) for p, score in zip(BACKGROUND, scores)]
        total = math.fsum(column)
        shares.append([x / total for x in column])
    return shares
