"""``align --explain``: each column's share of the score, and the DP matrices with the path."""

from __future__ import annotations

import itertools
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from ..fast.profiles import SummedProfile
from ..search.pair import AlignedPair
from ..spec.alignment import DELETION, INSERTION, PAIR
from ..spec.dp import STATES, Grid
from .text import Style, columns

LONGEST_SHOWN = 40

RECURRENCES = {
    PAIR: "M, arriving by a pair: the best of M, I and D up and to the left, plus the pair's score",
    INSERTION: "I, arriving by a gap in b: the best of M − {0}, I − {1} and D − {0} above",
    DELETION: "D, arriving by a gap in a: the best of M − {0}, I − {0} and D − {1} to the left",
}


class ColumnScore(NamedTuple):
    """A column that leads to cell ``(i, j)``. Its parts are integers over ``method.scale``."""

    step: str
    i: int
    j: int
    sequence: int = 0
    structure: int = 0
    gap: int = 0

    @property
    def score(self) -> int:
        return self.sequence + self.structure + self.gap


def explain_alignment(pair: AlignedPair) -> list[ColumnScore]:
    """The alignment's columns. Their scores add up to the alignment's."""
    found, rules, profile = pair.alignment, pair.method.rules, pair.method.profile(pair.a)
    i, j, scores = found.a_start, found.b_start, []
    for before, step in zip(PAIR + found.steps, found.steps):
        i, j = i + (step != DELETION), j + (step != INSERTION)
        if step != PAIR:
            cost = rules.gap_extend if step == before else rules.gap_open
            scores.append(ColumnScore(step, i, j, gap=-cost))
            continue
        letter, structure = pair.b.letters[j - 1], 0
        if isinstance(profile, SummedProfile):
            structure = profile.second[letter // len(profile.first)][i - 1]
        scores.append(ColumnScore(step, i, j, profile[letter][i - 1] - structure, structure))
    return scores


def explanation_lines(pair: AlignedPair, style: Style) -> Iterator[str]:
    scores = explain_alignment(pair)
    if scores:
        yield from _heading("The score, column by column", style)
        yield from map(style.fit, _column_lines(pair, scores))
    if max(len(pair.a.sequence), len(pair.b.sequence)) > LONGEST_SHOWN:
        yield from _heading(f"The matrices are shown for up to {LONGEST_SHOWN} residues.", style)
    else:
        yield from _matrix_lines(pair, scores, style)


def _column_lines(pair: AlignedPair, scores: list[ColumnScore]) -> list[str]:
    structured = any(column.structure for column in scores)
    parts = ["sequence", "structure", "gap"] if structured else ["sequence", "gap"]
    rows = [["i", "a", "j", "b", *parts, "total"]]
    for column, total in zip(scores, itertools.accumulate(column.score for column in scores)):
        row = []
        for entry, place, absent in (pair.a, column.i, DELETION), (pair.b, column.j, INSERTION):
            tracks = [entry.sequence, *entry.structure] if structured else [entry.sequence]
            residue, *state = (track[place - 1 : place] for track in tracks)
            label = f"{residue} {''.join(state)}".rstrip()
            row += ["", "-"] if column.step == absent else [str(place), label]
        for part in parts:
            applies = (part == "gap") != (column.step == PAIR)
            row.append(_number(getattr(column, part), pair) if applies else "")
        rows.append([*row, _number(total, pair)])
    sums = [sum(getattr(column, part) for column in scores) for part in [*parts, "score"]]
    rows.append(["", "", "", "sum", *(_number(value, pair) for value in sums)])
    return columns(rows, "><><>>>>")


def _matrix_lines(pair: AlignedPair, scores: list[ColumnScore], style: Style) -> Iterator[str]:
    found, rules = pair.alignment, pair.method.rules
    grid = Grid(pair.method.profile(pair.a), pair.b.letters, rules)
    table = list(grid.columns())
    path = {(PAIR, found.a_start, found.b_start), *(column[:3] for column in scores)}

    def cell(state: str, i: int, j: int) -> str:
        score = table[j][STATES.index(state)][i]
        text = "." if score < grid.impossible // 2 else _number(score, pair)
        return f"[{text}]" if (state, i, j) in path else f"{text} "

    key = "The matrices: a runs down and b across, [ ] marks the path, and . cannot be reached."
    if rules.mode == "local" or rules.free_ends & {"a-start", "b-start"}:
        key += " Where a path may start, M is at least 0."
    yield from _heading(key, style)
    costs = _number(rules.gap_open, pair), _number(rules.gap_extend, pair)
    for state in STATES:
        yield from _heading(RECURRENCES[state].format(*costs), style)
        rows = [[f"{letter} " for letter in " " + found.b]]
        rows += [[cell(state, i, j) for j in range(grid.n + 1)] for i in range(grid.m + 1)]
        width = max(len(text) for row in rows for text in row) + 1
        across = max(1, (style.width - 1) // width) if style.width else grid.n + 1
        for start in range(0, grid.n + 1, across):
            yield from [""] * (start > 0)
            for letter, row in zip("  " + found.a, rows):
                cells = [text.rjust(width) for text in row[start : start + across]]
                painted = [style.paint(text, "green" if "[" in text else None) for text in cells]
                yield (letter + "".join(painted)).rstrip()


def _heading(text: str, style: Style) -> list[str]:
    return ["", *(style.paint(line, "bold") for line in textwrap.wrap(text, style.width or 100))]


def _number(score: int, pair: AlignedPair) -> str:
    scale = pair.method.scale
    decimals = next((digits for digits in range(4) if 10**digits % scale == 0), 4)
    return f"{score / scale:.{decimals}f}"
