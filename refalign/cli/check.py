"""Test another program against the oracle, over JSON Lines. Exit 0 if it conforms, 1 if not."""

from __future__ import annotations

import argparse
import json
import signal
import sys

from ..oracle.conformance import GENERATED_CASES, TIMEOUT, check
from ..oracle.judge import LEVELS
from .common import add_output_options, at_least, open_output
from .messages import Messages


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] -- COMMAND [ARGUMENT ...]"
    parser.add_argument("command", nargs="+", metavar="COMMAND", help="the port, and its arguments")
    parser.add_argument(
        "--level",
        choices=LEVELS,
        help="demand the optimal score, some optimal alignment, or the tie rule's very alignment "
        "(default: what the port declares, else optimal for any alignment that it gives)",
    )
    parser.add_argument(
        "--cases",
        type=at_least(0),
        default=GENERATED_CASES,
        metavar="N",
        help="cases to generate after the golden ones (default: %(default)s)",
    )
    parser.add_argument("--seed", type=int, default=0, help="of the generated cases (default: 0)")
    parser.add_argument(
        "--timeout",
        type=at_least(0, float),
        default=TIMEOUT,
        metavar="SECONDS",
        help="for each answer; large inputs get more (default: %(default)g)",
    )
    add_output_options(parser, ("text", "json"))


def run(args: argparse.Namespace) -> int:
    # The port has its own process group, so these signals must unwind the stack to reach it.
    for number in signal.SIGTERM, signal.SIGHUP:
        signal.signal(number, lambda number, _: sys.exit(128 + number))
    options = {name: getattr(args, name) for name in ("level", "cases", "seed", "timeout")}
    with open_output(args.output) as output:
        with Messages(args.quiet) as messages:
            report = check(args.command, progress=messages.progress, **options)
        print(json.dumps(report.as_json()) if args.format == "json" else report, file=output)
    return 0 if report.conforms else 1
