"""Tables and JSON lists, a line at a time, so that results can be written as they come."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator

from .text import plain


def tsv_row(*cells: object) -> str:
    return "\t".join(plain(str(cell)) for cell in cells)


def json_array_lines(records: Iterable[object]) -> Iterator[str]:
    """
    >>> list(json_array_lines([{"a": 1}, 2]))
    ['[', '{"a": 1},', '2', ']']
    """
    yield "["
    pending = None
    for record in records:
        if pending:
            yield pending + ","
        pending = json.dumps(record)
    yield from [pending, "]"] if pending else ["]"]
