"""Search within each superfamily, so that training sees the profiles that iteration will make."""

import numpy as np
import torch

from . import paths
from .corpus import ABSENT, GAP
from .model import features

MOST = 60
CONFIDENT = 6


def aligned_row(a, b, codes):
    """The residues of ``b`` that most paths put in each column of ``a``."""
    partners = paths.partners(a, b)
    paired = np.flatnonzero(partners >= 0)
    row = np.full(len(a), ABSENT, np.int8)
    if len(paired):
        row[paired[0] : paired[-1]] = GAP
        row[paired] = codes[partners[paired]]
    return row


def find_relatives(model, sampler):
    """One round of iteration."""
    for group in sampler.groups:
        known = [sampler.found.get(e.id, (None, None))[1] for e in group]
        rows, spans, _ = model.read([features(e.codes, own) for e, own in zip(group, known)])
        second, first = np.tril_indices(len(group), -1)
        scores = np.zeros((len(group), len(group)))
        scores[first, second] = paths.log_sums(rows, spans, first, second)
        sizes = torch.from_numpy(np.outer(spans[:, 1], spans[:, 1]))
        scores = model.surplus(torch.from_numpy(scores + scores.T), sizes).detach().numpy()
        own = np.split(rows, spans[1:, 0])
        for a, example in enumerate(group):
            hits = [b for b in sampler.random.permutation(len(group)) if scores[a, b] > CONFIDENT]
            if hits := [b for b in hits if b != a][:MOST]:
                found = np.stack([aligned_row(own[a], own[b], group[b].codes) for b in hits])
                sampler.found[example.id] = [group[b].id for b in hits], found
