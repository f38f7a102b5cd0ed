"""What ``align`` prints."""

from __future__ import annotations

from collections.abc import Iterator

from ..search.pair import AlignedPair
from .pairwise import alignment_lines
from .text import Style, plain, span


def pair_lines(pair: AlignedPair, style: Style) -> Iterator[str]:
    found, method = pair.alignment, pair.method
    stretches = span(found.a_start, found.a_end), span(found.b_start, found.b_end)
    summary = f"Score {round(found.score, 4)} ({method.name}, {method.rules.mode})"
    yield style.paint(style.fit(f"{summary}, {found.identity:.0%} identical"), "bold")
    for entry, stretch in zip((pair.a, pair.b), stretches):
        yield style.fit(f"{plain(entry.id)}: {stretch} of {len(entry.sequence):,} residues")
    yield style.fit(f"CIGAR {found.cigar or 'empty'}")
    yield from alignment_lines(found, pair.a, pair.b, style)


def pair_json(pair: AlignedPair) -> str:
    import json

    from .records import alignment_record, protein_record

    proteins = {"a": protein_record(pair.a), "b": protein_record(pair.b)}
    how = {"method": pair.method.name, "mode": pair.method.rules.mode}
    return json.dumps(
        {**proteins, **how, **alignment_record(pair.alignment, pair.a, pair.b)}, indent=2
    )
