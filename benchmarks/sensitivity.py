"""How much `auto` finds with default settings, beside its peers: the tables of docs/auto.md."""

from refalign import evaluate

from . import data, peers
from .common import REFALIGN, WORK, parser, print_table, run

HEADER = ["", "Family", "Superfamily", "Fold", "Pooled", "False hits ÷ E at 0.01, 0.1, 1", "CPU s"]
OPTIONS = ["--jobs", 1, "--quiet"]


def search(name, queries, targets, *options):
    hits = WORK / f"auto-{name}.tsv"
    command = [*REFALIGN, "search", queries, targets, "--format", "tsv", *OPTIONS, *options]
    return hits, run(command, hits).cpu


def build_and_search(name, source):
    library = WORK / f"auto-{name}.library"
    library.unlink(missing_ok=True)
    building = run([*REFALIGN, "build", source, "-o", library, *OPTIONS]).cpu
    hits, searching = search(name, source, library)
    print(f"{name}: {building:.0f} s to build, {searching:.0f} s to search\n")
    return hits, building + searching


def row(name, hits, seconds, truth, queries=None):
    hits = [hit for hit in evaluate.read_hits(hits) if queries is None or hit.query in queries]
    found = evaluate.sensitivity(hits, truth)
    false = [f"{x.ratio:.2f}" for x in evaluate.false_hits(hits, truth) if 0.01 <= x.expected <= 1]
    shares = found.family, found.superfamily, found.fold, found.pooled
    return [name, *(f"{x:.3f}" for x in shares), ", ".join(false), f"{seconds:.0f}"]


def dev():
    truth = evaluate.Truth(evaluate.read_labels(WORK / "dev.fa"))
    runs = {
        "jackhmmer, 5 rounds": peers.search("dev-jackhmmer"),
        "PSI-BLAST, 5 rounds": peers.search("dev-psiblast"),
        "auto": build_and_search("dev", WORK / "dev.fa"),
    }
    print_table(HEADER, [row(name, *found, truth) for name, found in runs.items()])
    references, rows = evaluate.read_hits(WORK / "dev-reference.tsv", alignments=True), []
    for name in list(runs)[1:]:
        hits = evaluate.read_hits(runs[name][0], alignments=True)
        for x in evaluate.alignment_quality(hits, references, truth)[:2]:
            rows.append([name, x.level, f"{x.coverage:.3f}", f"{x.accuracy:.3f}"])
    print_table(["", "Level", "Coverage", "Accuracy"], rows)


def plain():
    """Every sixth domain against the FASTA file, with and without a library; then one alone."""
    rows = data.read_rows(WORK / "dev.tsv")[::6]
    data.write_set("dev-sample", rows)
    data.write_set("dev-one", [min(rows, key=lambda row: abs(len(row["seq"]) - 250))])
    queries = {row["id"] for row in rows}
    truth = evaluate.Truth(evaluate.read_labels(WORK / "dev.fa"), queries=queries)
    runs = {
        "PSI-BLAST, 5 rounds": peers.search("dev-psiblast"),
        "auto, no library": search("plain", WORK / "dev-sample.fa", WORK / "dev.fa"),
    }
    if (WORK / "auto-dev.tsv").exists():
        runs["auto, library"] = WORK / "auto-dev.tsv", 0
    print_table(HEADER[:-1], [row(name, *x, truth, queries)[:-1] for name, x in runs.items()])
    costs = []
    for name in "dev.fa", "train.fa":
        runs = [search("one", WORK / "dev-one.fa", WORK / name, "-m", m) for m in ("sw", "auto")]
        costs.append([name, *(f"{seconds:.1f}" for _, seconds in runs)])
    print_table(["One query against", "sw, CPU s", "auto, CPU s"], costs)


def homstrad():
    labels = evaluate.read_labels(WORK / "homstrad.fa")
    unseen = {row["id"] for row in data.read_rows(WORK / "homstrad.tsv") if row["split"] == "dev"}
    runs = {
        "HHsearch": peers.search("homstrad-hhsearch"),
        "auto": build_and_search("homstrad", WORK / "homstrad"),
    }
    rows = [
        row(f"{name}, {which}", *found, evaluate.Truth(labels, queries=queries), queries)
        for which, queries in (("all families", None), ("dev families", unseen))
        for name, found in runs.items()
    ]
    print_table(HEADER, rows)


PARTS = {"dev": dev, "plain": plain, "homstrad": homstrad}


def main():
    arguments = parser(__doc__)
    arguments.add_argument("parts", nargs="*", help=f"some of {', '.join(PARTS)} (default: all)")
    args = arguments.parse_args()
    data.prepare(args.shared)
    for name in args.parts or PARTS:
        PARTS[name]()


if __name__ == "__main__":
    main()
