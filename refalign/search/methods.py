"""The papers' named methods. Each makes a protein into a profile and a string of letters."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..fast.profiles import Bounds, CodedProfile, SummedProfile, score_bounds
from ..spec import gpssm
from ..spec.alphabet import RESIDUES, encode
from ..spec.errors import InputError
from ..spec.matrices import Matrix, Profile
from ..spec.protein import Protein
from ..spec.rules import Rules
from ..spec.structure import UNKNOWN, Structure, unknown_structure
from .entry import Entry
from .options import Options
from .pairwise import letters_of, make_scheme

OBSERVED, PREDICTED = "observed", "predicted"

# The 1D states of the query and of the template.
STATES = {
    "topits": (PREDICTED, OBSERVED),
    "p2p": (PREDICTED, PREDICTED),
    "p2o": (PREDICTED, OBSERVED),
    "o2o": (OBSERVED, OBSERVED),
}

# A PSSM is kept as bytes: letter by letter, and then its lowest and its highest score.
PSSM_OFFSET = 128
PSSM_CODES = [list(range(-PSSM_OFFSET, PSSM_OFFSET))] * len(gpssm.PSSM_LETTERS)


def _with_bounds(table: Profile) -> tuple[Profile, Bounds]:
    return table, score_bounds(table)


BLOSUM62_ROWS = _with_bounds(gpssm.pssm_profile(gpssm.blosum62_pssm(RESIDUES)))
STRUCTURE_ROWS = _with_bounds(gpssm.STRUCTURE_SCORES)
STATE_OF_LETTER = bytes(letter // len(gpssm.PSSM_LETTERS) for letter in range(256))


class Method:
    """What searching and building need from any method."""

    name: str
    rules: Rules
    scale = 1
    """Scores are reported divided by this."""
    query_states: str | None = None
    target_states: str | None = None

    def parameters(self) -> dict[str, Any]:
        """All that a calibration depends on, as JSON values."""
        gap_open, gap_extend = (cost / self.scale for cost in self.rules[:2])
        return {"gap_open": gap_open, "gap_extend": gap_extend}

    def query(self, protein: Protein) -> Entry:
        raise NotImplementedError

    def target(self, protein: Protein) -> Entry:
        """Enough to be scanned. It need not have a profile."""
        return self.query(protein)

    def template(self, protein: Protein) -> Entry:
        """A target that has a profile too, for the backward direction."""
        return self.query(protein)

    def profile(self, entry: Entry) -> Profile:
        raise NotImplementedError

    def is_symmetric(self, entry: Entry) -> bool:
        """Whether a pair of such entries is sure to score the same in both directions."""
        return False


class MatrixMethod(Method):
    """``sw``: Smith-Waterman with a substitution matrix."""

    name = "sw"

    def __init__(self, matrix: Matrix, rules: Rules) -> None:
        self.matrix, self.rules, self.scale = matrix, rules, matrix.scale
        self.rows = _with_bounds(matrix.profile(matrix.alphabet))
        self.symmetric = list(zip(*matrix.scores)) == list(map(tuple, matrix.scores))

    def parameters(self) -> dict[str, Any]:
        scores = [[score / self.scale for score in row] for row in self.matrix.scores]
        return {**super().parameters(), "matrix": [self.matrix.alphabet, scores]}

    def query(self, protein: Protein) -> Entry:
        letters = letters_of(protein, self.matrix)
        return _entry(protein, protein.observed or protein.predicted, letters)

    def profile(self, entry: Entry) -> Profile:
        return CodedProfile(*self.rows, entry.letters)

    def is_symmetric(self, entry: Entry) -> bool:
        return self.symmetric


class PssmMethod(Method):
    """``pssm-sw``: the query's PSSM, or else its rows of BLOSUM62, against residues."""

    name = "pssm-sw"
    rules = Rules(11, 1)

    def query(self, protein: Protein) -> Entry:
        return self.entry(protein, self.query_states)._replace(profile=self.stored_pssm(protein))

    def target(self, protein: Protein) -> Entry:
        return self.entry(protein, self.target_states)

    def template(self, protein: Protein) -> Entry:
        return self.target(protein)._replace(profile=self.stored_pssm(protein))

    def entry(self, protein: Protein, states: str | None) -> Entry:
        letters = encode(protein.sequence, gpssm.PSSM_LETTERS)
        return _entry(protein, protein.observed or protein.predicted, letters)

    def stored_pssm(self, protein: Protein) -> bytes:
        pssm = pssm_of(protein)
        if not pssm:
            return b""
        scores = [score + PSSM_OFFSET for row in gpssm.pssm_profile(pssm) for score in row]
        if not 0 <= min(scores) <= max(scores) < 2 * PSSM_OFFSET:
            raise InputError(f"{protein.id}: PSSM scores must be half bits, from -128 to 127")
        return bytes([*scores, min(scores), max(scores)])

    def profile(self, entry: Entry) -> Profile:
        length, stored = len(entry.sequence), entry.profile
        if not stored:
            return CodedProfile(*BLOSUM62_ROWS, encode(entry.sequence, RESIDUES))
        bounds = min(gpssm.X_SCORE, stored[-2] - PSSM_OFFSET), max(0, stored[-1] - PSSM_OFFSET)
        return CodedProfile(PSSM_CODES, bounds, stored, stride=length)

    def is_symmetric(self, entry: Entry) -> bool:
        return not entry.profile and not any(letter in entry.sequence for letter in "BJZ*")


class StructureMethod(PssmMethod):
    """``o2o``, ``p2o`` and ``p2p``: AGAPE's GPSSM. ``topits`` is the same without the PSSM."""

    rules, scale = gpssm.RULES, gpssm.SCALE

    def __init__(self, name: str) -> None:
        self.name = name
        self.query_states, self.target_states = STATES[name]

    def entry(self, protein: Protein, states: str | None) -> Entry:
        if states == PREDICTED:
            structure = predicted_states(protein)
        else:
            structure = protein.observed or unknown_structure(len(protein.sequence))
        letters = gpssm.template_letters(protein.sequence, structure)
        return _entry(protein, structure, letters)

    def stored_pssm(self, protein: Protein) -> bytes:
        return b"" if self.name == "topits" else super().stored_pssm(protein)

    def profile(self, entry: Entry) -> Profile:
        by_state = CodedProfile(*STRUCTURE_ROWS, entry.letters.translate(STATE_OF_LETTER))
        return SummedProfile(super().profile(entry), gpssm.PSSM_WEIGHT, by_state)


def _entry(protein: Protein, structure: Structure | None, letters: bytes) -> Entry:
    ss3, burial = structure or ("", "")
    return Entry(protein.id, protein.description, protein.sequence, ss3, burial, letters)


def named_method(options: Options) -> Method:
    if options.method == "sw":
        scoring: dict[str, Any] = options.scoring()
        return MatrixMethod(*make_scheme(**scoring))
    return PssmMethod() if options.method == "pssm-sw" else StructureMethod(str(options.method))


def pssm_of(protein: Protein) -> Sequence[Sequence[int]] | None:
    """The protein's own PSSM, or PSI-BLAST's for its alignment."""
    if protein.pssm or not protein.alignment or len(protein.alignment) < 2:
        return protein.pssm
    from ..fast.pssm import pssm_from_alignment, thin

    return pssm_from_alignment(thin(protein.alignment))


def predicted_states(protein: Protein) -> Structure:
    """The user's prediction, with the built-in one wherever that is unknown."""
    given = protein.predicted or unknown_structure(len(protein.sequence))
    if UNKNOWN not in given.ss3 + given.burial:
        return given
    from ..formats.residues import overlay
    from ..predict import predict

    return overlay(given, predict(protein._replace(observed=None, predicted=None)))
