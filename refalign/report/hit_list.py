"""Search results for people: a table of hits, with or without their alignments."""

from __future__ import annotations

from collections.abc import Iterator

from ..search.domains import SIGNIFICANT
from ..search.results import Hit, Result
from .evalue import evalue_lines
from .pairwise import alignment_lines
from .text import Style, columns, from_log, plain, span


def significance(result: Result, hit: Hit) -> tuple[str, str]:
    """The name and the value of what the hit is ranked by."""
    if result.ranked_by:
        return result.ranked_by, f"{hit.ranking_score:.2f}"
    return "E-value", from_log(hit.log_evalue)


def summary(result: Result) -> str:
    ways = "" if result.combination == "forward" else f" in both directions ({result.combination})"
    found = len({id(hit.target) for hit in result.hits})
    return f"{found:,} of {result.target_count:,} targets reported, by {result.method}{ways}"


def table_lines(result: Result, style: Style) -> Iterator[str]:
    query = result.query
    title = f"Query {query.id} ({len(query.sequence):,} residues) {query.description}"
    yield style.paint(style.fit(plain(title).rstrip()), "bold")
    yield style.fit(summary(result))
    if not result.hits:
        return
    measure = significance(result, result.hits[0])[0]
    rows = [["Target", measure, "Score", "Ident", "Query", "Aligned", "Length", "Description"]]
    names = Style(style.width and max(12, style.width // 4))
    for hit in result.hits:
        found = hit.alignment
        rows.append([
            names.fit(plain(hit.target.id)),
            significance(result, hit)[1],
            f"{found.score:.0f}" if isinstance(found.score, int) else f"{found.score:.1f}",
            f"{found.identity:.0%}",
            span(found.a_start, found.a_end),
            span(found.b_start, found.b_end),
            str(len(hit.target.sequence)),
            plain(hit.target.description),
        ])  # fmt: skip
    header, *lines = map(style.fit, columns(rows, "<>>>>>><"))
    yield from ["", style.paint(header, "bold")]
    for hit, line in zip(result.hits, lines):
        yield style.paint(line, None if hit.evalue <= SIGNIFICANT else "dim")


def pairwise_lines(result: Result, style: Style, explain: bool = False) -> Iterator[str]:
    yield from table_lines(result, style)
    for hit in result.hits:
        found, title = hit.alignment, plain(f">{hit.target.id} {hit.target.description}").rstrip()
        measure = " ".join(significance(result, hit))
        yield from ["", style.paint(style.fit(title), "bold")]
        yield style.fit(f"{measure}, score {found.score}, {found.identity:.0%} identical")
        if explain:
            yield from evalue_lines(result, hit, style)
        yield from alignment_lines(found, result.query, hit.target, style)
