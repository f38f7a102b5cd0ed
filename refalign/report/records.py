"""Search results for programs: BLAST's table, a fuller table, JSON and A3M.

Positions count from 1 and include the end.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from typing import Any

from ..search.entry import Entry
from ..search.results import Direction, Hit, Result
from ..spec.alignment import DELETION, PAIR, Alignment
from ..spec.protein import Protein
from .hit_list import significance
from .lines import tsv_row
from .text import from_log, plain

TSV_COLUMNS = (
    "query target {} bits score identity query_start query_end query_length"
    " target_start target_end target_length cigar description"
)


def blast_lines(result: Result) -> Iterator[str]:
    """The E-value is always a calibrated one. A ranking score takes the bit score's place."""
    for hit in result.hits:
        found, steps = hit.alignment, hit.alignment.extended_steps
        yield tsv_row(
            result.query.id,
            hit.target.id,
            f"{100 * steps.count('=') / len(steps):.3f}",
            len(steps),
            steps.count("X"),
            sum(step != PAIR for step, _ in itertools.groupby(found.steps)),
            *(found.a_start + 1, found.a_end, found.b_start + 1, found.b_end),
            from_log(hit.log_evalue, 3),
            f"{hit.bit_score if hit.ranking_score is None else hit.ranking_score:.2f}",
        )


def tsv_header(ranked_by: str | None) -> str:
    return tsv_row(*TSV_COLUMNS.format("ranking_score" if ranked_by else "evalue").split())


def tsv_lines(result: Result) -> Iterator[str]:
    for hit in result.hits:
        found = hit.alignment
        yield tsv_row(
            result.query.id,
            hit.target.id,
            significance(result, hit)[1] if result.ranked_by else from_log(hit.log_evalue, 3),
            f"{hit.bit_score:.2f}",
            found.score,
            f"{100 * found.identity:.1f}",
            *(found.a_start + 1, found.a_end, len(found.a)),
            *(found.b_start + 1, found.b_end, len(found.b)),
            found.cigar,
            hit.target.description,
        )


def alignment_record(found: Alignment, a: Entry, b: Entry) -> dict[str, Any]:
    record = {
        "score": found.score,
        "cigar": found.cigar,
        "extended_cigar": found.extended_cigar,
        "identity": round(found.identity, 4),
        "a_start": found.a_start + 1,
        "a_end": found.a_end,
        "b_start": found.b_start + 1,
        "b_end": found.b_end,
    }
    record["a_aligned"], record["b_aligned"] = found.rows
    if a.ss3 and b.ss3:
        record["a_ss3"], record["b_ss3"] = found.lay_out(a.ss3, b.ss3, " ")
        record["a_burial"], record["b_burial"] = found.lay_out(a.burial, b.burial, " ")
    return record


def protein_record(entry: Entry | Protein) -> dict[str, Any]:
    return {"id": entry.id, "description": entry.description, "length": len(entry.sequence)}


def result_record(result: Result) -> dict[str, Any]:
    return {
        "query": protein_record(result.query),
        "method": result.method,
        "combination": result.combination,
        "correlation": result.correlation and _short(result.correlation),
        "targets": result.target_count,
        "ranked_by": result.ranked_by or "evalue",
        "hits": [_hit_record(result, hit) for hit in result.hits],
    }


def _hit_record(result: Result, hit: Hit) -> dict[str, Any]:
    record: dict[str, Any] = {"target": protein_record(hit.target)}
    if hit.ranking_score is None:
        record["evalue"] = _short(hit.evalue)
        record["log10_evalue"] = _short(hit.log_evalue / math.log(10))
        record["bit_score"] = round(hit.bit_score, 2)
    else:
        record["ranking_score"] = _short(hit.ranking_score)
    record["forward"] = _direction_record(hit.forward)
    record["backward"] = hit.backward and _direction_record(hit.backward)
    return {**record, **alignment_record(hit.alignment, result.query, hit.target)}


def _direction_record(direction: Direction) -> dict[str, float]:
    numbers = direction.score, *direction.evd, direction.log_p
    return dict(zip(("score", "lambda", "ln_k", "ln_p"), map(_short, numbers)))


def _short(number: float) -> float:
    return number if isinstance(number, int) else float(f"{number:.7g}")


def a3m_lines(result: Result) -> Iterator[str]:
    """The query, then a row for each alignment, with its insertions in lower case."""
    query = result.query
    yield from [plain(f">{query.id} {query.description}").rstrip(), _portable(query.sequence)]
    for hit in result.hits:
        found = hit.alignment
        cells = zip(found.steps, _portable(found.rows[1]))
        row = "".join([letter.lower() if step == DELETION else letter for step, letter in cells])
        title = f">{hit.target.id}/{found.b_start + 1}-{found.b_end} {hit.target.description}"
        yield plain(title).rstrip()
        yield "-" * found.a_start + row + "-" * (len(found.a) - found.a_end)


def _portable(residues: str) -> str:
    """Other programs drop a stop, which would shift the row's columns."""
    return residues.replace("*", "X")
