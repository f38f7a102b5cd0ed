"""Is an answer right? If not, what is wrong with it?"""

from __future__ import annotations

import itertools
import re
from typing import Any, NamedTuple

from ..spec.alignment import Alignment
from ..spec.dp import Grid
from ..spec.enumeration import rescore
from ..spec.errors import InputError
from .cases import Answer, Case
from .reference import grids

LEVELS = ("score", "optimal", "exact")
"""A port promises the optimal score, some optimal alignment, or the tie rule's very alignment."""


class Tolerance(NamedTuple):
    """An answer passes within ``error * max(1, abs(expected))``."""

    error: float
    reason: str


FRACTIONS = Tolerance(1e-9, "Whole numbers are exact. Sums of fractional costs may be rounded.")
_LOGARITHM = "An error in ln P is a relative error in P. "
TOLERANCES = {
    "evd_p": Tolerance(1e-12, _LOGARITHM + "Terms of up to 1000 are each rounded to 16 digits."),
    "product_p": Tolerance(1e-12, _LOGARITHM + "Up to 50 terms are each rounded to 16 digits."),
    "brown_p": Tolerance(1e-10, _LOGARITHM + "Libraries' incomplete gamma keeps about 12 digits."),
    "evd_fit": Tolerance(1e-7, "A solver may stop at 1e-9, and ln K multiplies that by a score."),
    "sd": Tolerance(1e-10, "The shuffled scores are exact. A one-pass variance loses 4 digits."),
}


class Fault(NamedTuple):
    cause: str
    bug: str | None = None
    """The class, where the symptom alone tells it."""


def checked_level(level: str) -> str:
    if level not in LEVELS:
        raise InputError(f"the level is one of {', '.join(LEVELS)}, not {level!r}")
    return level


def judge(case: Case, answer: Answer, level: str = "optimal") -> Fault | None:
    op = case.request["op"]
    for key in ["score"] if op == "align" else case.expected:
        expected = case.expected[key]
        if key not in answer:
            return Fault(f'the answer has no "{key}"', "protocol")
        if answer[key] == str(expected) != expected:
            return Fault(f'"{key}" must not be in quotes', "protocol")
        tolerance = TOLERANCES.get(op, FRACTIONS if "fractions" in case.flags else None)
        if not _agree(expected, answer[key], tolerance.error if tolerance else 0):
            return Fault(f'"{key}" is wrong', {"mean": "shuffle", "sigma": "variance"}.get(key))
    return _judge_path(case, answer, level) if op == "align" and level != "score" else None


def _agree(expected: Any, given: Any, error: float) -> bool:
    if isinstance(expected, list):
        alike = isinstance(given, (list, tuple)) and len(given) == len(expected)
        return alike and all(_agree(x, y, error) for x, y in zip(expected, given))
    if isinstance(expected, str) or not error:
        return bool(expected == given) and not isinstance(given, bool)
    margin = error * max(1, abs(expected))
    return isinstance(given, (int, float)) and expected - margin <= given <= expected + margin


def _judge_path(case: Case, answer: Answer, level: str) -> Fault | None:
    request, expected = case.request, case.expected
    cigar, starts = answer.get("cigar"), (answer.get("a_start"), answer.get("b_start"))
    if not isinstance(cigar, str) or not all(type(start) is int for start in starts):
        return Fault('an alignment needs "cigar", and whole "a_start" and "b_start"', "protocol")
    marks = _expand(cigar, len(request["a"]) + len(request["b"]))
    if marks is None:
        return Fault("the CIGAR is not runs of M, =, X, I and D within the sequences", "cigar")
    steps = re.sub("[=X]", "M", marks)
    path = Alignment(0, answer["a_start"], answer["b_start"], steps, request["a"], request["b"])
    scheme, (grid,) = grids(request)
    best = round(expected["score"] * scheme.matrix.scale)
    try:
        earned = rescore(path, grid.profile, grid.b, grid.rules)
    except ValueError as error:
        return Fault(str(error), _blame_path(path, grid, best, expected))
    if earned != best:
        cause = f"the alignment earns {scheme.unscaled(earned)}"
        return Fault(cause, _blame_path(path, grid, best, expected))
    ends = {"a_end": path.a_end, "b_end": path.b_end}
    if any(answer.get(key, end) != end for key, end in ends.items()):
        return Fault(f"the CIGAR ends at {path.a_end} in a and {path.b_end} in b", "coordinates")
    if any(mark not in ("M", right) for mark, right in zip(marks, path.extended_steps)):
        return Fault(f"this path's CIGAR is {path.extended_cigar}", "cigar")
    if level == "exact":
        if any(getattr(path, key) != expected[key] for key in ("a_start", "b_start", *ends)):
            return Fault("the alignment is optimal, but not the tie rule's", "tied-ends")
        if path.extended_cigar != expected["cigar"]:
            return Fault("the alignment is optimal, but not the tie rule's", "tie-rule")
    return None


def _expand(cigar: str, longest: int) -> str | None:
    if not re.fullmatch("([0-9]{1,9}[M=XID])*", cigar):
        return None
    runs = [(int(length), mark) for length, mark in re.findall("([0-9]+)(.)", cigar)]
    if sum(length for length, _ in runs) > longest:
        return None
    return "".join(length * mark for length, mark in runs)


def _blame_path(path: Alignment, grid: Grid, best: int, expected: Answer) -> str:
    """Name the simplest repair that would make the path optimal."""

    def earned(path: Alignment, mode: str = grid.rules.mode) -> int | None:
        try:
            return rescore(path, grid.profile, grid.b, grid.rules._replace(mode=mode))
        except ValueError:
            return None

    shifts = itertools.product((-1, 0, 1), repeat=2)
    starts = [(path.a_start + i, path.b_start + j) for i, j in shifts]
    starts.append((expected["a_start"], expected["b_start"]))
    if any(earned(path._replace(a_start=i, b_start=j)) == best for i, j in starts):
        return "coordinates"
    if earned(path._replace(steps=path.steps.translate(str.maketrans("ID", "DI")))) == best:
        return "cigar"
    alone = earned(path, "local")
    if alone is None:
        return "coordinates"
    column = next(itertools.islice(grid.columns(), path.b_start, None))
    missing = max(state[path.a_start] for state in column)
    return "traceback-ends-early" if missing + alone == best else "traceback-gap-state"
