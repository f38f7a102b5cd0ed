"""Make a randomised database, to see how many false hits a search lets through.

Each protein's helices, strands and loops are shuffled among their own kind, and then the residues
inside each. The table keeps the decoys' 1D states; FASTA is for other programs.
"""

from __future__ import annotations

import argparse
import json

from . import common
from .messages import Messages


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="+", metavar="INPUT", help="files or folders of proteins")
    parser.add_argument(
        "--copies",
        type=common.at_least(1),
        default=1,
        metavar="N",
        help="decoys of each protein (default: 1)",
    )
    common.add_structure_option(parser, "--1d", "the proteins")
    common.add_input_options(parser)
    common.add_output_options(parser, ("tsv", "fasta", "json"))
    common.add_seed_option(parser)
    common.add_work_options(parser)


def run(args: argparse.Namespace) -> None:
    from ..evaluate.decoys import make_decoys
    from ..formats import annotated, fasta, read_proteins

    with Messages(args.quiet) as messages:
        proteins = read_proteins(
            *args.inputs,
            input_format=args.input_format,
            structures=args.structures,
            notify=messages.notify,
        )
        decoys = make_decoys(proteins, args.copies, args.seed, common.jobs(args), messages.progress)
    with common.open_output(args.output) as file:
        if args.format == "json":
            records = [
                {
                    "id": decoy.id,
                    "sequence": decoy.sequence,
                    "observed": decoy.observed and decoy.observed._asdict(),
                    "predicted": decoy.predicted and decoy.predicted._asdict(),
                }
                for decoy in decoys
            ]
            print(json.dumps(records, indent=1), file=file)
        else:
            (fasta if args.format == "fasta" else annotated).write(decoys, file)
