"""The course of training. Each stage is saved, so that a run can be taken up again."""

import torch

from .batches import Sampler
from .fit import Stage, fit
from .model import Model
from .relatives import find_relatives
from .teacher import embeddings, lessons

STRUCTURE = {"states": 1.0, "profile": 0.5}
ALIGNING = Stage(1300, 5e-3, 8, 16, {**STRUCTURE, "alignment": 2.0})
RANKING = Stage(1200, 2e-3, 12, 6, {**STRUCTURE, "alignment": 1.0, "ranking": 0.2})
ITERATING = Stage(6500, 1.4e-3, 13, 6, {**STRUCTURE, "alignment": 1.0, "ranking": 0.25})
TAUGHT = {**ITERATING.weights, "profile": 1.0, "teacher": 8.0, "activity": 1.0}
TEACHING = Stage(7000, 1.5e-3, 13, 12, TAUGHT, biased=2)
PREDICTING = Stage(10_000, 2e-3, 0, 44, {**STRUCTURE, "profile": 2, "teacher": 12, "activity": 0.4})


def train(corpus, work):
    """The network of ``auto``, a copy that goes on to learn 1D structure alone, and the sampler."""
    torch.manual_seed(0)
    model, sampler = Model(), Sampler(corpus, seed=0)

    def learn(name, stage):
        saved = work / f"{name}.pt"
        if not saved.exists():
            print(name, flush=True)
            fit(model, sampler, stage)
            torch.save(model.state_dict(), saved)
        trained = Model()
        for network in model, trained:
            network.load_state_dict(torch.load(saved))
        return trained

    learn("aligning", ALIGNING)
    learn("ranking", RANKING)
    for _ in range(2):
        find_relatives(model, sampler)
    learn("iterating", ITERATING)
    sampler.lessons = lessons(sampler, embeddings(corpus.domains + corpus.others))
    model.dropout, model.noise = 0.04, None
    matching = learn("teaching", TEACHING)
    model.dropout, model.noise, sampler.mutation = 0.1, None, 0.12  # states are learnt by heart
    return matching, learn("predicting", PREDICTING), sampler
