"""The options and table columns that ``cull``, ``audit`` and ``split`` share."""

from __future__ import annotations

import argparse
from typing import Any

from ..datasets.criteria import AUDIT_EVALUE, CRITERIA, Evidence
from ..spec.sd import PAPER_THRESHOLD
from . import common
from .messages import Messages

EVIDENCE_COLUMNS = ("evalue", "sd", "shuffles")


def add_similarity_options(
    parser: argparse.ArgumentParser, criterion: str = "evalue", evalue: float = AUDIT_EVALUE
) -> None:
    parser.add_argument(
        "--criterion",
        choices=CRITERIA,
        default=criterion,
        help="what makes a pair similar, besides being identical (default: %(default)s)",
    )
    parser.add_argument(
        "--min-sd",
        type=float,
        default=PAPER_THRESHOLD,
        metavar="SD",
        help="the lowest SD score of a similar pair (default: %(default)s)",
    )
    parser.add_argument(
        "-e",
        "--evalue",
        type=common.at_least(0, float),
        default=evalue,
        metavar="E",
        help="chance matches to allow among all the pairs (default: %(default)s)",
    )
    common.add_input_options(parser)
    common.add_seed_option(parser)
    common.add_work_options(parser)


def similarity_options(args: argparse.Namespace, messages: Messages) -> dict[str, Any]:
    return {
        "criterion": args.criterion,
        "min_sd": args.min_sd,
        "evalue": args.evalue,
        "seed": args.seed,
        "jobs": common.jobs(args),
        "notify": messages.notify,
        "progress": messages.progress,
    }


def evidence_cells(evidence: Evidence | None) -> tuple[str, str, str]:
    from ..report.text import from_log

    if evidence and evidence.sd:
        return "", f"{evidence.sd.sd:.2f}", str(evidence.sd.shuffles)
    if evidence and evidence.log_evalue is not None:
        return from_log(evidence.log_evalue), "", ""
    return "", "", ""
