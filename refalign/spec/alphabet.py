"""The residue letters, and how rare ones are scored."""

from __future__ import annotations

AMINO_ACIDS = "ARNDCQEGHILKMFPSTWYV"
"""The column order of every PSSM."""

RESIDUES = AMINO_ACIDS + "BJZX*"
"""The letters of NCBI's matrices. B is D or N, J is I or L, Z is E or Q, * is a stop."""

STAND_INS = {"U": "CX", "O": "KX", "B": "X", "J": "X", "Z": "X", "*": "X"}
"""A letter that an alphabet lacks is scored as the first of these that it has."""

# Robinson & Robinson (1991), the background of BLAST's statistics.
BACKGROUND = (
    0.07805, 0.05129, 0.04487, 0.05364, 0.01925, 0.04264, 0.06295, 0.07377, 0.02199, 0.05142,
    0.09019, 0.05744, 0.02243, 0.03856, 0.05203, 0.07120, 0.05841, 0.01330, 0.03216, 0.06441,
)  # fmt: skip
