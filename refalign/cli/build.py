"""Make a library of calibrated templates, which search scores in both directions.

If the library exists, the templates are added to it. An interrupted build resumes when it is run
again.
"""

from __future__ import annotations

import argparse

from ..spec.errors import InputError
from . import common
from .messages import Messages
from .search import add_method_options, method_options


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="+", metavar="INPUT", help="files or folders of templates")
    parser.add_argument("-o", "--output", required=True, metavar="LIBRARY")
    add_method_options(parser)
    common.add_structure_option(parser, "--1d", "the templates")
    common.add_input_options(parser)
    common.add_quiet_option(parser)
    common.add_seed_option(parser)
    common.add_work_options(parser)
    parser.set_defaults(seed=None)  # an existing library has its own
    parser.set_defaults(writes="")  # build_library replaces nothing but a library


def run(args: argparse.Namespace) -> None:
    from ..formats import read_proteins
    from ..search.build import build_library
    from ..search.calibration import ENOUGH_SCORES

    if args.output in ("", "-"):
        raise InputError("a library is a file: give its name after -o")
    with Messages(args.quiet) as messages:
        templates = read_proteins(
            *args.inputs,
            input_format=args.input_format,
            structures=args.structures,
            notify=messages.notify,
        )
        residues = sum(len(template.sequence) for template in templates)
        messages.suggest_pypy(residues * ENOUGH_SCORES * residues / len(templates))
        library = build_library(templates, args.output, **method_options(args, messages))
        count, method = len(library.templates), library.settings["method"]
        messages.notify(f"{args.output} holds {count:,} template{'s' * (count != 1)} for {method}")
