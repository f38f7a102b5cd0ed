"""What the benchmarks share. Run each from the checkout as ``python -m benchmarks.NAME``."""

import argparse
import os
import shutil
import subprocess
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


def run(command, output=os.devnull):
    """Run a program to its end, with its standard output going to a file."""
    started = time.perf_counter()
    with open(output, "wb") as file:
        process = subprocess.Popen([str(word) for word in command], stdout=file, cwd=ROOT)
        _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    wall = time.perf_counter() - started
    return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024)


def cpu_seconds(function, *arguments, **options):
    started = time.process_time()
    function(*arguments, **options)
    return time.process_time() - started


def print_table(header, rows):
    """Markdown, ready for the manual."""
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()
