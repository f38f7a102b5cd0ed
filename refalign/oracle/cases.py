"""Requests, and cases: a request with its right answer."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ..spec.matrices import Matrix, load_matrix
from ..spec.rules import ENDS

Request = Mapping[str, Any]
Answer = Mapping[str, Any]

NAMED_MATRICES = ("BLOSUM62", "BLOSUM45", "BLOSUM50", "BLOSUM90", "PAM30", "PAM70", "PAM250")
"""The published tables of each name agree on the 20 amino acids, so a port may look them up.

They disagree on other letters, and on the scale of BLOSUM80. Such requests get other names.
"""


class Case(NamedTuple):
    request: Request
    expected: Answer
    flags: Sequence[str]
    """The bug classes that it probes."""
    score_range: Sequence[float] = (0, 0)
    """The lowest and the highest of the cells' best scores."""

    def variants(self) -> list[Case]:
        """An alignment's case also checks ``score``, and a score's case also checks ``scan``."""
        if self.request["op"] not in ("align", "score"):
            return [self]
        score = self.expected["score"]
        single = {**self.request, "op": "score"}
        batch = {**single, "op": "scan", "targets": [single["b"]]}
        del batch["b"]
        return [
            self._replace(request=single, expected={"score": score}),
            self._replace(request=batch, expected={"scores": [score]}),
            *([self] if self.request["op"] == "align" else []),
        ]


def make_request(
    a: str,
    b: str | Sequence[str],
    gap_open: float = 11,
    gap_extend: float = 1,
    mode: str = "local",
    free_ends: Iterable[str] = (),
    matrix: str | Matrix = "BLOSUM62",
    op: str = "align",
) -> Request:
    """A request as a port receives it, but for its id. For ``scan``, ``b`` lists the targets."""
    table = load_matrix(matrix) if isinstance(matrix, str) else matrix
    return {
        "op": op,
        "a": a,
        "targets" if op == "scan" else "b": b,
        "matrix": table.name,
        "gap_open": gap_open,
        "gap_extend": gap_extend,
        "mode": mode,
        "free_ends": sorted(free_ends, key=ENDS.index),
        "alphabet": table.alphabet,
        "scores": table.scores,
    }


def rules_of(request: Request) -> dict[str, Any]:
    return {key: request[key] for key in ("gap_open", "gap_extend", "mode", "free_ends")}


def options_of(request: Request) -> dict[str, Any]:
    """A request's options, as ``refalign.score``, ``align`` and ``scan`` take them."""
    matrix = Matrix(request["matrix"], request["alphabet"], request["scores"])
    return {"matrix": matrix, **rules_of(request)}


def sequences(request: Request) -> list[str]:
    return [*(request[key] for key in ("a", "b") if key in request), *request.get("targets", ())]


def residues(request: Request) -> int:
    return sum(map(len, sequences(request))) + len(request.get("pssm", ()))


def cells(request: Request) -> int:
    """The size of the grids that a request asks for."""
    rows = len(request.get("a", request.get("pssm", ())))
    grid = (rows + 1) * (residues(request) - rows + 1)
    return grid * (1 + int(request.get("shuffles", 0)))
