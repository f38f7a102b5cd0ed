"""CPU time of ``sd`` beside Biopython, and of ``cull`` beside parasail's SIMD code.

refalign does each whole job, from a cold start. A peer does the rows of every ``--every``-th
sequence, with shuffles made beforehand, and its time is scaled up by the number of cells.
"""

import random
import statistics
import sys

import parasail
from Bio import Align
from Bio.Align import substitution_matrices

from refalign import read_proteins

from .common import REFALIGN, cpu_seconds, parser, print_table, run

SHUFFLES = 100


def biopython_row(a_versions, partners):
    """The same job: the score, one alignment for the identity, and the shuffles."""
    aligner = Align.PairwiseAligner(
        mode="global",
        substitution_matrix=substitution_matrices.load("BLOSUM62") + 4,
        open_gap_score=-10,
        extend_gap_score=0,
        end_gap_score=0,
    )
    for b_versions in partners:
        aligner.align(a_versions[0], b_versions[0])[0].counts()
        statistics.stdev(map(aligner.score, a_versions[1:], b_versions[1:]))


def parasail_row(a_versions, partners):
    """Its fastest routine for this job, with each profile used for a whole row."""
    matrix = parasail.blosum62.copy()
    for i in range(matrix.size):
        for j in range(matrix.size):
            matrix[i, j] = int(parasail.blosum62.matrix[i, j]) + 4
    for k, a in enumerate(a_versions):
        profile = parasail.profile_create_16(a, matrix)
        for b_versions in partners:
            parasail.sg_scan_profile_16(profile, b_versions[k], 10, 0)


def peer_seconds(row, path, every):
    rng = random.Random(0)
    sequences = sorted((protein.sequence for protein in read_proteins(path)), key=len)[::-1]
    versions = [[s, *("".join(rng.sample(s, len(s))) for _ in range(SHUFFLES))] for s in sequences]
    cells = [len(a) * sum(map(len, sequences[i + 1 :])) for i, a in enumerate(sequences)]
    sample = range(every // 2, len(sequences), every)
    seconds = sum(cpu_seconds(row, versions[i], versions[i + 1 :]) for i in sample)
    return seconds * sum(cells) / sum(cells[i] for i in sample)


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--every", type=int, default=10, help="1 runs the peers in full")
    arguments.add_argument("--cpython", action="store_true", help="time this interpreter too")
    args = arguments.parse_args()
    programs = {"PyPy": REFALIGN}
    if args.cpython:
        programs["CPython"] = [sys.executable, "-m", "refalign"]
    jobs = [
        (["sd"], "rs126.fa", "Biopython", biopython_row),
        (["cull", "--criterion", "sd"], "cb513.fa", "parasail SIMD", parasail_row),
    ]
    rows = []
    for words, name, peer, row in jobs:
        path = args.shared / "data" / name
        theirs = peer_seconds(row, path, args.every)
        for interpreter, program in programs.items():
            ours = run([*program, *words, path, "--jobs", 1, "--quiet"]).cpu
            job = f"`{' '.join(words)} {name}`, {interpreter}"
            rows.append([job, f"{ours:.1f}", peer, f"{theirs:.0f}", f"{theirs / ours:.1f}×"])
    print_table(["Job", "CPU s", "Peer, 100 shuffles a pair", "CPU s", "Speed-up"], rows)


if __name__ == "__main__":
    main()
