"""The public aligner beside Biopython, parasail and pyopal: one core, real proteins, one run.

Each of refalign's rates comes from a fresh process, so it includes encoding, the JIT's warm-up and
the rescoring of overflows. Every program's scores are checked against refalign's.
"""

import json
import random
import subprocess
import sys
import time

import refalign
from refalign.search.auto.method import LetterMethod
from refalign.spec import gpssm

from .common import PYPY, ROOT, parser, print_table

QUERY_LENGTHS = (50, 75, 100, 150, 200, 300, 500, 1000)
SLOW_STEP = 8  # scalar programs get every eighth target


def choose(shared, seed, name="scop40.fa.gz"):
    targets = refalign.read_proteins(shared / "data" / name)
    shuffled = random.Random(seed).sample(targets, len(targets))
    queries = [min(shuffled, key=lambda p: abs(len(p.sequence) - n)) for n in QUERY_LENGTHS]
    return queries, targets


def timed(queries, targets, scan):
    """Millions of cells a second, and the scores."""
    started = time.process_time()
    table = [list(scan(query)) for query in queries]
    seconds = time.process_time() - started
    cells = sum(len(q.sequence) for q in queries) * sum(len(t.sequence) for t in targets)
    return cells / seconds / 1e6, table


def plain_scan(shared, seed, **options):
    queries, targets = choose(shared, seed)
    sequences = [target.sequence for target in targets]
    return timed(queries, targets, lambda q: refalign.scan(q.sequence, sequences, **options))


def global_scan(shared, seed):
    return plain_scan(shared, seed, mode="global")


def gpssm_scan(shared, seed):
    queries, targets = choose(shared, seed, "scop40_1d.tsv.gz")
    letters = [gpssm.template_letters(target.sequence, target.observed) for target in targets]

    def scan(query):
        profile = gpssm.gpssm(gpssm.blosum62_pssm(query.sequence), query.observed)
        return refalign.scan(profile, letters, gap_open=275, gap_extend=25)

    return timed(queries, targets, scan)


def auto_scan(shared, seed):
    """The network's reading of the targets is left out: a library holds it."""
    queries, targets = choose(shared, seed)
    method, targets = LetterMethod(), targets[::4]
    spelt = [method.query(target).letters for target in targets]
    entries = {query.id: method.query(query) for query in queries}
    costs = {"gap_open": method.rules.gap_open, "gap_extend": method.rules.gap_extend}

    def scan(query):
        return refalign.scan(list(method.profile(entries[query.id])), spelt * 4, **costs)

    return timed(queries, targets * 4, scan)


def pair_by_pair(function, shared, seed, step):
    queries, targets = choose(shared, seed)
    some = targets[::step]
    return timed(queries, some, lambda q: [function(q.sequence, t.sequence) for t in some])


def readable_score(shared, seed):
    return pair_by_pair(refalign.score, shared, seed, 16 * SLOW_STEP)


def traceback(shared, seed):
    return pair_by_pair(lambda a, b: refalign.align(a, b).score, shared, seed, 16 * SLOW_STEP)


OURS = [
    ("`scan`, PyPy", PYPY, plain_scan),
    ("`scan`, the exact GPSSM, PyPy", PYPY, gpssm_scan),
    ("`scan`, `auto`'s profiles, PyPy", PYPY, auto_scan),
    ("`scan`, global, PyPy", PYPY, global_scan),
    ("`scan`, CPython", sys.executable, plain_scan),
    ("`scan`, the exact GPSSM, CPython", sys.executable, gpssm_scan),
    ("`score` (the readable definition), PyPy", PYPY, readable_score),
    ("`align`, PyPy", PYPY, traceback),
]


def peers(shared, seed):
    """Each peer's name, the step between its targets, its rate and its scores."""
    import parasail
    import pyopal
    from Bio.Align import PairwiseAligner, substitution_matrices
    from scoring_matrices import ScoringMatrix

    path = str(ROOT / "refalign" / "spec" / "tables" / "BLOSUM62.txt")
    matrix = parasail.Matrix(path)
    biopython = PairwiseAligner(mode="local", open_gap_score=-11, extend_gap_score=-1)
    biopython.substitution_matrix = substitution_matrices.read(path)
    yield "Biopython", SLOW_STEP, *pair_by_pair(biopython.score, shared, seed, SLOW_STEP)

    def scalar(a, b):
        return parasail.sw(a, b, 11, 1, matrix).score

    yield "parasail, scalar C", SLOW_STEP, *pair_by_pair(scalar, shared, seed, SLOW_STEP)
    queries, targets = choose(shared, seed)

    def striped(query):
        profile = parasail.profile_create_sat(query.sequence, matrix)
        return [parasail.sw_striped_profile_sat(profile, t.sequence, 11, 1).score for t in targets]

    yield "parasail, SIMD", 1, *timed(queries, targets, striped)
    ours = refalign.read_matrix("BLOSUM62")
    opal = pyopal.Aligner(ScoringMatrix(ours.scores, alphabet=ours.alphabet), 11, 1)
    database = pyopal.Database([target.sequence for target in targets], alphabet=opal.alphabet)

    def across(query):
        return [found.score for found in opal.align(query.sequence, database, algorithm="sw")]

    yield "pyopal, SIMD", 1, *timed(queries, targets, across)


def report(args):
    def in_new_process(interpreter, job):
        command = [interpreter, "-m", "benchmarks.kernel", "--shared", args.shared]
        command += ["--seed", str(args.seed), "--job", job.__name__]
        return json.loads(subprocess.check_output(command, cwd=ROOT))

    results = {name: in_new_process(interpreter, job) for name, interpreter, job in OURS}
    rates = {name: rate for name, (rate, _) in results.items()}
    expected = results[OURS[0][0]][1]
    for name, step, rate, table in peers(args.shared, args.seed):
        if table != [row[::step] for row in expected]:
            sys.exit(f"{name} gives other scores than refalign")
        rates[name] = rate
    bases = rates["Biopython"], rates["parasail, scalar C"]
    rows = [
        [name, f"{r:,.0f}", *(f"{r / base:.2f}" for base in bases)] for name, r in rates.items()
    ]
    print_table(["Aligner", "Million cells/s", "× Biopython", "× parasail scalar"], rows)


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--seed", type=int, default=0, help="chooses the queries")
    arguments.add_argument("--job", help="time this job alone, and print JSON")
    args = arguments.parse_args()
    if args.job:
        print(json.dumps(globals()[args.job](args.shared, args.seed)))
    else:
        report(args)


if __name__ == "__main__":
    main()
