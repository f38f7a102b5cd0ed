"""Turn an alignment, whose first row is the query, into PSI-BLAST's PSSM or into a GPSSM."""

from __future__ import annotations

import argparse

from ..spec.errors import InputError
from ..spec.pssm import EXACT_ROWS
from . import common
from .messages import Messages

FORMATS = ("pssm", "gpssm", "a3m")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("alignment", metavar="ALIGNMENT", help="or a PSSM, HHM or HMMER3 model")
    common.add_input_options(parser)
    common.add_structure_option(parser, "--1d", "the query, for a GPSSM")
    parser.add_argument(
        "--max-rows",
        type=common.at_least(2),
        default=EXACT_ROWS,
        metavar="N",
        help="thin a deeper alignment to this many rows (default: %(default)s)",
    )
    parser.add_argument(
        "--format", choices=FORMATS, help="default: a3m for -o NAME.a3m, gpssm with --1d, else pssm"
    )
    common.add_output_options(parser)


def run(args: argparse.Namespace) -> None:
    from ..formats import a3m, gpssm, pssm, read_proteins
    from ..search.profiling import make_profile, sole_query

    chosen = args.format or common.named_format(args.output, FORMATS)
    chosen = chosen or ("gpssm" if args.structures else "pssm")
    if chosen == "pssm" and args.structures:
        raise InputError("a PSSM has no 1D term; use --format gpssm, or leave out --1d")
    with Messages(args.quiet) as messages, common.open_output(args.output) as file:
        proteins = read_proteins(
            args.alignment,
            input_format=args.input_format,
            structures=args.structures,
            notify=messages.notify,
        )
        query = sole_query(proteins, args.alignment, messages.notify)
        if chosen == "a3m":
            a3m.write(query, file)
            return
        profile = make_profile(query, args.max_rows, messages.notify)
        if chosen == "gpssm":
            gpssm.write(query.sequence, profile.pssm, profile.states(), file)
        else:
            pssm.write(query._replace(pssm=profile.pssm), file, profile.columns)
