"""AGAPE's generalised position-specific scoring matrix (Przybylski & Rost 2004, equation 1).

    G(i, a, y) = (1 − r)·PSSM(i, a) + r·SM(f_i, y)        r = 0.4,  SM = T/10 − 0.1

``f_i`` is the query's 1D state and ``(a, y)`` the template's residue and state. In integers,
``25·G = 15·PSSM + (T − 1)``, and the gap costs 11 and 1 become 275 and 25.
"""

from __future__ import annotations

from collections.abc import Sequence

from .alphabet import AMINO_ACIDS, encode
from .matrices import Profile, load_matrix
from .rules import Rules
from .structure import BURIAL_STATES, SECONDARY_STATES, UNKNOWN, Structure

SCALE, PSSM_WEIGHT = 25, 15
RULES = Rules(11 * SCALE, 1 * SCALE)

PSSM_LETTERS = AMINO_ACIDS + "X"
X_SCORE = -1

KNOWN_STATES = ("Eb", "Ee", "-b", "-e", "Hb", "He")
STATES = (*KNOWN_STATES, "E?", "-?", "H?", "?b", "?e", "??")
"""The paper's 120 letters are an amino acid in a known state. The rest cover what is unknown."""

# The paper does not print T. These are the values of its authors' server.
T = (
    ( 40,  18,   8, -19, -11, -32),
    ( 18,  50,  -2,   8, -38, -17),
    (  8,  -2,  30,   9,  -3, -20),
    (-19,   8,   9,  28, -25,  -2),
    (-11, -38,  -3, -25,  40,  12),
    (-32, -17, -20,  -2,  12,  42),
)  # fmt: skip


def structure_score(f: str, y: str) -> int:
    """``T − 1``. An unknown half takes the mean over what it could be, rounded half up.

    >>> structure_score("Hb", "He"), structure_score("Hb", "H?"), structure_score("??", "??")
    (11, 25, -1)
    """
    entries = [T[row][column] for row in _could_be(f) for column in _could_be(y)]
    return (2 * sum(entries) + len(entries)) // (2 * len(entries)) - 1


def _could_be(state: str) -> list[int]:
    return [
        index
        for index, known in enumerate(KNOWN_STATES)
        if state[0] in (known[0], UNKNOWN) and state[1] in (known[1], UNKNOWN)
    ]


STATE_NUMBERS = [[STATES.index(x + y) for y in BURIAL_STATES] for x in SECONDARY_STATES]
STRUCTURE_SCORES = [[structure_score(f, y) for f in STATES] for y in STATES]


def encode_states(structure: Structure) -> bytes:
    """Each residue's state, as its place in ``STATES``."""
    ss3, burial = encode(structure.ss3, SECONDARY_STATES), encode(structure.burial, BURIAL_STATES)
    return bytes([STATE_NUMBERS[ss3[i]][burial[i]] for i in range(len(ss3))])


def template_letters(sequence: str, structure: Structure) -> bytes:
    """One letter for each residue and its state: ``state × 21 + residue``."""
    residues, states = encode(sequence, PSSM_LETTERS), encode_states(structure)
    return bytes([states[i] * len(PSSM_LETTERS) + residues[i] for i in range(len(residues))])


def blosum62_pssm(sequence: str) -> list[Sequence[int]]:
    """The PSSM of a protein without known homologues: its residues' rows of BLOSUM62."""
    matrix = load_matrix("BLOSUM62")
    return [matrix.scores[letter][: len(AMINO_ACIDS)] for letter in matrix.encode(sequence)]


def pssm_profile(pssm: Sequence[Sequence[int]]) -> Profile:
    """A PSSM as a profile over ``PSSM_LETTERS``."""
    return [[row[a] for row in pssm] for a in range(len(AMINO_ACIDS))] + [[X_SCORE] * len(pssm)]


def structure_profile(structure: Structure) -> Profile:
    """The 1D term as a profile over ``STATES``."""
    states = encode_states(structure)
    return [[scores[f] for f in states] for scores in STRUCTURE_SCORES]


def gpssm(pssm: Sequence[Sequence[int]], structure: Structure) -> Profile:
    """Equation 1, in 25ths, as a profile over the template's letters.

    >>> helix = Structure("H", "b")
    >>> gpssm(blosum62_pssm("W"), helix)[template_letters("W", helix)[0]]
    [204]
    """
    by_residue, by_state = pssm_profile(pssm), structure_profile(structure)
    return [[PSSM_WEIGHT * p + t for p, t in zip(a, y)] for y in by_state for a in by_residue]
