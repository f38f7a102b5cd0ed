"""Making a failing request as small and as ordinary as it can be while it still fails."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator
from typing import Any

from ..spec.alphabet import AMINO_ACIDS
from .cases import Request, make_request, residues, sequences

# Keys that run along one sequence, or along the list of targets, are cut together.
TRACKS = (("targets", "target_states"), ("a",), ("pssm", "a_states"), ("b",))
SHORT = 24
"""Up to this many residues, the moves that take quadratic time are tried too."""


def shrink(request: Request, fails: Callable[[Request], bool]) -> Request:
    """Take any simpler request that fails, until there is none."""
    while True:
        limit = complexity(request)
        moves = itertools.chain(_plainer_options(request), _cuts(request), _respellings(request))
        simpler = next((r for r in moves if complexity(r) < limit and fails(r)), None)
        if simpler is None:
            return request
        request = simpler


def complexity(request: Request) -> tuple[Any, ...]:
    costs = request.get("gap_open", 11), request.get("gap_extend", 1)
    letters = "".join(sequences(request))
    return (
        residues(request),
        len(request.get("targets", ())),
        len(request.get("free_ends", ())),
        request.get("matrix") != "BLOSUM62",
        request.get("mode") != "local",
        costs != (11, 1),
        sum(costs),
        len(set(letters)),
        -letters.count("W"),
    )


def _plainer_options(request: Request) -> Iterator[Request]:
    yield {**request, "mode": "local", "free_ends": []}
    for end in request["free_ends"]:
        yield {**request, "free_ends": [other for other in request["free_ends"] if other != end]}
    if "matrix" in request and set("".join(sequences(request))) <= set(AMINO_ACIDS):
        usual = make_request("", "")
        yield {**request, **{key: usual[key] for key in ("matrix", "alphabet", "scores")}}
    gap_open, gap_extend = request["gap_open"], request["gap_extend"]
    for costs in [
        (11, 1),
        (gap_open // 2, gap_extend // 2),
        (gap_open // 2, gap_extend),
        (gap_open, 1),
        (gap_open - 1, gap_extend - 1),
        (gap_open - 1, gap_extend),
    ]:
        if min(costs) >= 1 and not gap_open % 1 and not gap_extend % 1:
            yield {**request, "gap_open": costs[0], "gap_extend": costs[1]}


def _spans(length: int) -> Iterator[tuple[int, int]]:
    """Halves, then quarters and so on. A long sequence gets at most 32 of each size."""
    size = length
    while size:
        starts = range(0, length, max(size, length // 32))
        yield from ((start, start + size) for start in starts)
        size //= 2


def _cut(request: Request, keys: tuple[str, ...], start: int, end: int) -> Request:
    return {**request, **{k: request[k][:start] + request[k][end:] for k in keys if k in request}}


def _cuts(request: Request) -> Iterator[Request]:
    tracks = [keys for keys in TRACKS if keys[0] in request]
    for keys in tracks:
        for span in _spans(len(request[keys[0]])):
            yield _cut(request, keys, *span)
    for index, target in enumerate(request.get("targets", ())):
        one = {key: request[key][index] for key in TRACKS[0] if key in request}
        for span in _spans(len(target)):
            cut = _cut(one, TRACKS[0], *span)
            yield {
                **request,
                **{k: [*request[k][:index], cut[k], *request[k][index + 1 :]] for k in one},
            }
    if "a" in request and "b" in request:
        m, n = len(request["a"]), len(request["b"])
        both = [(span, span) for span in _spans(min(m, n))]
        both += [((m - end, m - start), (n - end, n - start)) for (start, end), _ in both]
        if m + n <= SHORT:
            both += [((i, i + 1), (j, j + 1)) for i in range(m) for j in range(n)]
        for in_a, in_b in both:
            yield _cut(_cut(request, ("a",), *in_a), ("b",), *in_b)


def _respellings(request: Request) -> Iterator[Request]:
    """Fewer different letters read better, and a W lets a shorter match pay for a gap."""
    if "a" in request and "b" in request and residues(request) <= SHORT:
        letters = sorted(set(request["a"] + request["b"]))
        for old, new in itertools.product(letters, ["W", *letters]):
            if new in request["alphabet"]:
                yield {**request, **{key: request[key].replace(old, new) for key in "ab"}}
