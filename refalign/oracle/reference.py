"""The right answer to a request that aligns, from ``spec``."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from ..search.pairwise import Scheme, make_scheme
from ..spec import gpssm
from ..spec.alignment import Alignment
from ..spec.alphabet import encode
from ..spec.dp import Column, Grid
from ..spec.matrices import Profile
from ..spec.structure import Structure
from ..spec.ties import Ties
from .cases import Case, Request, options_of, rules_of
from .flags import input_flags, path_flags, range_flags

ALIGNING_OPS = ("score", "align", "scan", "count", "pssm_score", "gpssm_scan")

TRACED_CELLS = 300_000
"""A larger grid is kept in memory only if its alignment is asked for."""


def structure_of(states: Sequence[str]) -> Structure:
    return Structure("".join(s[0] for s in states), "".join(s[1] for s in states))


def grids(request: Request) -> tuple[Scheme, list[Grid]]:
    """A request in integers: one grid for each target."""
    targets = request["targets"] if "targets" in request else [request["b"]]
    scheme = make_scheme(**(rules_of(request) if "pssm" in request else options_of(request)))
    profile: Profile
    if request["op"] == "gpssm_scan":
        profile = scheme.profile(gpssm.gpssm(request["pssm"], structure_of(request["a_states"])))
        structures = map(structure_of, request["target_states"])
        letters = list(map(gpssm.template_letters, targets, structures))
    elif request["op"] == "pssm_score":
        profile = scheme.profile(gpssm.pssm_profile(request["pssm"]))
        letters = [encode(target, gpssm.PSSM_LETTERS) for target in targets]
    else:
        profile = scheme.profile(request["a"])
        letters = [scheme.letters(target, profile) for target in targets]
    return scheme, [Grid(profile, b, scheme.rules) for b in letters]


def solve(request: Request) -> Case:
    """Answer one of the ``ALIGNING_OPS``.

    >>> from .cases import make_request
    >>> case = solve(make_request("WAAAW", "WW", mode="global", op="score"))
    >>> case.expected, "gap-convention" in case.flags
    ({'score': 9}, True)
    """
    scheme, all_grids = grids(request)
    flags, scores, extremes = input_flags(request), [], [0]
    expected: dict[str, Any] = {}
    for grid in all_grids:
        stream = _noting_extremes(grid, extremes)
        if grid.m * grid.n > TRACED_CELLS and request["op"] != "align":
            scores.append(scheme.unscaled(grid.best_end(stream)[0]))
            continue
        path = grid.alignment(columns := list(stream))
        scores.append(scheme.unscaled(path.score))
        flags |= path_flags(path, grid, columns)
        if request["op"] == "align":
            expected = alignment_answer(path._replace(a=request["a"], b=request["b"]))
        elif request["op"] == "count":
            expected = {"count": Ties(grid.profile, grid.b, grid.rules).count()}
    if "targets" in request:
        expected = {"scores": scores}
    else:
        expected["score"] = scores[0]
    score_range = scheme.unscaled(min(extremes)), scheme.unscaled(max(extremes))
    return Case(request, expected, sorted(flags | range_flags(*score_range)), score_range)


def optimal_alignments(request: Request) -> Iterator[Alignment]:
    """Every optimal alignment of a pair, starting with the tie rule's. There may be very many."""
    scheme, (grid,) = grids(request)
    for path in Ties(grid.profile, grid.b, grid.rules):
        yield path._replace(score=scheme.unscaled(path.score), a=request["a"], b=request["b"])


def alignment_answer(path: Alignment) -> dict[str, Any]:
    names = ("score", "a_start", "a_end", "b_start", "b_end")
    return {**{name: getattr(path, name) for name in names}, "cigar": path.extended_cigar}


def _noting_extremes(grid: Grid, extremes: list[int]) -> Iterator[Column]:
    for column in grid.columns():
        best = list(map(max, *column))
        extremes += min(best), max(best)
        yield column
