"""The residue letters, and how rare ones are scored."""

from __future__ import annotations

import functools

from .errors import InputError

AMINO_ACIDS = "ARNDCQEGHILKMFPSTWYV"
"""The column order of every PSSM."""

RESIDUES = AMINO_ACIDS + "BJZX*"
"""The letters of NCBI's matrices. B is D or N, J is I or L, Z is E or Q, * is a stop."""

STAND_INS = {"U": "CX", "O": "KX", "B": "X", "J": "X", "Z": "X", "*": "X"}
"""A letter that an alphabet lacks is scored as the first of these that it has. In DNA, U is T."""

# Robinson & Robinson (1991), the background of BLAST's statistics.
BACKGROUND = (
    0.07805, 0.05129, 0.04487, 0.05364, 0.01925, 0.04264, 0.06295, 0.07377, 0.02199, 0.05142,
    0.09019, 0.05744, 0.02243, 0.03856, 0.05203, 0.07120, 0.05841, 0.01330, 0.03216, 0.06441,
)  # fmt: skip


def encode(sequence: str, alphabet: str) -> bytes:
    """Each letter's index in the alphabet, in either case.

    >>> list(encode("ArU", RESIDUES))
    [0, 1, 4]
    """
    indices, table = _indices(alphabet)
    if sequence.isascii():  # the same look-up, ten times faster
        encoded = sequence.encode().translate(table)
        if b"\xff" not in encoded:
            return encoded
    for position, letter in enumerate(sequence, 1):
        if letter not in indices:
            raise InputError(f"{letter!r} at position {position} is not one of {alphabet}")
    return bytes([indices[letter] for letter in sequence])


@functools.lru_cache(maxsize=64)
def _indices(alphabet: str) -> tuple[dict[str, int], bytes]:
    indices = {letter: index for index, letter in enumerate(alphabet)}
    for letter, choices in (STAND_INS if set(AMINO_ACIDS) <= set(alphabet) else {"U": "T"}).items():
        for choice in choices:
            if choice in alphabet:
                indices.setdefault(letter, indices[choice])
    for letter, index in list(indices.items()):
        indices.setdefault(letter.swapcase(), index)
    return indices, bytes(indices.get(chr(code), 0xFF) for code in range(256))
