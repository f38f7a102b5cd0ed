"""Search all against all with other programs, on one thread, and keep the hits and CPU times.

Hits go to benchmarks/work/peers/SET-PROGRAM.tsv, ready for `refalign evaluate`. A run that is
already there is not repeated. Making a peer's database is not timed.
"""

import json
import math
import shutil
import subprocess
import tempfile
from pathlib import Path

from . import data
from .common import WORK, parser, print_table, run

PEERS = WORK / "peers"
EVALUE = 100
# BLAST's twelve columns, then the aligned sequences.
BLAST_OPTIONS = ["-evalue", EVALUE, "-outfmt", "6 std qseq sseq"]
ITERATIONS = ["-num_iterations", 5, "-inclusion_ethresh", 0.001]


def blast_database(fasta, scratch):
    run(["makeblastdb", "-dbtype", "prot", "-in", fasta, "-out", scratch / "db"])
    return ["-db", scratch / "db"]


def blastp(queries, targets, hits, scratch):
    database = blast_database(targets, scratch)
    return run(["blastp", "-query", queries, *database, *BLAST_OPTIONS], hits).cpu


def psiblast(queries, targets, hits, scratch):
    database = blast_database(targets, scratch)
    command = ["psiblast", "-query", queries, *database, *BLAST_OPTIONS, *ITERATIONS]
    return run(command, hits, subprocess.DEVNULL).cpu  # it warns about every query


def psiblast_in_msa(queries, targets, hits, scratch):
    """One round from each alignment in a folder."""
    database = blast_database(targets, scratch)
    seconds, lines = 0, []
    for path in sorted(queries.glob("*.a3m")):
        rows = path.read_text().splitlines()[1::2]
        columns = ["".join(letter for letter in row if not letter.islower()) for row in rows]
        (scratch / "afa").write_text("".join(f">row{n}\n{row}\n" for n, row in enumerate(columns)))
        command = ["psiblast", "-in_msa", scratch / "afa", *database, *BLAST_OPTIONS]
        seconds += run(command, scratch / "hits", subprocess.DEVNULL).cpu
        found = [line.partition("\t") for line in (scratch / "hits").read_text().splitlines()]
        lines += [f"{path.stem}\t{rest}\n" for _, tab, rest in found if tab]
    hits.write_text("".join(lines))
    return seconds


def jackhmmer(queries, targets, hits, scratch):
    options = ["--cpu", 0, "-N", 5, "-E", EVALUE, "--noali", "--tblout", scratch / "table"]
    seconds = run(["jackhmmer", *options, queries, targets]).cpu
    lines = [line.split() for line in (scratch / "table").read_text().splitlines()]
    write_hits(hits, [(words[2], words[0], words[4]) for words in lines if words[0][0] != "#"])
    return seconds


def hhsearch(queries, targets, hits, scratch):
    """The queries' folder is the database too. No secondary structure is given."""
    paths = sorted(queries.glob("*.a3m"))
    parts = {kind: scratch / kind for kind in ("hhm", "a3m", "cs219")}
    for folder in parts.values():
        folder.mkdir()
    for number, path in enumerate(paths):
        options = ["-v", 0, "-i", path, "-o"]
        run(["hhmake", *options, parts["hhm"] / str(number)])
        run(["hhfilter", "-diff", 100, *options, parts["a3m"] / str(number)])
        # HHsearch reads nothing but the lengths from this part.
        (parts["cs219"] / str(number)).write_text(path.read_text().splitlines()[1])
    for kind, folder in parts.items():
        packed = [scratch / f"db_{kind}.{ending}" for ending in ("ffdata", "ffindex")]
        run(["ffindex_build", "-s", *packed, folder])
    options = ["-v", 0, "-cpu", 1, "-norealign", "-alt", 1, "-d", scratch / "db"]
    options += ["-o", scratch / "report", "-scores", scratch / "scores"]
    seconds, found = 0, []
    for number, path in enumerate(paths):
        seconds += run(["hhsearch", "-i", parts["hhm"] / str(number), *options]).cpu
        lines = [line.split() for line in (scratch / "scores").read_text().splitlines()]
        start = next(n for n, words in enumerate(lines) if "LOG-PVA" in words)
        column = lines[start].index("LOG-PVA") - len(lines[start])
        # LOG-PVA is −log2 P.
        found += [
            (path.stem, words[0], len(paths) * math.pow(2, -float(words[column])))
            for words in lines[start + 1 :]
        ]
    write_hits(hits, found)
    return seconds


def write_hits(path, hits):
    columns = ("query", "target", "evalue")
    data.write_rows(path, columns, [dict(zip(columns, hit)) for hit in hits])


# Each run's program, queries and targets.
RUNS = {
    "dev-blastp": (blastp, "dev.fa", "dev.fa"),
    "dev-psiblast": (psiblast, "dev.fa", "dev.fa"),
    "dev-jackhmmer": (jackhmmer, "dev.fa", "dev.fa"),
    "homstrad-blastp": (blastp, "homstrad.fa", "homstrad.fa"),
    "homstrad-psiblast": (psiblast_in_msa, "homstrad", "homstrad.fa"),
    "homstrad-hhsearch": (hhsearch, "homstrad", "homstrad"),
}


def search(name, recipe=None):
    """The file of a run's hits, and its CPU seconds. The recipe is as in ``RUNS``."""
    program, queries, targets = recipe or RUNS[name]
    hits, cost = PEERS / f"{name}.tsv", PEERS / f"{name}.json"
    if not cost.exists():
        PEERS.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory() as folder:
            draft = Path(folder) / "draft"
            seconds = program(WORK / queries, WORK / targets, draft, Path(folder))
            shutil.move(draft, hits)
        cost.write_text(json.dumps({"cpu_seconds": round(seconds, 1)}))
    return hits, json.loads(cost.read_text())["cpu_seconds"]


def main():
    arguments = parser(__doc__)
    arguments.add_argument("runs", nargs="*", help=f"some of {', '.join(RUNS)} (default: all)")
    args = arguments.parse_args()
    data.prepare(args.shared)
    print_table(["Run", "CPU seconds"], [(name, search(name)[1]) for name in args.runs or RUNS])


if __name__ == "__main__":
    main()
