"""Lessons from ESM-2 (Lin et al. 2023), a protein language model 170 times our network's size.

It reads the training proteins and nothing else. Only training needs it.
"""

import numpy as np
import torch
from torch.nn import functional
from transformers import AutoTokenizer, EsmModel

from .model import TRAITS

TEACHER = "facebook/esm2_t12_35M_UR50D"


@torch.no_grad()
def embeddings(examples):
    tokenizer = AutoTokenizer.from_pretrained(TEACHER)
    model = EsmModel.from_pretrained(TEACHER, add_pooling_layer=False).eval().bfloat16()
    examples = sorted(examples, key=lambda e: len(e.sequence))  # torch reuses a size's kernels
    tokens = {e.id: tokenizer(e.sequence, return_tensors="pt") for e in examples}
    return {name: model(**x).last_hidden_state[0, 1:-1].half() for name, x in tokens.items()}


def shared_directions(centred, references):
    """The directions in which residues that TM-align pairs agree most, each of variance 1."""
    own = across = count = 0
    for (one, other), pairs in list(references.items())[::2]:
        if one in centred and other in centred:
            i, j = torch.from_numpy(pairs.T).long()
            x, y = centred[one][i].float(), centred[other][j].float()
            own, across, count = own + x.T @ x + y.T @ y, across + x.T @ y, count + 2 * len(i)
    variances, axes = torch.linalg.eigh(own / count)
    whitening = axes / (variances + 0.02 * variances.mean()).sqrt()
    agreement, directions = torch.linalg.eigh(whitening.T @ (across + across.T) @ whitening)
    return whitening @ directions[:, agreement.argsort()[-TRAITS:]]


def profile_reader(embedded, known):
    """A small network from an embedding to the profile, fitted where homologues are known."""
    x = torch.cat([embedded[name] for name in known])
    y = torch.from_numpy(np.concatenate(list(known.values())))
    reader = torch.nn.Sequential(
        torch.nn.LayerNorm(x.shape[1]),
        torch.nn.Linear(x.shape[1], 256),
        torch.nn.GELU(),
        torch.nn.Linear(256, 20),
    )
    adam, steps = torch.optim.Adam(reader.parameters()), 2500
    for step in range(steps):
        adam.param_groups[0]["lr"] = 3e-3 * (1 - step / steps)
        some = torch.randint(len(x), (512,))
        adam.zero_grad()
        functional.cross_entropy(reader(x[some].float()), y[some]).backward()
        adam.step()
    return reader.requires_grad_(False)


def lessons(sampler, embedded):
    """For each protein, the traits of each position, and the profile of its likely homologues."""
    corpus = sampler.corpus
    profiles = {e.id: sampler.known_profile(e) for e in corpus.domains + corpus.others}
    reader = profile_reader(embedded, {k: x for k, x in profiles.items() if x is not None})
    # A protein's mean tells its family, which a small network could only learn by heart.
    centred = {name: x - x.float().mean(0).half() for name, x in embedded.items()}
    directions = shared_directions(centred, corpus.references)
    return {
        name: ((centred[name].float() @ directions).numpy(), reader(x.float()).softmax(1).numpy())
        for name, x in embedded.items()
    }
