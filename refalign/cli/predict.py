"""Predict secondary structure (H helix, E strand, - other) and burial (b buried, e exposed).

An alignment or a PSSM makes for a better prediction than a sequence alone.
"""

from __future__ import annotations

import argparse

from . import common
from .messages import Messages

LINE = 60


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", metavar="INPUT", help="a file, a folder, or - for standard input")
    common.add_input_options(parser)
    common.add_output_options(parser, ("text", "tsv"))
    common.add_work_options(parser)


def run(args: argparse.Namespace) -> None:
    from ..formats import read_proteins
    from ..search.predictions import predict_proteins

    with Messages(args.quiet) as messages, common.open_output(args.output) as file:
        proteins = read_proteins(args.input, input_format=args.input_format, notify=messages.notify)
        structures = predict_proteins(proteins, jobs=common.jobs(args), progress=messages.progress)
        if args.format == "tsv":
            print("id", "seq", "ss3", "burial", sep="\t", file=file)
        for structure, protein in zip(structures, proteins):
            messages.clear()
            if args.format == "tsv":
                print(protein.id, protein.sequence, *structure, sep="\t", file=file)
                continue
            print(f"{protein.id} {protein.description}".rstrip(), file=file)
            tracks = protein.sequence, *structure
            for start in range(0, len(protein.sequence), LINE):
                for label, track in zip((start + 1, "ss3", "burial"), tracks):
                    print(f"{label:>8} {track[start : start + LINE]}", file=file)
                print(file=file)
