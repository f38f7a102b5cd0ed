"""Rank the targets by their likeness to each query, with E-values and alignments."""

from __future__ import annotations

import argparse
import contextlib
import os
import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, TextIO

from ..search.options import COMBINATIONS, METHODS
from ..spec.errors import InputError
from . import common
from .messages import Messages
from .paths import check_paths

if TYPE_CHECKING:
    from ..search.library import Library
    from ..search.results import Result
    from ..spec.protein import Protein

FORMATS = ("table", "pairwise", "blast-tab", "tsv", "json", "a3m", "html")
EXAMPLE = os.path.join(os.path.dirname(os.path.dirname(__file__)), "example")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("query", nargs="?", help="sequences, alignments or profiles; - is stdin")
    parser.add_argument("targets", nargs="?", help="a file, a folder or a library")
    parser.add_argument("--example", action="store_true", help="search the built-in example")
    add_method_options(parser)
    parser.add_argument(
        "-e",
        "--evalue",
        type=common.at_least(0, float),
        metavar="E",
        help="report hits up to this E-value (default: 10; for a3m, 0.001)",
    )
    parser.add_argument(
        "--max-hits", type=common.at_least(1), metavar="N", help="for each query (default: all)"
    )
    parser.add_argument(
        "--combine",
        choices=COMBINATIONS,
        default=COMBINATIONS[0],
        help="how to join a library's two directions (default: %(default)s)",
    )
    common.add_structure_option(parser, "--query-1d", "the queries")
    common.add_structure_option(parser, "--target-1d", "the targets")
    common.add_input_options(parser, what="the query")
    common.add_input_options(parser, "--target-format", "the targets")
    common.add_output_options(parser, FORMATS)
    parser.add_argument(
        "--explain", action="store_true", help="work out each hit's E-value, step by step"
    )
    common.add_seed_option(parser)
    common.add_work_options(parser)
    common.add_shard_option(parser)


def add_method_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-m", "--method", choices=METHODS, help="default: the library's method, or auto"
    )
    parser.add_argument(
        "--iterations",
        type=common.at_least(1),
        metavar="N",
        help="rounds at most; in all but the last, confident hits enrich the profile",
    )
    parser.add_argument(
        "--background",
        action="append",
        default=[],
        metavar="FILE",
        help="further sequences to enrich profiles from; they are not reported",
    )
    common.add_scoring_options(parser, modes=False)


def method_options(args: argparse.Namespace, messages: Messages) -> dict[str, Any]:
    """The keywords that ``search_proteins`` and ``build_library`` share."""
    from ..formats import read_proteins

    return {
        "method": args.method,
        "iterations": args.iterations,
        "background": args.background and read_proteins(*args.background, notify=messages.notify),
        "seed": args.seed,
        "jobs": common.jobs(args),
        "notify": messages.notify,
        "progress": messages.progress,
        **common.scoring_options(args),
    }


def run(args: argparse.Namespace) -> None:
    from ..formats import read_proteins
    from ..search.api import search_proteins
    from ..search.iterate import INCLUSION

    query_path, target_path = _paths(args)
    if args.explain and args.format in ("table", "pairwise"):
        args.format = "explained"
    elif args.explain and args.format != "html":
        raise InputError(f"--explain has no place in {args.format}; json has the same numbers")
    with Messages(args.quiet) as messages:
        queries = read_proteins(
            query_path,
            input_format=args.input_format,
            structures=args.query_structures,
            notify=messages.notify,
        )
        targets, residues = _read_targets(target_path, args, messages)
        folder = args.format == "a3m" and common.names_folder(args.output)
        if args.format == "a3m" and len(queries) > 1 and not folder:
            raise InputError(
                "an A3M file holds one query: for several, give a folder as -o FOLDER/"
            )
        names = common.shard(_file_names(query.id for query in queries), args)
        files = [os.path.join(args.output, f"{name}.a3m") for name in names if folder]
        check_paths(args, files)
        queries = list(common.shard(queries, args))
        messages.suggest_pypy(residues * sum(len(query.sequence) for query in queries))
        options = method_options(args, messages)
        if args.evalue is not None or args.format == "a3m":
            options["evalue"] = INCLUSION if args.evalue is None else args.evalue
        found = search_proteins(
            queries, targets, max_hits=args.max_hits, combine=args.combine, **options
        )
        with contextlib.closing(found):
            results = _clearing(found, messages)
            if folder:
                os.makedirs(args.output, exist_ok=True)
                for result, file in zip(results, files):
                    with common.open_output(file) as output:
                        _write([result], args, output)
            else:
                with common.open_output(args.output) as output:
                    _write(results, args, output)


def _paths(args: argparse.Namespace) -> tuple[str, str]:
    from ..search.library import is_library

    if args.example and args.query is None:
        return os.path.join(EXAMPLE, "query.fa"), os.path.join(EXAMPLE, "targets.fa")
    if args.example or args.targets is None:
        raise InputError("give a QUERY and TARGETS, or --example alone")
    if is_library(args.query):
        raise InputError("a library can be searched but is no query: give it second", args.query)
    return args.query, args.targets


def _read_targets(
    path: str, args: argparse.Namespace, messages: Messages
) -> tuple[Library | list[Protein], int]:
    """The targets, and the number of their residues."""
    from ..formats import read_proteins
    from ..search.library import is_library, open_library

    if is_library(path):
        if args.target_structures:
            raise InputError("a library has its own 1D states: give them to build", path)
        library = open_library(path)
        return library, sum(len(template.sequence) for template in library.templates)
    try:
        targets = read_proteins(
            path,
            input_format=args.target_format,
            structures=args.target_structures,
            notify=messages.notify,
        )
    except InputError as error:
        cause = error.cause.replace("--input-format", "--target-format")
        raise InputError(cause, error.source, error.line) from None
    return targets, sum(len(target.sequence) for target in targets)


def _file_names(ids: Iterable[str]) -> list[str]:
    """Safe on any file system, and all different."""
    names: dict[str, str] = {}
    for number, text in enumerate(ids, 1):
        name = re.sub(r"^[.-]|[^\w.-]", "_", text, flags=re.ASCII)[:200]
        while name.lower() in names:
            name += f"_{number}"
        names[name.lower()] = name
    return list(names.values())


def _clearing(results: Iterable[Result], messages: Messages) -> Iterator[Result]:
    for result in results:
        messages.clear()
        yield result


def _write(results: Iterable[Result], args: argparse.Namespace, output: TextIO) -> None:
    from ..report.formats import result_lines
    from ..report.text import style_for

    for line in result_lines(results, args.format, style_for(output), args.shard[0] == 1):
        output.write(line + "\n")
