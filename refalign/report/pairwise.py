"""One alignment, in blocks, with its 1D lines."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from ..search.entry import Entry
from ..spec.alignment import DELETION, INSERTION, PAIR, Alignment
from ..spec.alphabet import AMINO_ACIDS
from ..spec.matrices import load_matrix
from .text import Style, plain

BLOCK = 60
LONGEST_LABEL = 16
STATE_COLOURS = {"H": "red", "E": "yellow", "b": "blue"}


def match_line(alignment: Alignment) -> str:
    """``|`` for equal residues and, between proteins, ``+`` where BLOSUM62 is positive."""
    matrix = load_matrix("BLOSUM62")
    is_protein = not set((alignment.a + alignment.b).upper()) <= set("ACGTUN")

    def similar(x: str, y: str) -> bool:
        known = is_protein and x in AMINO_ACIDS and y in AMINO_ACIDS
        return known and matrix.scores[AMINO_ACIDS.index(x)][AMINO_ACIDS.index(y)] > 0

    columns = zip(alignment.extended_steps, *alignment.rows)
    return "".join(
        ["|" if step == "=" else "+" if similar(x, y) else " " for step, x, y in columns]
    )


def alignment_lines(alignment: Alignment, a: Entry, b: Entry, style: Style) -> Iterator[str]:
    labels = [plain(entry.id)[:LONGEST_LABEL] for entry in (a, b)]
    label_width = max(len("burial"), *map(len, labels))
    digits = len(str(max(alignment.a_end, alignment.b_end) + 1))
    margins = label_width + 2 * digits + 3
    block = BLOCK if style.width is None else max(10, (style.width - margins) // 10 * 10)
    residues, matches = alignment.rows, match_line(alignment)
    ss3, burial = (alignment.lay_out(*tracks, gap=" ") for tracks in zip(a.structure, b.structure))

    def track(label: str, text: str) -> str:
        runs = (
            style.paint("".join(run), STATE_COLOURS.get(s)) for s, run in itertools.groupby(text)
        )
        return f"{label:<{label_width + digits + 1}} {''.join(runs)}".rstrip()

    positions = [alignment.a_start, alignment.b_start]
    for start in range(0, len(alignment.steps), block):
        part = slice(start, start + block)
        sides = []
        for side, (entry, own_step) in enumerate([(a, INSERTION), (b, DELETION)]):
            first = positions[side] + 1
            positions[side] += sum(step in (PAIR, own_step) for step in alignment.steps[part])
            label, text = labels[side], residues[side][part]
            lines = [f"{label:<{label_width}} {first:>{digits}} {text} {positions[side]}"]
            if entry.ss3:
                lines += [track("ss", ss3[side][part]), track("burial", burial[side][part])]
            sides.append(lines)
        yield from ["", *reversed(sides[0]), track("", matches[part]), *sides[1]]
