"""Remake refalign/predict/weights.json.gz. See docs/predictor.md for what it needs."""

from pathlib import Path

import torch

from benchmarks import common
from refalign.predict.model import MATCHING, STRUCTURE, WEIGHTS

from .corpus import load_corpus
from .export import layers, write_weights
from .networks import train
from .tables import Survey, alphabets


def main():
    parser = common.parser(__doc__)
    parser.add_argument("--work", type=Path, default=common.WORK / "training", help="checkpoints")
    args = parser.parse_args()
    args.work.mkdir(exist_ok=True)
    torch.set_num_threads(1)
    matching, structure, sampler = train(load_corpus(args.shared / "data"), args.work)
    write_weights(Path(WEIGHTS), **shipped_parts(matching, structure, sampler))
    domains = [f">{e.id} {e.sccs}\n{e.sequence}\n" for e in sampler.corpus.held_out]
    (args.work / "held-out.fa").write_text("".join(domains))  # for training.ablation


def shipped_parts(matching, structure, sampler):
    corpus = sampler.corpus
    examples = [sampler.view(e).features for e in corpus.domains[::40] + corpus.others[::80]]
    survey = Survey(matching, corpus.held_out)
    return {
        STRUCTURE: layers(structure, examples, with_positions=False),
        MATCHING: layers(matching, examples, with_positions=True),
        "monotony": survey.monotony,
        "thresholds": survey.thresholds,
        **alphabets(matching, sampler),
    }


if __name__ == "__main__":
    main()
