"""What each part of `auto` is worth: `pypy3 -m training.ablation LABELLED.fa`, on held-out folds.

The package itself searches, with every fourth protein as a query and one part taken out.
"""

import contextlib
import math
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

from benchmarks.common import print_table
from refalign import build_library, evaluate, read_proteins, search_proteins
from refalign.search.auto import matcher, method, pools, weighing
from refalign.spec.evidence import Chance

WHOLE = contextlib.nullcontext()
NO_MONOTONY = patch.object(method, "without_monotony", lambda positions, usual: positions)
# These act on the search alone, so that one library serves them all.
REMOVALS = {
    "kin": patch.object(Chance, "with_kin", lambda self, own, kin: own),
    "the limit of trust": patch.object(weighing, "tempered", lambda found, trusted: found),
    "the reversed query": patch.object(Chance, "without_bias", lambda self, x, backwards: x),
    "the count of links": patch.object(
        weighing, "among_many", lambda trusted, own, theirs: trusted
    ),
    "the discount of long spans": patch.object(Chance, "without_span", lambda self, x, span: x),
    "the membrane discount": patch.object(matcher, "membrane_discount", lambda a, b: 0),
    "the second, bare test": patch.object(weighing, "CERTAIN", math.inf),
    "sketches in the order, and links": patch.multiple(pools, LIKENESS_WEIGHT=0, MOST_FOLLOWED=0),
}


def ablation(fasta, folder):
    proteins = read_proteins(fasta)
    queries = proteins[::4]
    truth = evaluate.Truth(evaluate.read_labels(fasta), queries={query.id for query in queries})

    def row(name, targets, change=WHOLE, **options):
        with change:
            if targets is None:
                targets = build_library(proteins, folder / name, **options)
            hits = [
                evaluate.Hit(result.query.id, hit.target.id, hit.evalue, -hit.log_evalue)
                for result in search_proteins(queries, targets, **options)
                for hit in result.hits
            ]
        found = evaluate.sensitivity(hits, truth)
        (false,) = (x.ratio for x in evaluate.false_hits(hits, truth) if x.expected == 0.1)
        shares = found.family, found.superfamily, found.pooled
        return [name, *(f"{x:.3f}" for x in shares), f"{false:.2f}"]

    yield row("Smith–Waterman", proteins, method="sw")
    yield row("One round, monotony left in", None, NO_MONOTONY, iterations=1)
    yield row("One round", None, iterations=1)
    library = build_library(proteins, folder / "library")
    yield row("Default", library)
    for name, removal in REMOVALS.items():
        yield row(f"… without {name}", library, removal)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        header = ["", "Family", "Superfamily", "Pooled", "False hits ÷ E at 0.1"]
        print_table(header, ablation(sys.argv[1], Path(scratch)))
