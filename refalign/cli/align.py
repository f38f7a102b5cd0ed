"""Align one pair. Each of A and B is a file with one protein, or a sequence in capital letters."""

from __future__ import annotations

import argparse
import os
from typing import TYPE_CHECKING

from ..search.options import METHODS
from ..spec.errors import InputError
from ..spec.protein import Protein
from . import common
from .messages import Messages

if TYPE_CHECKING:
    from ..spec.matrices import Matrix


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("a", metavar="A")
    parser.add_argument("b", metavar="B")
    parser.add_argument(
        "-m",
        "--method",
        choices=METHODS,
        help="default: sw, or the method that uses the profile and 1D states given",
    )
    common.add_scoring_options(parser)
    common.add_structure_option(parser, "--query-1d", "A")
    common.add_structure_option(parser, "--target-1d", "B")
    common.add_input_options(parser)
    common.add_output_options(parser, ("pairwise", "json"))
    parser.add_argument(
        "--explain",
        action="store_true",
        help="show each column's score and, for short sequences, the DP matrices",
    )


def run(args: argparse.Namespace) -> None:
    from ..report import pair as views
    from ..report.text import style_for
    from ..search.pair import align_proteins
    from ..search.pairwise import make_scheme

    if args.explain and args.format == "json":
        raise InputError("--explain has no place in json")
    options = common.scoring_options(args)
    matrix = None
    if args.matrix:
        matrix = options["matrix"] = make_scheme(args.matrix).matrix
    with Messages(args.quiet) as messages:
        a = _read(args.a, "a", args.query_structures, matrix, args, messages)
        b = _read(args.b, "b", args.target_structures, matrix, args, messages)
    pair = align_proteins(a, b, method=args.method, **options)
    with common.open_output(args.output) as output:
        if args.format == "json":
            lines = [views.pair_json(pair)]
        else:
            lines = list(views.pair_lines(pair, style_for(output)))
        if args.explain:
            from ..report.working import explanation_lines

            lines += explanation_lines(pair, style_for(output))
        output.writelines(line + "\n" for line in lines)


def _read(
    word: str,
    name: str,
    structures: list[str],
    matrix: Matrix | None,
    args: argparse.Namespace,
    messages: Messages,
) -> Protein:
    letters = word.rstrip("*")
    if "".join(letters.split()).isalpha() and not os.path.exists(word):
        if structures:
            raise InputError("no such file; 1D states go with a file, not a typed sequence", word)
        return _typed(name, letters, matrix)
    from ..formats import read_proteins

    proteins = read_proteins(
        word,
        input_format=args.input_format,
        structures=structures,
        notify=messages.notify,
        nucleotides=matrix is not None and "E" not in matrix.alphabet,
    )
    if len(proteins) > 1:
        cause = f"align takes one protein, not {len(proteins):,}; search takes many"
        raise InputError(f"{cause}, or choose one as in FILE:{proteins[0].id}", word)
    return proteins[0]


def _typed(name: str, word: str, matrix: Matrix | None) -> Protein:
    if not word.isupper():
        raise InputError("no such file; to give a sequence, type it in capital letters", word)
    letters = "".join(word.split())
    if matrix is None and "E" not in letters and "L" not in letters:
        from ..formats.residues import is_nucleotides  # slow to import, and seldom needed

        if is_nucleotides(letters):
            raise InputError(f"{name} is DNA or RNA; translate it, or give a --matrix for it")
    return Protein(name, letters)
