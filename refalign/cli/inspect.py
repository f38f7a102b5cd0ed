"""Show what a file is read as: its format, its records, their tracks, and what was ignored."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from . import common

if TYPE_CHECKING:
    from ..search.inspection import Summary

SHOWN_RESIDUES = 60


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a file, a folder, or - for standard input")
    common.add_input_options(parser)
    common.add_structure_option(parser, "--1d", "these proteins")
    common.add_output_options(parser, ("text", "json"))


def run(args: argparse.Namespace) -> None:
    import json

    from ..search.inspection import inspect

    summary = inspect(args.file, args.input_format, args.structures)
    with common.open_output(args.output) as file:
        if args.format == "json":
            fields = {**summary._asdict(), "first": summary.first._asdict()}
            print(json.dumps(fields, indent=2), file=file)
        else:
            for label, value in _lines(summary):
                print(f"{label:<19}{value}".rstrip(), file=file)


def _lines(summary: Summary) -> list[tuple[str, str]]:
    first, (shortest, median, longest) = summary.first, summary.lengths.values()
    spread = f"{shortest:,} to {longest:,}, median {median:,}"
    lines = [
        ("format", summary.format),
        ("records", f"{summary.records:,}"),
        ("proteins", f"{summary.proteins:,}"),
        ("length", spread if shortest < longest else f"{shortest:,}"),
        *((track, f"in {n:,} of {summary.proteins:,}") for track, n in summary.tracks.items() if n),
        ("first", f"{first.id} {first.description}"),
    ]
    for label, track in {"sequence": first.sequence, **first.states}.items():
        more = "..." if len(track) > SHOWN_RESIDUES else ""
        lines.append((f"  {label}", track[:SHOWN_RESIDUES] + more))
    return lines + [("notice", notice) for notice in summary.notices]
