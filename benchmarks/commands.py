"""Time whole commands, from a cold start: usual jobs, awkward shapes and ten-times-usual sizes."""

import itertools
import random
import sys
import time

import refalign
from refalign.fast.scan import Targets, score_table
from refalign.formats import fasta
from refalign.search.calibration import first_decoys
from refalign.search.methods import named_method

from . import data
from .common import PYPY, REFALIGN, WORK, cpu_seconds, parser, print_table, run

FOLDER = WORK / "commands"
TITIN = 35_000


def write(name, proteins):
    FOLDER.mkdir(exist_ok=True)
    with open(FOLDER / f"{name}.fa", "w") as file:
        fasta.write(proteins, file)
    return FOLDER / f"{name}.fa"


def residues(proteins):
    return sum(len(protein.sequence) for protein in proteins)


def near(proteins, length):
    return min(proteins, key=lambda protein: abs(len(protein.sequence) - length))


def start_up(shared, scop):
    jobs = {
        "`--help`": ["-m", "refalign", "--help"],
        "`import refalign`": ["-c", "import refalign"],
        "`align` of a short pair": ["-m", "refalign", "align"]
        + [write(f"short{n}", [near(scop, n)]) for n in (60, 80)],
    }

    def fastest(command):
        return min(run(command).wall for _ in range(5))

    pythons = {python: fastest([python, "-c", "pass"]) for python in (PYPY, sys.executable)}
    rows = [
        [name, *(f"{fastest([python, *words]) - bare:.2f}" for python, bare in pythons.items())]
        for name, words in jobs.items()
    ]
    print_table(["Seconds over the bare interpreter", "PyPy", "CPython"], rows)


def kernel_seconds(queries, targets):
    """What the warm kernel alone takes for these cells, under this interpreter."""
    method = named_method(refalign.Options("sw"))
    profiles = [method.profile(method.query(query)) for query in queries]
    letters = Targets([method.target(target).letters for target in targets])
    score_table(profiles[:20], Targets(letters.sequences[:2000]), method.rules)
    return cpu_seconds(score_table, profiles, letters, method.rules)


def warm_kernel(query_path, target_path):
    code = "import sys, refalign, benchmarks.commands as c;"
    code += "print(c.kernel_seconds(*map(refalign.read_proteins, sys.argv[1:])))"
    run([PYPY, "-c", code, query_path, target_path], FOLDER / "seconds")
    return float((FOLDER / "seconds").read_text())


def usual(shared, scop):
    files = write("hundred", scop[:100]), shared / "data" / "scop40.fa.gz"
    one, two = (run([*REFALIGN, "search", *files, "-m", "sw", "-q", "-j", j]) for j in (1, 2))
    rows = [
        ["One core", f"{one.wall:.1f} s"],
        ["The warm kernel alone, as a share of that", f"{warm_kernel(*files) / one.cpu:.0%}"],
        ["Two cores", f"{two.wall:.1f} s, {one.wall / two.wall:.2f}× faster"],
        ["Largest process", f"{max(one.megabytes, two.megabytes):.0f} MB"],
    ]
    print_table(["`search -m sw`, 100 queries against SCOP40", ""], rows)


def shapes(shared, scop):
    uniprot = refalign.read_proteins(shared / "data" / "background_uniprot20k.fa.gz")
    titin = refalign.Protein(
        "titin", "".join(protein.sequence for protein in uniprot[:200])[:TITIN]
    )
    peptides = [protein._replace(sequence=protein.sequence[:20]) for protein in scop[:300]]
    # Turned round at different places, so that no two are the same.
    million = [
        refalign.Protein(f"t{k}", one.sequence[k // len(scop) :] + one.sequence[: k // len(scop)])
        for k, one in zip(range(10**6), itertools.cycle(scop))
    ]
    jobs = {
        "50 queries, 9,260 targets (usual)": (scop[:50], scop),
        "300 queries of 20 residues": (peptides, scop),
        "One query of 20 residues, 20,000 targets": (peptides[:1], uniprot),
        "One query of 35,000 residues, 2,000 targets": ([titin], scop[:2000]),
        "300 queries, one target of 35,000 residues": (scop[:300], [titin]),
        "2,000 queries, 10 targets": (scop[:2000], scop[-10:]),
        "One query, a million targets": ([near(scop, 200)], million),
    }
    rows = []
    for name, (queries, targets) in jobs.items():
        files = write("queries", queries), write("targets", targets)
        cost = run([*REFALIGN, "search", *files, "-m", "sw", "-q", "--format", "blast-tab"])
        decoy = sum(min(400, len(target.sequence)) for target in targets) / len(targets)
        cells = residues(queries) * (residues(targets) + decoy * first_decoys(len(targets)))
        rate, busy = cells / cost.cpu / 1e6, cost.cpu / cost.wall
        rows.append(
            [name, f"{cost.wall:.1f}", f"{rate:,.0f}", f"{busy:.1f}", f"{cost.megabytes:.0f}"]
        )
    print_table(["`search -m sw`", "Seconds", "Million cells/s a core", "Cores busy", "MB"], rows)


def libraries(shared, scop):
    def build(source, method):
        path = FOLDER / f"{source.stem}-{method}.db"
        path.unlink(missing_ok=True)
        return path, run([*REFALIGN, "build", source, "-m", method, "-q", "-o", path]).cpu

    def search(query, library, *options):
        return run([*REFALIGN, "search", query, library, "-q", "-j", 1, *options]).cpu

    whole = write("scop", scop)
    (library, large), (_, small) = build(whole, "sw"), build(write("tenth", scop[:926]), "sw")
    query = write("query", [near(scop, 250)])
    cold, warm = min(search(query, library) for _ in range(3)), warm_kernel(query, whole)
    profiles, _ = build(WORK / "homstrad", "pssm-sw")
    some = write("some", scop[:200])
    ways = [
        [name, *(search(path, profiles, "--combine", rule) for rule in ("brown", "forward"))]
        for name, path in (("200 queries", some), ("one query", query))
    ]
    rows = [
        ["`build` of 9,260 templates; of 926", large, small],
        ["One query against those 9,260, from cold; the warm kernel", cold, warm],
        *([f"HOMSTRAD's profiles, {name}: both directions; one", *cpu] for name, *cpu in ways),
    ]
    print_table(
        ["Libraries, CPU seconds", "First", "Second", "Ratio"],
        [[name, f"{x:.2f}", f"{y:.2f}", f"{x / y:.2f}"] for name, x, y in rows],
    )


def messages(shared, scop):
    """What the estimates for many machines rest on."""
    import pickle

    from refalign.search.engines import engine_for

    options = refalign.Options("sw")
    searcher = engine_for(options).make_searcher(options, scop, [], 1, print)
    rows = []
    for name, value in (
        ("The targets, once a worker", searcher),
        ("A query's result", searcher.search(scop[:10])),
    ):
        count, started = (10 if isinstance(value, list) else 1), time.process_time()
        size = len(message := pickle.dumps(value))
        pickle.loads(message)
        milliseconds = 1000 * (time.process_time() - started) / count
        rows.append([name, f"{size / count / 1000:,.0f}", f"{milliseconds:.1f}"])
    print_table(["Message, for SCOP40", "kB", "ms to pack and unpack"], rows)


TABLES = {table.__name__: table for table in (start_up, usual, shapes, libraries, messages)}


def main():
    arguments = parser(__doc__)
    arguments.add_argument("tables", nargs="*", help=f"some of {', '.join(TABLES)} (default: all)")
    args = arguments.parse_args()
    data.prepare(args.shared)
    scop = refalign.read_proteins(args.shared / "data" / "scop40.fa.gz")
    random.Random(0).shuffle(scop)
    for name in args.tables or TABLES:
        TABLES[name](args.shared, scop)


if __name__ == "__main__":
    main()
