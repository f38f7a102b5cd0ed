"""Print how high unrelated pairs come once they are enriched, as a build and a search find them.

This runs the package itself, so it wants PyPy: ``pypy3 -m training.chance LABELLED.fa``.
"""

import json
import math
import sys
import tempfile
from pathlib import Path

from refalign import build_library, read_proteins
from refalign.search import auto
from refalign.search.auto.method import chance
from refalign.search.auto.stored import is_enriched
from refalign.search.auto.weighing import corrected
from refalign.search.options import Options
from refalign.search.workers import all_cores, ignore, run_tasks
from refalign.spec.evidence import LEVELS, TAIL_SLOPE

EXAMINED = 0.01
"""Commoner levels lie below what a search looks at. No level is kinder than that of bare pairs."""


def fold(protein):
    return protein.description.split(".")[:2]


def unrelated_evidence(searcher, queries):
    """How many enriched pairs of different folds there are, and the evidence of those examined."""
    count, found = 0, []
    for _, query, matches in searcher.examine(queries):
        counted = [
            fold(target) != fold(query) and (is_enriched(query) or is_enriched(target))
            for target in searcher.pool.targets
        ]
        count += sum(counted)
        found += [x for t, x in corrected(query, matches).items() if counted[t]]
    return count, found


def enriched_thresholds(proteins):
    with tempfile.TemporaryDirectory() as folder:
        library = build_library(proteins, Path(folder) / "library", jobs=all_cores())
    searcher = auto.make_searcher(Options(), library, (), 1, ignore)
    tasks = [proteins[start : start + 50] for start in range(0, len(proteins), 50)]
    counts, parts = zip(*run_tasks(unrelated_evidence, searcher, tasks, all_cores()))
    found = sorted((x for part in parts for x in part), reverse=True)
    thresholds = [
        bare if level > EXAMINED else max(bare, found[int(level * sum(counts))])
        for level, bare in zip(LEVELS, chance().thresholds)
    ]
    # The rarest level rests on a dozen pairs, so it is taken to be no kinder than the tail.
    last_step = math.log(LEVELS[-2] / LEVELS[-1]) / TAIL_SLOPE
    thresholds[-1] = max(thresholds[-1], thresholds[-2] + last_step)
    return [round(threshold, 2) for threshold in thresholds]


if __name__ == "__main__":
    print(json.dumps(enriched_thresholds(read_proteins(sys.argv[1]))))
