"""Remake refalign/predict/weights.json.gz. Needs torch, NumPy, gcc and MMseqs2."""

from pathlib import Path

import torch

from benchmarks import common
from refalign.predict.model import MATCHING, STRUCTURE, WEIGHTS

from .corpus import load_corpus
from .export import layers, write_weights
from .networks import train
from .tables import alphabets, thresholds


def main():
    parser = common.parser(__doc__)
    parser.add_argument("--work", type=Path, default=common.WORK / "training", help="checkpoints")
    parser.add_argument("--output", type=Path, default=Path(WEIGHTS))
    args = parser.parse_args()
    args.work.mkdir(exist_ok=True)
    torch.set_num_threads(1)
    corpus = load_corpus(args.shared / "data")
    write_weights(args.output, **shipped_parts(*train(corpus, args.work)))


def shipped_parts(matching, structure, sampler):
    corpus = sampler.corpus
    examples = [sampler.view(e).features for e in corpus.domains[::40] + corpus.others[::80]]
    return {
        STRUCTURE: layers(structure, examples, with_positions=False),
        MATCHING: layers(matching, examples, with_positions=True),
        "thresholds": thresholds(matching, corpus.held_out),
        **alphabets(matching, sampler),
    }


if __name__ == "__main__":
    main()
