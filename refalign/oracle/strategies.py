"""Hypothesis strategies for requests. This module needs Hypothesis."""

from __future__ import annotations

from collections.abc import Sequence

from hypothesis import strategies as st

from ..spec.alphabet import AMINO_ACIDS
from ..spec.errors import InputError
from ..spec.matrices import Matrix, load_matrix
from .cases import Request, make_request
from .generated import END_SETTINGS


@st.composite
def sequence_pairs(
    draw: st.DrawFn, letters: str = AMINO_ACIDS, min_length: int = 0, max_length: int = 40
) -> tuple[str, str]:
    """Two sequences of shared and unshared pieces, so that their alignment has gaps."""
    piece = st.text(letters, max_size=6)
    pieces = draw(st.lists(st.tuples(piece, piece, piece), max_size=1 + max_length // 6))
    a = "".join(shared + own for shared, own, _ in pieces)
    b = "".join(shared + own for shared, _, own in pieces)
    a, b = (text[:max_length].ljust(min_length, letters[0]) for text in (a, b))
    return a, b


def gap_costs() -> st.SearchStrategy[tuple[int, int]]:
    """Opening and extension, in either order, with zero and the edges of 8 bits among them."""
    cost = st.integers(0, 14)
    equal = cost.map(lambda value: (value, value))
    large = st.sampled_from([127, 128, 255, 256])
    return st.one_of(st.just((11, 1)), st.tuples(cost, cost), equal, st.tuples(large, cost))


@st.composite
def requests(
    draw: st.DrawFn,
    op: str = "score",
    *,
    modes: Sequence[str] = ("local", "global"),
    free_ends: bool = True,
    matrix: str | Matrix = "BLOSUM62",
    costs: st.SearchStrategy[tuple[int, int]] | None = None,
    min_length: int = 0,
    max_length: int = 40,
) -> Request:
    """Requests for ``score``, ``align``, ``scan`` or ``count``, narrowed to what a port does."""
    if op not in ("score", "align", "scan", "count"):
        raise InputError(f"the operation is score, align, scan or count, not {op!r}")
    table = load_matrix(matrix) if isinstance(matrix, str) else matrix
    letters = AMINO_ACIDS if isinstance(matrix, str) else table.alphabet
    pairs = sequence_pairs(letters, min_length, max_length)
    (a, b), mode = draw(pairs), draw(st.sampled_from(modes))
    ends = draw(st.sampled_from(END_SETTINGS)) if free_ends and mode == "global" else ()
    second = [b, *(pair[1] for pair in draw(st.lists(pairs, max_size=4)))] if op == "scan" else b
    return make_request(
        a, second, *draw(gap_costs() if costs is None else costs), mode, ends, table, op
    )
