"""List the similar pairs between a training set and a test set. Exit 1 if there are any."""

from __future__ import annotations

import argparse

from . import common, similarity
from .messages import Messages

LEAKS_FOUND = 1


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("train", metavar="TRAIN", help="sequences; - is stdin")
    parser.add_argument("test", metavar="TEST", help="sequences that should be unlike them")
    similarity.add_similarity_options(parser)
    common.add_output_options(parser, ("tsv",))
    common.add_shard_option(parser, "smaller set")
    parser.set_defaults(reads="train test")


def run(args: argparse.Namespace) -> int:
    from ..datasets.audit import audit
    from ..formats import read_proteins
    from ..report.lines import tsv_row

    with Messages(args.quiet) as messages, common.open_output(args.output) as output:
        train, test = (
            read_proteins(
                path, input_format=args.input_format, notify=messages.notify, rows_apart=True
            )
            for path in (args.train, args.test)
        )
        found = audit(
            train, test, shard=args.shard, **similarity.similarity_options(args, messages)
        )
        messages.clear()
        if args.shard[0] == 1:
            print(tsv_row("train", "test", "reason", *similarity.EVIDENCE_COLUMNS), file=output)
        for one, other, evidence in found.leaks:
            cells = similarity.evidence_cells(evidence)
            print(tsv_row(one.id, other.id, evidence.reason, *cells), file=output)
        leaking = len({leak.test[:2] for leak in found.leaks})
        messages.notify(
            f"leaking pairs: {len(found.leaks):,}, in {leaking:,} of {len(test):,} test records;"
            f" expected by chance: {found.by_chance:.3g} of {found.pairs:,}"
        )
    return LEAKS_FOUND if found.leaks else 0
