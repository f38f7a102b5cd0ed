"""Every command on one core, under PyPy and CPython, on small, usual and ten-times-usual inputs."""

import random
import subprocess
import sys

import refalign

from . import data, peers
from .commands import FOLDER, write
from .common import PYPY, WORK, parser, print_table, run

LIMIT = 15  # seconds


def jobs(scop):
    """Each job's name, its three sizes, and its arguments for a size."""
    query = write("query", scop[-1:])
    residues = "".join(protein.sequence for protein in scop)
    deep = max((WORK / "homstrad").iterdir(), key=lambda path: path.stat().st_size)
    hits = peers.search("dev-psiblast")[0].read_text().splitlines(keepends=True)

    def some(count):
        return write("some", scop[:count])

    def unrelated(count):
        return write("reversed", [p._replace(sequence=p.sequence[::-1]) for p in scop[-count:]])

    def first_lines(name, lines):
        (FOLDER / name).write_text("".join(lines))
        return FOLDER / name

    def build(count, method):
        for old in FOLDER.glob("scaling.db*"):
            old.unlink()
        return ["build", some(count), "-m", method, "-o", FOLDER / "scaling.db", "-j", 1]

    def rows(count):
        return first_lines("rows.a3m", deep.read_text().splitlines(keepends=True)[: 2 * count])

    def evaluate(count):
        found = first_lines("hits.tsv", hits[:: len(hits) // count])
        return ["evaluate", "sensitivity", found, "--labels", WORK / "dev.fa"]

    targets, pairs = (90, 900, 9000), (3, 10, 32)
    one = "-j", 1
    return [
        ("`search`, targets", targets, lambda n: ["search", query, some(n), *one]),
        ("`search -m sw`, targets", targets, lambda n: ["search", query, some(n), "-msw", *one]),
        ("`build`, templates", (3, 30, 300), lambda n: build(n, "auto")),
        ("`build -m sw`, templates", (3, 30, 300), lambda n: build(n, "sw")),
        ("`align`, residues", (30, 300, 3000), lambda n: ["align", residues[:n], residues[-n:]]),
        ("`predict`, proteins", (1, 10, 100), lambda n: ["predict", some(n), *one]),
        ("`profile`, rows", (10, 100, 1000), lambda n: ["profile", rows(n)]),
        ("`inspect`, records", targets, lambda n: ["inspect", some(n)]),
        ("`decoys`, records", targets, lambda n: ["decoys", some(n)]),
        ("`sd`, records", pairs, lambda n: ["sd", some(n), *one]),
        ("`cull`, records", (10, 32, 100), lambda n: ["cull", some(n), *one]),
        ("`audit`, test records", pairs, lambda n: ["audit", some(900), unrelated(n), *one]),
        ("`split`, records", (10, 32, 100), lambda n: ["split", some(n), *one]),
        ("`evaluate`, hits", (2000, 20_000, 100_000), evaluate),
    ]


def seconds(python, arguments):
    try:
        return f"{run(['timeout', LIMIT, python, '-m', 'refalign', *arguments, '-q']).cpu:.2f}"
    except subprocess.CalledProcessError as error:
        if error.returncode != 124:
            raise
        return f"over {LIMIT}"


def main():
    args = parser(__doc__).parse_args()
    data.prepare(args.shared)
    scop = refalign.read_proteins(args.shared / "data" / "scop40.fa.gz")
    random.Random(1).shuffle(scop)
    table = (
        [
            name,
            " / ".join(f"{size:,}" for size in sizes),
            *(
                " / ".join(seconds(python, words(n)) for n in sizes)
                for python in (PYPY, sys.executable)
            ),
        ]
        for name, sizes, words in jobs(scop)
    )
    print_table(["Command, and what grows", "Sizes", "PyPy, CPU seconds", "CPython"], table)


if __name__ == "__main__":
    main()
