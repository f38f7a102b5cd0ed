"""What ``auto`` needs besides its network: letters, sketches, and the evidence of chance."""

import numpy as np

from refalign.search.auto.enrich import DEEPEST, INCLUSION
from refalign.spec.evidence import LEVELS, SIZE_WEIGHT, Chance
from refalign.spec.paths import UNIT

from . import paths
from .alphabet import learn_letters
from .corpus import OTHER
from .model import features
from .relatives import aligned_row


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
    """All against all, as ``auto`` would search without its filters."""

    def __init__(self, model, domains):
        self.model, self.domains = model, [e for e in domains if len(e.codes) <= 600]
        folds = np.array([domain.fold for domain in self.domains])
        self.unrelated = folds[:, None] != folds
        self.read([None] * len(self.domains))
        self.bare = Chance(self.passed(LEVELS))
        self.inclusion = self.bare.needed(np.log(INCLUSION / len(self.domains)))

    def read(self, found):
        inputs = [features(e.codes, own) for e, own in zip(self.domains, found)]
        self.rows, self.spans, _ = self.model.read(inputs)
        self.evidence = self.compare(self.rows)

    def compare(self, rows):
        second, first = np.tril_indices(len(self.domains), -1)
        scores = paths.log_sums(rows, self.spans, first, second)
        scores -= SIZE_WEIGHT * np.log(self.spans[first, 1] * self.spans[second, 1])
        evidence = np.full(self.unrelated.shape, -np.inf)
        evidence[first, second] = evidence[second, first] = scores
        return evidence

    def passed(self, levels):
        return np.quantile(self.evidence[self.unrelated], 1 - np.array(levels))

    def iterate(self):
        found = []
        own = np.split(self.rows, self.spans[1:, 0])
        for a, scores in enumerate(self.evidence):
            hits = [b for b in np.argsort(-scores)[:DEEPEST] if scores[b] >= self.inclusion]
            aligned = [aligned_row(own[a], own[b], self.domains[b].codes) for b in hits]
            found.append(np.stack(aligned) if hits else None)
        self.read(found)


def thresholds(model, domains):
    """How high other folds come, bare and enriched."""
    survey = Survey(model, domains)
    for _ in range(2):
        survey.iterate()
    return np.round([survey.bare.thresholds, survey.passed(LEVELS)], 2).tolist()
