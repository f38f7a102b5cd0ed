"""SD scores (Cuff & Barton 1999) of all pairs in a file, or of one file against another.

The default is the paper's: global, BLOSUM62 + 4, 10 for a gap of any length, and free ends.
"""

from __future__ import annotations

import argparse
import contextlib
import math

from ..spec.sd import PAPER_SHUFFLES
from . import common
from .messages import Messages

COLUMNS = ("a", "b", "score", "mean", "sigma", "sd", "identity", "error", "hssp")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("first", metavar="FILE", help="sequences; - is stdin")
    parser.add_argument("second", metavar="OTHER", nargs="?", help="their partners")
    parser.add_argument(
        "-n",
        "--shuffles",
        type=common.at_least(2),
        default=PAPER_SHUFFLES,
        metavar="N",
        help="of both sequences (default: %(default)s)",
    )
    parser.add_argument(
        "--min-sd",
        type=common.at_least(-math.inf, float),
        default=-math.inf,
        metavar="SD",
        help="list only the pairs that reach this",
    )
    common.add_scoring_options(parser)
    parser.add_argument(
        "--shift",
        type=int,
        metavar="N",
        help="add this to the matrix (default: what makes its lowest score 0; in local mode, 0)",
    )
    common.add_input_options(parser)
    common.add_output_options(parser, ("tsv", "json", "html"))
    common.add_seed_option(parser)
    common.add_work_options(parser)
    common.add_shard_option(parser, "pairs")


def run(args: argparse.Namespace) -> None:
    from ..datasets.sd import sd_scheme, sd_scores
    from ..formats import read_proteins
    from ..report.lines import json_array_lines, tsv_row

    paths = [args.first] if args.second is None else [args.first, args.second]
    scoring = {**common.scoring_options(args), "shift": args.shift}
    is_dna = "E" not in sd_scheme(**scoring).matrix.alphabet
    with Messages(args.quiet) as messages:
        sets = [
            read_proteins(
                path,
                input_format=args.input_format,
                notify=messages.notify,
                nucleotides=is_dna,
                rows_apart=True,
            )
            for path in paths
        ]
        found = sd_scores(
            *sets,
            shuffles=args.shuffles,
            seed=args.seed,
            min_sd=args.min_sd,
            keep_shuffled=args.format == "html",
            shard=args.shard,
            jobs=common.jobs(args),
            notify=messages.notify,
            progress=messages.progress,
            **scoring,
        )
        with contextlib.closing(found), common.open_output(args.output) as output:
            if args.format == "html":
                from ..report.sd_page import sd_page

                output.writelines(line + "\n" for line in sd_page(found))
                return
            if args.format == "json":
                records = (dict(zip(COLUMNS, pair)) for pair in found)
                output.writelines(line + "\n" for line in json_array_lines(records))
                return
            if args.shard[0] == 1:
                print(tsv_row(*COLUMNS), file=output)
            for pair in found:
                messages.clear()
                numbers = [f"{number:.3f}" for number in pair[3 : len(COLUMNS)]]
                print(tsv_row(*pair[:3], *numbers), file=output)
