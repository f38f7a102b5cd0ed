"""The related pairs that survive each way of culling the SCOP40 dev domains."""

import collections
import math
import tempfile
from pathlib import Path

from refalign import read_proteins

from .common import REFALIGN, WORK, parser, print_table, run
from .data import prepare


def commands(source, folder):
    """Each method's command, and the FASTA file that it leaves."""
    kept = folder / "kept.fa"
    yield "cd-hit, 40%", ["cd-hit", "-i", source, "-o", kept, "-c", 0.4, "-n", 2, "-T", 1], kept
    cluster = ["mmseqs", "easy-cluster", source, folder / "mm", folder / "tmp", "--threads", 1]
    yield "MMseqs2, 25%", [*cluster, "--min-seq-id", 0.25, "-s", 7.5], folder / "mm_rep_seq.fasta"
    for criterion in ("sd", "evalue", "either"):
        cull = [*REFALIGN, "cull", source, "--criterion", criterion, "-o", kept, "-q", "-j", 1]
        yield f"`cull --criterion {criterion}`", cull, kept


def counts(proteins):
    """Records, superfamilies, and the pairs within a superfamily and within a family."""
    families = collections.Counter(protein.description.strip() for protein in proteins)
    superfamilies = collections.Counter(name.rpartition(".")[0] for name in families.elements())
    pairs = [sum(math.comb(n, 2) for n in kind.values()) for kind in (superfamilies, families)]
    return [f"{number:,}" for number in (len(proteins), len(superfamilies), *pairs)]


def main():
    prepare(parser(__doc__).parse_args().shared)
    source = WORK / "dev.fa"
    rows = [["None", *counts(read_proteins(source)), ""]]
    with tempfile.TemporaryDirectory() as folder:
        for name, command, kept in commands(source, Path(folder)):
            seconds = run(command).cpu
            rows.append([name, *counts(read_proteins(kept)), f"{seconds:.0f}"])
    header = ["Culling", "Records", "Superfamilies", "Same-superfamily pairs", "Same-family pairs"]
    print_table([*header, "CPU s"], rows)


if __name__ == "__main__":
    main()
