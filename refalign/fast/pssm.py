"""``spec.pssm``'s purge and weights, without the work that they repeat."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..spec.pssm import ABSENT, GAP, NEAR_IDENTICAL, Column, cells_of, observations, scores_of, thin

__all__ = ["columns_of", "pssm_from_alignment", "purged", "thin"]

SYMBOLS = ABSENT + GAP + "X" + "ABCDEFGHIJKLMNOPQRSTUVWYZ*"
GAP_CODE, X_CODE = SYMBOLS.index(GAP), SYMBOLS.index("X")
STRIDE = len(SYMBOLS)
ENCODE = bytes.maketrans(SYMBOLS.encode(), bytes(range(STRIDE)))
PRESENT = re.compile(b"[^\0]+")


def pssm_from_alignment(rows: Sequence[str]) -> list[list[int]]:
    cells = cells_of(rows)
    return scores_of(cells[0], columns_of(purged(cells)))


def _edges(row: bytes) -> list[int]:
    """The start and end of each stretch in which a row is present, then one past every column."""
    return [edge for stretch in PRESENT.finditer(row) for edge in stretch.span()] + [len(row) + 1]


def purged(cells: Sequence[str]) -> list[bytes]:
    """The rows as indices into ``SYMBOLS``."""
    rows = [row.encode().translate(ENCODE) for row in cells]
    edges = [_edges(row) for row in rows]
    nowhere = [len(rows[0]) + 1]
    for t in range(1, len(rows)):
        rows[t] = _purge(rows[0], rows[t], nowhere, edges[t], 1.0)
        edges[t] = _edges(rows[t])
    for distance in range(1, len(rows) - 1):
        for s in range(1, len(rows) - distance):
            t = s + distance
            if len(edges[s]) > 1 and len(edges[t]) > 1:
                row = _purge(rows[s], rows[t], edges[s], edges[t], NEAR_IDENTICAL)
                if row != rows[t]:
                    rows[t], edges[t] = row, _edges(row)
    return rows


def _purge(s: bytes, t: bytes, s_edges: list[int], t_edges: list[int], threshold: float) -> bytes:
    """Walk the runs in which either row is present. Most are given up after a few columns."""
    i = j = 0
    while j + 1 < len(t_edges):
        start = end = min(s_edges[i], t_edges[j])
        while True:
            if s_edges[i] <= end:
                end, i = max(end, s_edges[i + 1]), i + 2
            elif t_edges[j] <= end:
                end, j = max(end, t_edges[j + 1]), j + 2
            else:
                break
        allowed = int((1 - threshold) * (end - start)) + 1
        column, different, unknown = start, 0, 0
        while column < end and different <= allowed:
            x, y = s[column], t[column]
            has_x = (x == X_CODE) | (y == X_CODE)
            unknown += has_x
            different += (x != y) > has_x
            column += 1
        compared = end - start - unknown
        if column == end and compared and (compared - different) / compared >= threshold:
            while start and X_CODE in (s[start], t[start]):
                start += 1
            t = t[:start] + bytes(end - start) + t[end:]
    return t


def columns_of(rows: Sequence[bytes]) -> list[Column | None]:
    """Sweep the columns, and count and weigh anew only where a row comes or goes."""
    length = len(rows[0])
    changes: dict[int, list[tuple[int, int, int, int]]] = {length: []}
    for index, row in enumerate(rows):
        edges = _edges(row)
        for start, end in zip(edges[::2], edges[1::2]):
            changes.setdefault(start, []).append((index, start, end, 1))
            changes.setdefault(end, []).append((index, start, end, -1))
    counts = [0] * (length * STRIDE)
    stretches: dict[int, tuple[int, int]] = {}
    columns: list[Column | None] = []
    places = sorted(changes)
    for first, last in zip(places, places[1:]):
        for index, start, end, sign in changes[first]:
            _count(counts, rows[index], start, end, sign)
            if sign > 0:
                stretches[index] = start, end
            else:
                del stretches[index]
        if len(stretches) == 1:
            columns += [None] * (last - first)
            continue
        members = [rows[index] for index in sorted(stretches)]
        start = max([start for start, _ in stretches.values()])
        end = min([end for _, end in stretches.values()])
        weights, alpha = _weigh(members, counts, start, end)
        for i in range(first, last):
            is_unknown = rows[0][i] == X_CODE
            columns.append(None if is_unknown else Column(_shares(members, weights, i), alpha))
    return columns


def _count(counts: list[int], row: bytes, start: int, end: int, sign: int) -> None:
    for j in range(start, end):
        counts[j * STRIDE + row[j]] += sign


def _weigh(
    members: list[bytes], counts: list[int], start: int, end: int
) -> tuple[list[float], float]:
    worth = [0.0] * ((end - start) * STRIDE)
    variety = []
    for j in range(start, end):
        at = j * STRIDE
        distinct = 0
        for code in range(STRIDE):
            distinct += counts[at + code] > 0
        for code in range(STRIDE):
            worth[at - start * STRIDE + code] = 1 / (distinct * max(1, counts[at + code]))
        variety.append(distinct - (counts[at + GAP_CODE] > 0) - (counts[at + X_CODE] > 0))
    weights = []
    for row in members:
        weight, at, j = 0.0, 0, start
        while j < end:
            weight += worth[at + row[j]]
            at, j = at + STRIDE, j + 1
        # Each column hands out a weight of one.
        weights.append(weight / (end - start))
    return weights, observations(variety, len(members))


def _shares(members: list[bytes], weights: list[float], i: int) -> dict[str, float]:
    shares = [0.0] * STRIDE
    for k, row in enumerate(members):
        shares[row[i]] += weights[k]
    return {SYMBOLS[code]: shares[code] for code in range(STRIDE) if shares[code]}
