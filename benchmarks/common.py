"""What the benchmarks share. Run each from the checkout as ``python -m benchmarks.NAME``."""

import argparse
import itertools
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "benchmarks" / "work"
PYPY = shutil.which("pypy3")
REFALIGN = [PYPY, "-m", "refalign"]


class Cost(NamedTuple):
    cpu: float
    """Seconds, of the process and its children."""
    wall: float
    megabytes: float
    """The peak of the largest process."""


def parser(description):
    """A parser with ``--shared``. Results that can be used again are kept in ``WORK``."""
    WORK.mkdir(exist_ok=True)
    arguments = argparse.ArgumentParser(description=description)
    arguments.add_argument(
        "--shared",
        type=Path,
        default=ROOT.parent / "shared",
        help="the folder that holds data/ (default: shared/ beside the checkout)",
    )
    return arguments


def run(command, output=os.devnull, stderr=None):
    """Run a program to its end, with its standard output going to a file.

    GNU time starts it, since a direct child would inherit this process's peak memory.
    """
    with open(output, "wb") as file, tempfile.NamedTemporaryFile("r") as report:
        timer = ["/usr/bin/time", "-f", "%U %S %M", "-o", report.name]
        started = time.perf_counter()
        subprocess.run(
            [*timer, *map(str, command)], stdout=file, stderr=stderr, cwd=ROOT, check=True
        )
        wall = time.perf_counter() - started
        user, system, kilobytes = map(float, report.read().split())
    return Cost(user + system, wall, kilobytes / 1024)


def cpu_seconds(function, *arguments, **options):
    started = time.process_time()
    function(*arguments, **options)
    return time.process_time() - started


def print_table(header, rows):
    """Markdown, ready for the manual."""
    for row in itertools.chain([header, ["---"] * len(header)], rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()
