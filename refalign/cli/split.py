"""Divide a set into parts, such as train and test, with no similar pair between them."""

from __future__ import annotations

import argparse
import math
import os
import re

from . import common, similarity
from .messages import Messages
from .paths import check_paths


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("inputs", metavar="FILE", nargs="+", help="sequences; - is stdin")
    sizes = parser.add_mutually_exclusive_group()
    sizes.add_argument(
        "--parts",
        type=_parts,
        default="train=0.8,test=0.2",
        metavar="NAME=SHARE,...",
        help="default: %(default)s",
    )
    sizes.add_argument(
        "--folds", type=common.at_least(2), metavar="K", help="K equal parts, fold1 to foldK"
    )
    parser.add_argument("--fasta", metavar="FOLDER", help="also write each part there as NAME.fa")
    similarity.add_similarity_options(parser)
    common.add_output_options(parser, ("tsv",))
    parser.set_defaults(writes="output fasta")


def _parts(text: str) -> dict[str, float]:
    found = [
        re.fullmatch(r"(\w[\w-]*) ?= ?(\d*\.?\d+)%?", part.strip()) for part in text.split(",")
    ]
    parts = {part[1]: float(part[2]) for part in found if part}
    if len({name.lower() for name in parts}) < len(found):
        raise argparse.ArgumentTypeError("expected different names with shares, as in a=0.9,b=0.1")
    return parts


def run(args: argparse.Namespace) -> None:
    from ..datasets.split import split
    from ..formats import fasta, read_proteins
    from ..report.lines import tsv_row

    parts = {f"fold{k + 1}": 1.0 for k in range(args.folds)} if args.folds else args.parts
    files = {name: os.path.join(args.fasta, f"{name}.fa") for name in parts if args.fasta}
    check_paths(args, files.values())
    with Messages(args.quiet) as messages:
        proteins = read_proteins(
            *args.inputs, input_format=args.input_format, notify=messages.notify, rows_apart=True
        )
        if args.fasta:
            os.makedirs(args.fasta, exist_ok=True)
        with common.open_output(args.output) as output:
            found = split(proteins, parts, **similarity.similarity_options(args, messages))
            messages.clear()
            for name, path in files.items():
                with common.open_output(path) as file:
                    fasta.write(found.part(name), file)
            print(tsv_row("id", "part", "cluster"), file=output)
            for protein, part, cluster in found.placements:
                print(tsv_row(protein.id, part, cluster), file=output)
        clusters, total = found.clusters, math.fsum(parts.values())
        messages.notify(
            f"clusters: {len(clusters):,}, the largest of {len(clusters[0]):,} records;"
            f" links expected by chance: {found.by_chance:.3g}"
        )
        for name, share in parts.items():
            count = len(found.part(name))
            messages.notify(
                f"{name}: {count:,} ({count / len(proteins):.1%}, for {share / total:.1%} asked)"
            )
