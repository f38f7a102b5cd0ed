"""What ``auto`` needs besides its network: letters, sketches, and the evidence of chance."""

import numpy as np

from refalign.spec.evidence import LEVELS, SIZE_WEIGHT
from refalign.spec.monotony import monotony, without_monotony
from refalign.spec.paths import UNIT

from . import paths
from .alphabet import learn_letters
from .corpus import OTHER
from .model import features

USUAL = 0.9
"""The share of positions whose monotony goes unpunished."""


def _whole(values, unit=UNIT):
    return np.rint(values * unit).astype(int).tolist()


def _as_positions(points):
    return _whole(np.pad(points, ((0, 0), (0, 2))))


def alphabets(model, sampler):
    domains = sampler.corpus.domains[::3]
    rows, spans, _ = model.read([sampler.view(domain).features for domain in domains])
    letters, choosers = learn_letters(rows)
    means = np.add.reduceat(rows, spans[:, 0])[:, :-3] / spans[:, [1]]
    variances, axes = np.linalg.eigh(np.cov(means.T))
    whitening = (axes / variances**0.35).T
    sketch = np.column_stack(
        [whitening, np.zeros((len(axes), 3)), -UNIT * whitening @ means.mean(0)]
    )
    bare = model.read([features(domain.codes) for domain in domains])[0][:, :-2]
    codes = np.concatenate([domain.codes for domain in domains])
    residues = np.stack([*(bare[codes == code].mean(0) for code in range(OTHER)), bare.mean(0)])
    return {
        "letters": _as_positions(letters),
        "choosers": _whole(choosers, 500 / np.abs(choosers).max()),
        "residues": _as_positions(residues),
        "sketch": _whole(sketch, 100),
    }


class Survey:
    """What is usual among bare domains: their monotony, and the evidence of different folds."""

    def __init__(self, model, domains):
        domains = [e for e in domains if len(e.codes) <= 600]
        rows, spans, _ = model.read([features(e.codes) for e in domains])
        proteins = [_whole(own) for own in np.split(rows, spans[1:, 0])]
        usual = np.quantile(np.concatenate([monotony(one) for one in proteins[::3]]), USUAL)
        self.monotony = round(float(usual), 2)
        rows = np.concatenate([without_monotony(one, self.monotony) for one in proteins]) / UNIT
        folds = np.array([domain.fold for domain in domains])
        first, second = np.nonzero(np.triu(folds[:, None] != folds))
        scores = paths.log_sums(rows.astype(np.float32), spans, first, second)
        evidence = scores - SIZE_WEIGHT * np.log(spans[first, 1] * spans[second, 1])
        self.thresholds = np.quantile(evidence, 1 - np.array(LEVELS)).round(2).tolist()
