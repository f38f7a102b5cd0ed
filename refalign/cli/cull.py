"""Keep as many records as possible with no similar pair among them, and write them as FASTA."""

from __future__ import annotations

import argparse
import collections
import os

from ..datasets.criteria import CULL_EVALUE
from ..spec.errors import InputError
from . import common, similarity
from .messages import Messages

LOG_COLUMNS = ("id", "reason", "partner", *similarity.EVIDENCE_COLUMNS, "detail")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("inputs", metavar="FILE", nargs="+", help="sequences; - is stdin")
    parser.add_argument(
        "--against",
        action="append",
        default=[],
        metavar="FILE",
        help="also remove what is similar to these; may be repeated",
    )
    parser.add_argument(
        "--log", metavar="FILE", help="write why each record went here, not to standard error"
    )
    similarity.add_similarity_options(parser, "either", CULL_EVALUE)
    common.add_output_options(parser, ("fasta", "html"))
    filters = parser.add_argument_group("filters")
    filters.add_argument(
        "--metadata", metavar="TABLE", help="with id, and segments, method, resolution or sccs"
    )
    filters.add_argument(
        "--min-length", type=common.at_least(0), default=0, metavar="N", help="in residues"
    )
    filters.add_argument("--single-segment", action="store_true", help="no multi-segment domains")
    filters.add_argument("--xray", action="store_true", help="X-ray structures only")
    filters.add_argument(
        "--max-resolution", type=common.at_least(0, float), metavar="R", help="in angstroms"
    )
    filters.add_argument(
        "--max-unassigned",
        type=common.at_least(0),
        metavar="N",
        help="consecutive residues without a DSSP state",
    )
    filters.add_argument("--one-per-superfamily", action="store_true", help="of SCOP")
    common.add_structure_option(parser, "--1d", "the records")
    parser.set_defaults(writes="output log")


def run(args: argparse.Namespace) -> None:
    from ..datasets.cull import cull
    from ..datasets.filters import Filters
    from ..formats import fasta, read_proteins
    from ..report.lines import tsv_row

    if args.log == "-" and args.output in (None, "-"):
        raise InputError("each output needs a file of its own", args.log)
    with Messages(args.quiet) as messages:
        reading = {"input_format": args.input_format, "notify": messages.notify, "rows_apart": True}
        proteins = read_proteins(*args.inputs, structures=args.structures, **reading)
        references = args.against and read_proteins(*args.against, **reading)
        # Both are opened first, so that a bad path does not cost the whole run.
        with (
            common.open_output(args.output) as output,
            common.open_output(args.log or os.devnull) as log,
        ):
            found = cull(
                proteins,
                against=references,
                metadata=args.metadata,
                **similarity.similarity_options(args, messages),
                **{name: getattr(args, name) for name in Filters._fields},
            )
            messages.clear()
            if args.format == "html":
                from ..report.cull_page import cull_page

                output.writelines(line + "\n" for line in cull_page(found))
            else:
                fasta.write(found.kept, output)
            print(tsv_row(*LOG_COLUMNS), file=log)
            for protein, reason, partner, detail, evidence in found.removed:
                cells = [protein.id, reason, partner.id if partner else ""]
                cells += [*similarity.evidence_cells(evidence), detail]
                print(tsv_row(*cells), file=log)
                if not args.log:
                    facts = [f"{name} {cell}" for name, cell in zip(LOG_COLUMNS, cells) if cell]
                    messages.notify(tsv_row(f"removed {protein.id}: {', '.join(facts[1:])}"))
        reasons = collections.Counter(removal.reason for removal in found.removed)
        counts = ", ".join(f"{count:,} by {reason}" for reason, count in reasons.most_common())
        messages.notify(
            f"kept {len(found.kept):,} of {len(proteins):,}; removed {counts or 'none'};"
            f" similar pairs expected by chance: {found.by_chance:.3g}"
        )
