"""``score``, ``align`` and ``scan``: the aligner, for sequences and costs as users have them.

The first argument is a sequence, or an integer profile ``profile[letter][position]``. The other
sequences are strings over the matrix's alphabet or, with a profile, also lists of letter numbers.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Union

from ..fast.scan import Targets, score_table
from ..fast.traceback import best_alignment
from ..spec import dp
from ..spec.alignment import Alignment
from ..spec.errors import InputError
from ..spec.matrices import BUILT_IN, Matrix, Profile, load_matrix, to_integers
from ..spec.protein import Protein
from ..spec.rules import ENDS, Rules

Query = Union[str, Protein, Profile]
Target = Union[str, Protein, Sequence[int]]


class Scheme(NamedTuple):
    """A matrix and rules in integers, over the common denominator ``matrix.scale``."""

    matrix: Matrix
    rules: Rules

    def profile(self, a: Query) -> Profile:
        if isinstance(a, (str, Protein)):
            return self.matrix.profile(_text(a))
        rows_of_integers = all(isinstance(score, int) for row in a for score in row)
        if not rows_of_integers or len(set(map(len, a))) != 1 or len(a) > 256:
            raise InputError("a profile has from 1 to 256 equally long rows of integers")
        return [[score * self.matrix.scale for score in row] for row in a]

    def letters(self, b: Target, profile: Profile) -> bytes:
        letters: Sequence[int]
        if isinstance(b, (str, Protein)):
            letters = self.matrix.encode(_text(b))
            if len(self.matrix.alphabet) <= len(profile):
                return letters
        else:
            letters = b
        if letters and not 0 <= min(letters) <= max(letters) < len(profile):
            raise InputError(f"the profile has rows for letters 0 to {len(profile) - 1} only")
        return bytes(letters)

    def unscaled(self, score: float) -> float:
        return score if self.matrix.scale == 1 else score / self.matrix.scale


def make_scheme(
    matrix: str | Matrix = "BLOSUM62",
    gap_open: float = 11,
    gap_extend: float = 1,
    mode: str = "local",
    free_ends: Iterable[str] = (),
) -> Scheme:
    """Check the options, find the matrix by name or path, and scale fractions to integers."""
    ends = frozenset([free_ends] if isinstance(free_ends, str) else free_ends)
    if mode not in ("local", "global"):
        raise InputError(f"the mode is 'local' or 'global', not {mode!r}")
    if not ends <= set(ENDS):
        raise InputError(f"{min(ends - set(ENDS))!r} is not an end; they are {', '.join(ENDS)}")
    if ends and mode == "local":
        raise InputError("free ends need the global mode: in a local alignment all ends are free")
    if min(gap_open, gap_extend) < 0:
        raise InputError("gap costs are subtracted, so give them as numbers of zero or more")
    table = _find_matrix(matrix)
    costs, denominator = to_integers([gap_open, gap_extend])
    scale = math.lcm(table.scale, denominator)
    opening, extension = (cost * scale // denominator for cost in costs)
    rules = Rules(opening, extension, mode, ends)
    if scale > table.scale:
        scores = [[score * scale // table.scale for score in row] for row in table.scores]
        table = table._replace(scores=scores, scale=scale)
    return Scheme(table, rules)


def _find_matrix(matrix: str | Matrix) -> Matrix:
    if isinstance(matrix, Matrix):
        return matrix
    if matrix in BUILT_IN:
        return load_matrix(matrix)
    from ..formats import read_matrix

    return read_matrix(matrix)


def letters_of(protein: Protein, matrix: Matrix) -> bytes:
    """``matrix.encode``, with an error that names the protein."""
    try:
        return matrix.encode(protein.sequence)
    except InputError as error:
        raise InputError(f"{protein.id}: {error} (matrix {matrix.name})") from None


def _text(sequence: Query | Target) -> str:
    if isinstance(sequence, Protein):
        return sequence.sequence
    return sequence if isinstance(sequence, str) else ""


def score(
    a: Query,
    b: Target,
    *,
    matrix: str | Matrix = "BLOSUM62",
    gap_open: float = 11,
    gap_extend: float = 1,
    mode: str = "local",
    free_ends: Iterable[str] = (),
) -> float:
    """The optimal score, by the readable definition: an int unless a score or cost is a fraction.

    A gap of length k costs ``gap_open + (k − 1)·gap_extend``. In the ``"global"`` mode,
    ``free_ends`` is any subset of ``"a-start"``, ``"a-end"``, ``"b-start"`` and ``"b-end"``.

    >>> score("PPWC", "WCGGG", mode="global", free_ends=["a-start"])
    7
    >>> score("AAAA", "AA", mode="global", gap_open=1.1, gap_extend=0.1)
    6.8
    """
    scheme = make_scheme(matrix, gap_open, gap_extend, mode, free_ends)
    profile = scheme.profile(a)
    return scheme.unscaled(dp.optimal_score(profile, scheme.letters(b, profile), scheme.rules))


def align(
    a: Query,
    b: Target,
    *,
    matrix: str | Matrix = "BLOSUM62",
    gap_open: float = 11,
    gap_extend: float = 1,
    mode: str = "local",
    free_ends: Iterable[str] = (),
) -> Alignment:
    """The optimal alignment, by the tie rule of ``spec.dp``. The options are those of ``score``.

    >>> found = align("PPWCPP", "GWCG")
    >>> found.score, found.a_start, found.a_end, found.rows
    (20, 2, 4, ('WC', 'WC'))
    """
    scheme = make_scheme(matrix, gap_open, gap_extend, mode, free_ends)
    profile = scheme.profile(a)
    found = best_alignment(profile, scheme.letters(b, profile), scheme.rules)
    return found._replace(score=scheme.unscaled(found.score), a=_text(a), b=_text(b))


def scan(
    query: Query,
    targets: Iterable[Target],
    *,
    matrix: str | Matrix = "BLOSUM62",
    gap_open: float = 11,
    gap_extend: float = 1,
    mode: str = "local",
    free_ends: Iterable[str] = (),
) -> list[float]:
    """``score(query, target)`` for every target, by the fast kernels."""
    if isinstance(targets, (str, Protein)):
        raise InputError("scan takes a list of targets; for one pair, use score")
    scheme = make_scheme(matrix, gap_open, gap_extend, mode, free_ends)
    profile = scheme.profile(query)
    encoded = Targets([scheme.letters(target, profile) for target in targets])
    return [scheme.unscaled(found) for found in score_table([profile], encoded, scheme.rules)[0]]
