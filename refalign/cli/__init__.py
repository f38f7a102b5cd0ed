"""The command line. Each command is a module with ``configure(parser)`` and ``run(args)``."""

from __future__ import annotations

import argparse
import importlib
import os
import sys
from collections.abc import Sequence

from .. import __version__
from ..spec.errors import InputError
from .common import choose_format
from .paths import check_paths

COMMANDS = {
    "search": "rank targets by their likeness to each query",
    "build": "prepare and calibrate a library of templates",
    "align": "align one pair",
    "predict": "predict secondary structure and burial",
    "profile": "turn an alignment into a PSSM or GPSSM",
    "inspect": "show what a file is read as",
    "sd": "SD scores of pairs, from shuffled sequences",
    "cull": "keep a set with no similar pair",
    "audit": "list the pairs that leak between two sets",
    "split": "divide a set into parts that do not leak",
    "decoys": "make a randomised database",
    "evaluate": "measure any program's hits against SCOP or CATH labels",
    "check": "test another aligner against the oracle",
    "golden": "export the oracle's test vectors",
}

BAD_INPUT, FAILED, INTERRUPTED, CLOSED_PIPE = 2, 3, 130, 141


def make_parser(command: str | None) -> argparse.ArgumentParser:
    """Only the chosen command's module is imported, so that the program starts quickly."""
    parser = argparse.ArgumentParser(
        prog="refalign", description="Protein alignment and fold recognition."
    )
    parser.add_argument("--version", action="version", version=f"refalign {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        subparser = commands.add_parser(name, help=summary)
        if name == command:
            module = importlib.import_module(f"{__name__}.{name}")
            subparser.description = module.__doc__
            subparser.set_defaults(run=module.run)
            module.configure(subparser)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    words = sys.argv[1:] if arguments is None else list(arguments)
    try:
        args = make_parser(words[0] if words else None).parse_args(words or ["--help"])
        check_paths(args)
        choose_format(args)
        status: int | None = args.run(args)
        sys.stdout.flush()
        return status or 0
    except InputError as error:
        return _fail(str(error), BAD_INPUT)
    except KeyboardInterrupt:
        return _fail("interrupted", INTERRUPTED)
    except BrokenPipeError:
        # Python flushes standard output again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return CLOSED_PIPE
    except OSError as error:
        if error.filename is None:
            return _fail(error.strerror or str(error), FAILED)
        return _fail(f"{error.filename}: {error.strerror}", BAD_INPUT)


def _fail(message: str, status: int) -> int:
    print(f"refalign: {message}", file=sys.stderr)
    return status
