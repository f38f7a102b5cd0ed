"""`auto` beyond single domains: joined domains, and whole UniProt proteins. Run it under PyPy.

It needs the library that `python -m benchmarks.sensitivity dev` builds.
"""

import random

from refalign import Protein, read_proteins, search_proteins

from . import data
from .common import WORK, parser, print_table

LIBRARY = WORK / "auto-dev.library"
LEVELS = 0.01, 0.1, 1


def false_ratios(evalues, queries):
    return ", ".join(f"{sum(x <= e for x in evalues) / e / queries:.2f}" for e in LEVELS)


def joined(count=60):
    """Three domains of different folds make each query. A hit must lie on one of its own fold."""
    rows = data.read_rows(WORK / "dev.tsv")
    folds = {row["id"]: row["sccs"].rsplit(".", 2)[0] for row in rows}
    generator, triples = random.Random(0), []
    while len(triples) < count:
        parts = generator.sample(rows, 3)
        if len({folds[part["id"]] for part in parts}) == 3:
            triples.append(parts)
    ids = {part["id"] for parts in triples for part in parts}
    alone = {name: set() for name in ids}
    for hit in data.read_rows(WORK / "auto-dev.tsv"):
        if hit["query"] in ids and float(hit["evalue"]) <= 0.01:
            alone[hit["query"]].add(hit["target"])
    queries = [Protein("", "".join(part["seq"] for part in parts)) for parts in triples]
    false, kept, wanted, on_own, aligned = [], 0, 0, 0, 0
    for parts, result in zip(triples, search_proteins(queries, LIBRARY, evalue=1)):
        owners = [folds[part["id"]] for part in parts for _ in part["seq"]]
        for hit in result.hits:
            own = [owners[i] == folds[hit.target.id] for i, _ in hit.alignment.pairs()]
            if not any(own):
                false.append(hit.evalue)
            elif hit.evalue <= 0.01:
                on_own, aligned = on_own + sum(own), aligned + len(own)
        expected = set().union(*(alone[part["id"]] for part in parts))
        kept += len(expected & {hit.target.id for hit in result.hits if hit.evalue <= 0.01})
        wanted += len(expected)
    return [
        ["Joined domains: hits at E ≤ 0.01 kept from separate searches", f"{kept / wanted:.1%}"],
        ["Joined domains: aligned pairs on a neighbouring domain", f"{1 - on_own / aligned:.1%}"],
        ["Joined domains: false hits ÷ E at 0.01, 0.1, 1", false_ratios(false, count)],
    ]


def reversed_proteins(shared, count=60):
    """Reversal keeps composition, membrane helices and low complexity, but not homology."""
    proteins = read_proteins(shared / "data" / "background_uniprot20k.fa.gz")
    proteins = random.Random(0).sample(proteins, 500)
    queries = [Protein(one.id, one.sequence[::-1]) for one in proteins[:count]]
    rows = []
    for name, targets in ("dev's library", LIBRARY), ("500 UniProt proteins", proteins):
        results = search_proteins(queries, targets, evalue=1)
        evalues = [hit.evalue for result in results for hit in result.hits]
        rows.append([f"Reversed UniProt against {name}: hits ÷ E", false_ratios(evalues, count)])
    return rows


def main():
    shared = parser(__doc__).parse_args().shared
    print_table(["Measure", "Result"], joined() + reversed_proteins(shared))


if __name__ == "__main__":
    main()
