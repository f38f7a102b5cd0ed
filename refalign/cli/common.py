"""Options and output that several commands share."""

from __future__ import annotations

import argparse
import contextlib
import io
import math
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TextIO, TypeVar

from ..spec.errors import InputError
from ..spec.rules import ENDS

Item = TypeVar("Item")

SUFFIXES = {
    **{f".{name}": name for name in ("a3m", "html", "json", "tsv")},
    **dict.fromkeys((".fa", ".faa", ".fas", ".fasta"), "fasta"),
}
"""Output formats that a file's name can ask for."""


def add_output_options(parser: argparse.ArgumentParser, formats: Sequence[str] = ()) -> None:
    """``-o``, ``--quiet`` and, given formats, ``--format``; the first is the default."""
    parser.add_argument("-o", "--output", metavar="FILE", help="write here, not to standard output")
    if formats:
        named = ", ".join(suffix for suffix, name in SUFFIXES.items() if name in formats[1:])
        text = f"default: {formats[0]}" + (named and f", unless the output's name ends in {named}")
        parser.add_argument("--format", choices=formats, help=text)
        parser.set_defaults(formats=formats)
    add_quiet_option(parser)


def choose_format(args: argparse.Namespace) -> None:
    """Without ``--format``, ``-o hits.html`` gets a page."""
    if hasattr(args, "formats") and args.format is None:
        args.format = named_format(args.output, args.formats) or args.formats[0]


def named_format(output: str | None, formats: Sequence[str]) -> str | None:
    named = SUFFIXES.get(os.path.splitext(output or "")[1].lower())
    return named if named in formats else None


def add_quiet_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-q", "--quiet", action="store_true", help="no progress and no notices")


def add_input_options(
    parser: argparse.ArgumentParser, flag: str = "--input-format", what: str = "input"
) -> None:
    from ..formats import FORMATS

    parser.add_argument(
        flag,
        choices=FORMATS,
        metavar="NAME",
        help=f"read {what} as one of {', '.join(FORMATS)} (default: by content and name)",
    )


def add_structure_option(parser: argparse.ArgumentParser, flag: str, whose: str) -> None:
    """A flag such as ``--query-1d``, stored as ``query_structures``; ``--1d`` as ``structures``."""
    parser.add_argument(
        flag,
        dest=flag.lstrip("-").replace("-", "_").replace("1d", "structures"),
        action="append",
        default=[],
        metavar="PATH",
        help=f"a file or folder with the 1D structure of {whose}; may be repeated",
    )


def add_seed_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, default=0, help="of the shuffles (default: 0)")


def add_work_options(parser: argparse.ArgumentParser) -> None:
    """``--jobs`` and ``--mpi``; pass ``jobs(args)`` to the API."""
    parser.add_argument(
        "-j", "--jobs", type=at_least(1), metavar="N", help="processes (default: all cores)"
    )
    parser.add_argument("--mpi", action="store_true", help="work on the ranks of an mpiexec job")


def jobs(args: argparse.Namespace) -> int | str:
    from ..search.workers import MPI, all_cores

    return MPI if args.mpi else args.jobs or all_cores()


def add_shard_option(parser: argparse.ArgumentParser, what: str = "queries") -> None:
    parser.add_argument(
        "--shard",
        type=_shard,
        default=(1, 1),
        metavar="K/N",
        help=f"do the K-th of N parts of the {what}; the tables of 1 to N concatenate",
    )


def _shard(text: str) -> tuple[int, int]:
    part, _, parts = text.partition("/")
    if not (part.isdecimal() and parts.isdecimal() and 1 <= int(part) <= int(parts)):
        raise argparse.ArgumentTypeError("expected K/N with K from 1 to N, such as 2/10")
    return int(part), int(parts)


def shard(items: Sequence[Item], args: argparse.Namespace) -> Sequence[Item]:
    """This run's part of the items. Only the first part's output has a header."""
    part, parts = args.shard
    start, stop = (math.ceil(len(items) * k / parts) for k in (part - 1, part))
    return items[start:stop]


def add_scoring_options(parser: argparse.ArgumentParser, modes: bool = True) -> None:
    """The matrix, gap costs and mode. ``scoring_options(args)`` has those that were given."""
    parser.add_argument("--matrix", metavar="NAME|FILE", help="substitution matrix")
    parser.add_argument(
        "--gap-open", type=at_least(0, float), metavar="COST", help="of a gap's first residue"
    )
    parser.add_argument(
        "--gap-extend", type=at_least(0, float), metavar="COST", help="of each further residue"
    )
    if modes:
        parser.add_argument("--mode", choices=("local", "global"))
        parser.add_argument(
            "--free-ends",
            type=_ends,
            metavar="ENDS",
            help=f"in global mode: all, none, or some of {','.join(ENDS)}",
        )


def scoring_options(args: argparse.Namespace) -> dict[str, Any]:
    names = ("matrix", "gap_open", "gap_extend", "mode", "free_ends")
    return {name: getattr(args, name) for name in names if getattr(args, name, None) is not None}


def _ends(text: str) -> Sequence[str]:
    return {"all": ENDS, "none": ()}.get(text, text.replace(",", " ").split())


def at_least(lowest: float, kind: Callable[[str], float] = int) -> Callable[[str], float]:
    """An option's type: a number that is not below ``lowest``."""

    def number(text: str) -> float:
        value = kind(text)
        if math.isnan(value) or value < lowest:
            raise argparse.ArgumentTypeError(f"must be at least {lowest}")
        return value

    return number


def names_folder(path: str | None) -> bool:
    return path is not None and (path.endswith(os.sep) or os.path.isdir(path))


@contextlib.contextmanager
def open_output(path: str | None) -> Iterator[TextIO]:
    """Standard output, or a file that appears complete or not at all. Both take UTF-8."""
    if path is None or path == "-":
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="replace")
        yield sys.stdout
        return
    if names_folder(path):
        raise InputError("this names a folder, and the output is one file", path)
    # A device or a pipe, such as /dev/null, must be written to and not replaced.
    in_place = os.path.exists(path) and not os.path.isfile(path)
    final = os.path.realpath(path)
    draft = path if in_place else f"{final}.{os.getpid()}.part"
    try:
        with open(draft, "w", encoding="utf-8", errors="replace", newline="\n") as file:
            yield file
        if not in_place:
            if os.path.exists(final):
                os.chmod(draft, os.stat(final).st_mode & 0o777)
            os.replace(draft, final)
    except OSError as error:
        if error.filename == draft:
            error.filename = path
        raise
    finally:
        if not in_place and os.path.exists(draft):
            os.remove(draft)
