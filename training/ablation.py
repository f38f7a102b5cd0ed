"""What each part of `auto` is worth, on the held-out folds. Run `python -m training` first."""

from pathlib import Path

import numpy as np
import torch

from benchmarks import common
from refalign import evaluate
from refalign.search.auto.enrich import KIN_COVERAGE
from refalign.spec.evidence import LEVELS, Chance

from .corpus import load_corpus
from .model import Model
from .tables import Survey

RANKED = 150


def measured(name, survey, evidence):
    domains = survey.domains
    truth = evaluate.Truth({e.id: evaluate.parse_label(e.sccs) for e in domains})
    hits = [
        evaluate.Hit(query.id, domains[t].id, None, float(scores[t]))
        for query, scores in zip(domains, evidence)
        for t in np.argsort(-scores)[:RANKED]
    ]
    found = evaluate.sensitivity(hits, truth)
    return [name, *(f"{x:.3f}" for x in (found.family, found.superfamily, found.pooled))]


def with_kin(survey, earlier):
    """Likeness of length stands in for an alignment that covers both."""
    chance, lengths = Chance(survey.passed(LEVELS)), survey.spans[:, 1]
    alike = np.minimum.outer(lengths, lengths) >= KIN_COVERAGE * np.maximum.outer(lengths, lengths)
    kin = alike & (earlier >= survey.inclusion)
    evidence = survey.evidence.copy()
    for q, t in zip(*np.nonzero(evidence > chance.unremarkable)):
        others = kin[t] & (np.arange(len(lengths)) != q)
        evidence[q, t] = chance.with_kin(evidence[q, t], survey.evidence[q, others].tolist())
    return evidence


def ablation(work, domains):
    stages = {
        "aligning": "Trained on structural alignments alone",
        "iterating": "… and on ranking",
        "matching": "… and on biased sequences: the shipped network",
    }
    for stage, name in stages.items():
        model = Model()
        model.load_state_dict(torch.load(work / f"{stage}.pt"))
        survey = Survey(model, domains)
        yield measured(name, survey, survey.evidence)
    rows = survey.rows.copy()
    rows[:, -2:] = rows[:, -2:].mean(0)
    yield measured("(with the same gap weights everywhere)", survey, survey.compare(rows))
    for number in 1, 2, 3:
        earlier = survey.evidence
        survey.iterate()
        yield measured(f"… enriched, round {number}", survey, survey.evidence)
    yield measured("… with kin", survey, with_kin(survey, earlier))


def main():
    parser = common.parser(__doc__)
    parser.add_argument("--work", type=Path, default=common.WORK / "training", help="checkpoints")
    args = parser.parse_args()
    torch.set_num_threads(1)
    rows = ablation(args.work, load_corpus(args.shared / "data").held_out)
    common.print_table(["", "Family", "Superfamily", "Pooled"], rows)


if __name__ == "__main__":
    main()
