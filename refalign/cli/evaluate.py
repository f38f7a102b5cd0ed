"""Measure any program's hits against SCOP or CATH labels, as Przybylski & Rost (2004) did."""

from __future__ import annotations

import argparse
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from .. import evaluate
from ..evaluate import figures
from ..evaluate.background import EVALUES
from ..evaluate.ranking import RANKS
from ..evaluate.split import PER_FOLD, describe
from ..formats import annotated, fasta, read_proteins
from ..search.workers import Notify
from ..spec.errors import InputError
from ..spec.protein import Protein
from . import common
from .common import at_least, open_output
from .messages import Messages

Results = Mapping[str, Sequence[Any]]
"""A measure's rows, for each method by name."""


def configure(parser: argparse.ArgumentParser) -> None:
    measures = parser.add_subparsers(title="measures", metavar="MEASURE", required=True)
    parser.set_defaults(writes="output plot train test")

    def add(measure: Callable[..., Results], plot: object) -> argparse.ArgumentParser:
        summary = measure.__doc__
        subparser = measures.add_parser(measure.__name__, help=summary, description=summary)
        subparser.set_defaults(measure=measure, draw=plot, plot=None)
        common.add_output_options(subparser, ("tsv", "json"))
        if plot:
            subparser.add_argument(
                "--plot", type=_picture, metavar="FILE", help="draw a .png, .svg or .pdf too"
            )
        return subparser

    _add_search(add(sensitivity, figures.plot_sensitivity))
    subparser = _add_search(add(ranks, figures.plot_ranks))
    _add_thresholds(subparser, RANKS, at_least(1))
    _add_search(add(roc, figures.plot_roc))
    subparser = _add_search(add(evalues, figures.plot_evalues))
    _add_thresholds(subparser, EVALUES, at_least(1e-300, float))
    subparser.add_argument(
        "--decoys", action="store_true", help="every hit is false; needs --queries, not --labels"
    )
    _add_references(_add_search(add(alignments, figures.plot_quality)))
    _add_references(_add_proteins(add(agreement, figures.plot_agreement)))
    subparser = _add_proteins(add(split, None))
    subparser.add_argument("--labels", metavar="FILE", help="default: those in PROTEINS")
    for half in evaluate.Split._fields:
        text = f"write the {half} set here: as a table with its states if .tsv, or else as FASTA"
        subparser.add_argument(f"--{half}", required=True, metavar="FILE", help=text)
    text = "proteins drawn from a fold at most (default: %(default)s)"
    subparser.add_argument("--per-fold", type=at_least(1), default=PER_FOLD, metavar="N", help=text)
    common.add_seed_option(subparser)


def _add_proteins(parser: argparse.ArgumentParser) -> argparse.ArgumentParser:
    parser.add_argument("proteins", metavar="PROTEINS", help="a file or a folder")
    common.add_structure_option(parser, "--1d", "the proteins")
    return parser


def _add_search(parser: argparse.ArgumentParser) -> argparse.ArgumentParser:
    parser.add_argument(
        "hits", nargs="+", metavar="HITS", help="BLAST's tabular output, or a table with a header"
    )
    parser.add_argument(
        "--labels", metavar="FILE", help="FASTA or a table, with SCOP or CATH labels"
    )
    for role in ("queries", "targets"):
        text = f"the {role} that were searched (default: all that have labels)"
        parser.add_argument(f"--{role}", metavar="FILE", help=text)
    return parser


def _add_thresholds(
    parser: argparse.ArgumentParser, default: Sequence[float], number: Callable[[str], float]
) -> None:
    def numbers(text: str) -> list[float]:
        return sorted(map(number, text.split(",")))

    text = "default: " + ",".join(f"{value:g}" for value in default)
    parser.add_argument("--at", type=numbers, default=default, metavar="X,Y", help=text)


def _add_references(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--references", required=True, metavar="FILE", help="a table of query, target and cigar"
    )


def _picture(path: str) -> str:
    if Path(path).suffix.lower() not in (".png", ".svg", ".pdf"):
        raise argparse.ArgumentTypeError("must end in .png, .svg or .pdf")
    return path


def run(args: argparse.Namespace) -> None:
    if args.plot:
        figures.require_matplotlib()
    with Messages(args.quiet) as messages:
        results = args.measure(args, messages.notify)
    rows = [{"name": name, **row._asdict()} for name, its in results.items() for row in its]
    with open_output(args.output) as file:
        if args.format == "json":
            print(json.dumps(rows, indent=1), file=file)
        else:
            for cells in [rows[0], *(map(_cell, row.values()) for row in rows)]:
                print(*cells, sep="\t", file=file)
    if args.plot:
        args.draw(results).savefig(args.plot, dpi=150)


def _cell(value: object) -> object:
    return "NA" if value is None else f"{value:.4g}" if isinstance(value, float) else value


def sensitivity(args: argparse.Namespace, notify: Notify) -> Results:
    """the share of relatives that rank above the first false hit"""
    searches = _searches(args, notify)
    return {name: [evaluate.sensitivity(hits, truth)] for name, hits, truth in searches}


def ranks(args: argparse.Namespace, notify: Notify) -> Results:
    """the related pairs among each query's first hits"""
    searches = _searches(args, notify)
    return {name: evaluate.rank_coverage(hits, truth, args.at) for name, hits, truth in searches}


def roc(args: argparse.Namespace, notify: Notify) -> Results:
    """true against false pairs, over all queries"""
    return {name: evaluate.roc_curve(hits, truth) for name, hits, truth in _searches(args, notify)}


def evalues(args: argparse.Namespace, notify: Notify) -> Results:
    """expected against observed false hits"""
    if not args.decoys:
        searches = _searches(args, notify)
        return {name: evaluate.false_hits(hits, truth, args.at) for name, hits, truth in searches}
    if not args.queries or args.labels or args.targets:
        raise InputError("--decoys goes with --queries, and without --labels and --targets")
    queries = evaluate.read_ids(args.queries)
    return {
        name: evaluate.decoy_hits(evaluate.read_hits(path, notify=notify), queries, args.at)
        for name, path in _named(args.hits).items()
    }


def alignments(args: argparse.Namespace, notify: Notify) -> Results:
    """overlap, coverage and accuracy against reference alignments"""
    references = evaluate.read_hits(args.references, alignments=True)
    return {
        name: evaluate.alignment_quality(hits, references, truth)
        for name, hits, truth in _searches(args, notify, alignments=True)
    }


def agreement(args: argparse.Namespace, notify: Notify) -> Results:
    """equal observed and predicted 1D states along reference alignments"""
    references = evaluate.read_hits(args.references, alignments=True)
    (name,) = _named([args.proteins])
    return {name: evaluate.state_agreement(_read(args, notify), references)}


def split(args: argparse.Namespace, notify: Notify) -> Results:
    """fold-unbiased training and test sets, with no family in both"""
    labels = evaluate.read_labels(args.labels or args.proteins)
    halves = evaluate.fold_unbiased_split(_read(args, notify), labels, args.per_fold, args.seed)
    for path, half in zip((args.train, args.test), halves):
        with open_output(path) as file:
            (annotated if path.lower().endswith(".tsv") else fasta).write(half, file)
    return {name: [describe(half, labels)] for name, half in halves._asdict().items()}


def _searches(
    args: argparse.Namespace, notify: Notify, alignments: bool = False
) -> Iterator[tuple[str, list[evaluate.Hit], evaluate.Truth]]:
    if not args.labels:
        raise InputError("--labels is needed, to tell true hits from false")
    searched = [evaluate.read_ids(path) if path else None for path in (args.queries, args.targets)]
    truth = evaluate.Truth(evaluate.read_labels(args.labels), *searched)
    for name, path in _named(args.hits).items():
        hits = evaluate.read_hits(path, alignments, notify)
        try:
            for doubt in truth.doubts(hits):
                notify(f"{path}: {doubt}")
        except InputError as error:
            raise InputError(error.cause, path) from None
        yield name, hits, truth


def _named(paths: Sequence[str]) -> dict[str, str]:
    """Each file by its short name, if that tells them all apart."""
    short = {Path(path.removesuffix(".gz")).stem: path for path in paths}
    return short if len(short) == len(paths) else {path: path for path in paths}


def _read(args: argparse.Namespace, notify: Notify) -> list[Protein]:
    return read_proteins(args.proteins, structures=args.structures, notify=notify)
