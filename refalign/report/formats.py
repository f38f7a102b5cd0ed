"""A whole search in any output format, a query at a time."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Iterator

from ..search.results import Result
from ..spec.errors import InputError
from . import hit_list, records
from .lines import json_array_lines
from .text import Style

PLAIN = Style()
FOR_PEOPLE: dict[str, Callable[[Result, Style], Iterator[str]]] = {
    "table": hit_list.table_lines,
    "pairwise": hit_list.pairwise_lines,
    "explained": functools.partial(hit_list.pairwise_lines, explain=True),
}
FOR_PROGRAMS = {
    "blast-tab": records.blast_lines,
    "tsv": records.tsv_lines,
    "a3m": records.a3m_lines,
}
FORMATS = (*FOR_PEOPLE, *FOR_PROGRAMS, "json", "html")


def result_lines(
    results: Iterable[Result], format: str = "table", style: Style = PLAIN, header: bool = True
) -> Iterator[str]:
    """The lines of the output, without their line ends."""
    if format not in FORMATS:
        raise InputError(f"no format is called {format!r}; choose from {', '.join(FORMATS)}")
    if format == "json":
        yield from json_array_lines(map(records.result_record, results))
        return
    if format == "html":
        from .search_page import search_page

        yield from search_page(results)
        return
    for number, result in enumerate(results):
        if format == "tsv" and header and number == 0:
            yield records.tsv_header(result.ranked_by)
        if format in FOR_PEOPLE:
            yield from FOR_PEOPLE[format](result, style)
            yield ""
        else:
            yield from FOR_PROGRAMS[format](result)
