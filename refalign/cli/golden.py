"""Export the golden files, write them anew from the definitions, or verify that they are fresh."""

from __future__ import annotations

import argparse

from ..oracle.golden import export_golden
from ..spec.errors import InputError
from .common import add_quiet_option
from .messages import Messages


def configure(parser: argparse.ArgumentParser) -> None:
    job = parser.add_mutually_exclusive_group(required=True)
    job.add_argument("-o", "--output", metavar="FOLDER", help="put the files here")
    job.add_argument(
        "--verify", action="store_true", help="exit 1 if the shipped files are stale (needs mpmath)"
    )
    parser.add_argument(
        "--regenerate", action="store_true", help="compute the files, not copy them (needs mpmath)"
    )
    add_quiet_option(parser)


def run(args: argparse.Namespace) -> int:
    messages = Messages(args.quiet)
    if args.verify or args.regenerate:
        try:
            from ..oracle import writer
        except ModuleNotFoundError as error:
            raise InputError(f"this needs {error.name}: install refalign[oracle]") from None
    if args.verify:
        stale = writer.stale_files()
        for name in stale:
            print(f"{name}.json is stale: run `refalign golden --regenerate -o golden`")
        if not stale:
            messages.notify("the golden files are fresh")
        return 1 if stale else 0
    paths = writer.write_golden(args.output) if args.regenerate else export_golden(args.output)
    messages.notify(f"wrote {len(paths)} files to {args.output}")
    return 0
