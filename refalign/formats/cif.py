"""The syntax of CIF: categories as rows of named items."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator

from .text import Text

WORD = re.compile(r"""'(.*?)'(?=\s|$)|"(.*?)"(?=\s|$)|(#.*)|(\S+)""")


def _words(text: Text) -> Iterator[tuple[str, bool]]:
    """Each word, and whether it was quoted, which makes it a value whatever it says."""
    lines = text.lines()
    for line in lines:
        if line.startswith(";"):
            yield " ".join([line[1:], *iter(lambda: _next_inside(lines), None)]), True
        elif "'" in line or '"' in line or "#" in line:
            for single, double, comment, bare in WORD.findall(line):
                if not comment:
                    yield single or double or bare, not bare
        else:
            for word in line.split():
                yield word, False


def _next_inside(lines: Iterator[str]) -> str | None:
    line = next(lines, ";")
    return None if line.startswith(";") else line


def rows(text: Text, wanted: Collection[str]) -> Iterator[tuple[str, dict[str, str]]]:
    """The rows of the wanted categories in the first data block, with names in lower case."""
    items: list[str] = []
    values: list[str] = []
    category, in_loop, in_body = "", False, False
    for word, is_quoted in _words(text):
        if is_quoted or not word.startswith(("_", "loop_", "data_")):
            values.append(word)
            in_body = True
            if in_loop and len(values) == len(items):
                if category in wanted:
                    yield category, dict(zip(items, values))
                values = []
            continue
        name, _, item = word[1:].lower().partition(".")
        if items and (name != category or (in_loop and in_body)):
            yield from _finish(text, category, items, values, wanted, in_loop)
            items, values, in_loop = [], [], False
        if word.startswith("_"):
            values = values if items else []
            category, in_body = name, False
            items.append(item)
        elif word.startswith("loop_"):
            in_loop = True
        elif category:
            text.notice("blocks", "only the first data block is read")
            return
    yield from _finish(text, category, items, values, wanted, in_loop)


def _finish(
    text: Text,
    category: str,
    items: list[str],
    values: list[str],
    wanted: Collection[str],
    in_loop: bool,
) -> Iterator[tuple[str, dict[str, str]]]:
    if category in wanted:
        if len(values) != (0 if in_loop else len(items)):
            raise text.error(f"a row of _{category} is incomplete; is the file truncated?")
        if values:
            yield category, dict(zip(items, values))
