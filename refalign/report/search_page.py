"""What ``assets/search.js`` draws: the queries, their hits, and each target once."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import Any

from ..search.domains import SIGNIFICANT
from ..search.entry import Entry
from ..search.results import Hit, Result
from .evalue import explain_evalue, meanings
from .hit_list import significance, summary
from .page import page_lines
from .pairwise import match_line
from .text import from_log

BANDS = (1e-10, SIGNIFICANT, 1)
"""The E-values at which a hit's colour changes."""


def search_page(results: Iterable[Result]) -> Iterator[str]:
    return page_lines("search", _records(results))


def _records(results: Iterable[Result]) -> Iterator[tuple[str, object]]:
    yield "legend", {"bands": BANDS}
    numbers: dict[Entry, int] = {}
    for result in results:
        for hit in result.hits:
            if hit.target not in numbers:
                numbers[hit.target] = len(numbers)
                yield "target", _protein(hit.target)
        hits = [_hit(result, hit, numbers[hit.target]) for hit in result.hits]
        best = {key: hits[0][key] for key in ("band", "significance")} if hits else None
        yield (
            "query",
            {"id": result.query.id, "description": result.query.description, "best": best},
        )
        yield "result", _result(result, hits)


def _protein(entry: Entry) -> dict[str, str]:
    return {
        name: getattr(entry, name) for name in ("id", "description", "sequence", "ss3", "burial")
    }


def _result(result: Result, hits: list[dict[str, Any]]) -> dict[str, Any]:
    expected = [round(count, 3) for count in result.histogram.expected]
    return {
        "query": _protein(result.query),
        "summary": summary(result),
        "measure": result.ranked_by or "E-value",
        "fit": f"λ = {result.evd.lambda_:.3g}, K = {from_log(result.evd.log_k, 3)}",
        "histogram": result.histogram._replace(expected=expected)._asdict(),
        "meanings": meanings(result),
        "hits": hits,
    }


def _hit(result: Result, hit: Hit, target: int) -> dict[str, Any]:
    found = hit.alignment
    return {
        "target": target,
        "significance": significance(result, hit)[1],
        "band": sum(hit.log_evalue > math.log(limit) for limit in BANDS),
        "score": found.score,
        "identity": round(100 * found.identity),
        "a": [found.a_start, found.a_end],
        "b": [found.b_start, found.b_end],
        "cigar": found.cigar,
        "matches": match_line(found),
        "steps": [(step.name, step.working) for step in explain_evalue(result, hit)],
    }
