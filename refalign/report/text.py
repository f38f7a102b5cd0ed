"""Numbers, names and columns as text."""

from __future__ import annotations

import math
import os
from collections.abc import Sequence
from typing import NamedTuple, TextIO

# Tabs and line ends would break a table, and escapes would steer a terminal.
CONTROLS = dict.fromkeys([*range(32), *range(127, 160), 0x2028, 0x2029], " ")

COLOURS = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "blue": 34}


class Style(NamedTuple):
    width: int | None = None
    """The window's, if there is one."""
    colour: bool = False

    def paint(self, text: str, colour: str | None) -> str:
        return f"\x1b[{COLOURS[colour]}m{text}\x1b[0m" if self.colour and colour else text

    def fit(self, line: str) -> str:
        if self.width is None or len(line) <= self.width:
            return line
        return line[: self.width - 1] + "…"


def style_for(stream: TextIO) -> Style:
    if not stream.isatty():
        return Style()
    plain_terminal = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return Style(os.get_terminal_size(stream.fileno()).columns or 80, not plain_terminal)


def plain(text: str) -> str:
    return text.translate(CONTROLS)


def from_log(log_value: float, digits: int = 2) -> str:
    """Write ``exp(log_value)``, however small.

    >>> from_log(math.log(0.0123)), from_log(math.log(4321)), from_log(-5000, 3)
    ('0.012', '4321', '3.37e-2172')
    """
    if log_value > -700:
        value = math.exp(log_value)
        return f"{value:.0f}" if value >= 10**digits - 0.5 else f"{value:.{digits}g}"
    shift = math.floor(log_value / math.log(10))
    mantissa, exponent = f"{math.exp(log_value - shift * math.log(10)):.{digits - 1}e}".split("e")
    return f"{mantissa}e{int(exponent) + shift}"


def span(start: int, end: int) -> str:
    """A stretch as people count it: from 1, with its end included."""
    return f"{start + 1}-{end}" if end > start else "none"


def columns(rows: Sequence[Sequence[str]], alignments: str) -> list[str]:
    """Line up cells; ``alignments`` has a ``<`` or a ``>`` for each column."""
    widths = [max(map(len, column)) for column in zip(*rows)]
    return [
        "  ".join(
            f"{cell:{side}{width}}" for cell, side, width in zip(row, alignments, widths)
        ).rstrip()
        for row in rows
    ]
