"""Random batches, in which a protein appears with any of the kinds of input that users bring."""

import collections
from typing import NamedTuple

import numpy as np

from refalign.spec.alphabet import AMINO_ACIDS, BACKGROUND
from refalign.spec.matrices import load_matrix

from .corpus import GAP, OTHER, Example
from .model import column_shares, features

LONGEST_CROP = 288


class View(NamedTuple):
    example: object
    window: slice
    features: np.ndarray


class Sampler:
    def __init__(self, corpus, seed, mutation=0.08):
        self.corpus, self.random, self.mutation = corpus, np.random.default_rng(seed), mutation
        groups = collections.defaultdict(list)
        for domain in corpus.domains:
            groups[domain.superfamily].append(domain)
        self.groups = [group for group in groups.values() if len(group) > 1]
        self.weights = np.array([(len(group) - 1) ** 0.7 for group in self.groups])
        self.classes = np.array([group[0].sccs[0] for group in self.groups])
        self.others = [e for e in corpus.others + corpus.domains if e.states is not None]
        self.found = {}
        """For each domain, the relatives that a search finds, and their rows over its columns."""
        self.profiles = {}
        self.lessons = {}
        """See ``teacher.lessons``."""

    def profile(self, example):
        """What the example's homologues hold at each position, if that is known or taught."""
        known = self.known_profile(example)
        return (
            self.lessons[example.id][1] if known is None and example.id in self.lessons else known
        )

    def known_profile(self, example):
        if example.id not in self.profiles:
            shares = None
            if example.pssm is not None:
                shares = example.pssm[:, 20:] / 100
            elif example.rows is not None:
                shares = column_shares(example.rows)[:, :OTHER]
            self.profiles[example.id] = None if shares is None else shares.astype(np.float32)
        return self.profiles[example.id]

    def some(self, rows, most):
        count = int(np.exp(self.random.uniform(0, np.log(min(most, len(rows)) * 2 + 1))))
        return rows[self.random.permutation(len(rows))[: min(count, most)]]

    def mutant(self, example):
        codes, random = example.codes, self.random
        if example.rows is not None and random.random() < 0.7:
            row = example.rows[random.integers(len(example.rows))]
            return np.where(row < GAP, row, codes)
        if example.id in self.lessons and random.random() < 0.75:
            return self.imagined(example, 1, random.uniform(0, 0.8))[0]
        changed = np.flatnonzero(random.random(len(codes)) < random.uniform(0, 2 * self.mutation))
        codes = codes.copy()
        draws = random.random((len(changed), 1))
        codes[changed] = (draws > SUBSTITUTIONS[codes[changed].clip(max=OTHER)]).sum(1)
        return codes

    def imagined(self, example, count, share):
        """Homologues in which this share of the residues is drawn from the teacher's profile."""
        bounds = self.lessons[example.id][1].cumsum(1)[:, :-1]
        drawn = (self.random.random((count, len(bounds), 1)) > bounds).sum(2)
        return np.where(self.random.random(drawn.shape) < share, drawn, example.codes)

    def view(self, example, allowed=None):
        """``allowed`` names the relatives that may enrich it."""
        random, codes, given = self.random, example.codes, {}
        draw = random.random()
        names, rows = self.found.get(example.id, ((), None))
        usable = [k for k, name in enumerate(names) if allowed is None or name in allowed]
        if example.pssm is not None and draw < 0.1:
            given["pssm"] = example.pssm[:, :20]
        elif example.pssm is not None and draw < 0.25:
            given["shares"] = example.pssm[:, 20:] / 100
        elif example.rows is not None and draw < 0.45:
            given["rows"] = self.some(example.rows, 120)
        elif usable and random.random() < 0.6:
            given["rows"], codes = self.some(rows[usable], 60), self.mutant(example)
        elif example.id in self.lessons and random.random() < 0.15:
            given["rows"] = self.imagined(example, random.integers(1, 9), 1)
        else:
            codes = self.mutant(example)
        if example.states is not None and random.random() < 0.06:
            given["observed"] = self.partly(example.states)
        elif example.outside is not None and random.random() < 0.15:
            given["outside"] = self.partly(example.outside)
        start = random.integers(max(0, len(codes) - LONGEST_CROP) + 1)
        window = slice(start, start + LONGEST_CROP)
        return View(example, window, features(codes, **given)[window])

    def partly(self, states):
        """Some files hold secondary structure without burial."""
        return states if self.random.random() < 0.7 else np.where([True, False], states, -1)

    def biased(self, count):
        """Unrelated sequences that share an odd composition, or a short motif that repeats."""
        random = self.random
        shares = random.dirichlet(np.array(BACKGROUND) * random.uniform(1, 12))
        if random.random() < 0.4:
            source = self.corpus.domains[random.integers(len(self.corpus.domains))].codes
            start = random.integers(len(source) - 19)
            shares = np.bincount(source[start : start + 20].clip(max=19), minlength=20) / 20
        motif = random.choice(20, random.integers(1, 8), p=shares)
        regularity = random.uniform(0.3, 0.9) * (random.random() < 0.25)
        for k in range(count):
            rows = random.choice(20, (random.integers(1, 8), random.integers(25, 160)), p=shares)
            regular = random.random(rows.shape) < regularity
            rows = np.where(regular, np.resize(motif, rows.shape[1]), rows)
            example = Example("biased", "", f"biased.{k}.1")
            homologues = rows if random.random() < 0.3 else None
            yield View(example, slice(0, None), features(rows[0], homologues))

    def batch(self, groups, others, biased):
        """Biased sequences, up to four domains from each of some superfamilies, then proteins for
        1D structure. Also returns how many come before those."""
        views, random = list(self.biased(biased)), self.random
        weights = self.weights
        if random.random() < 0.3:  # the hardest negatives share a class, such as the cysteine-rich
            weights = weights * (self.classes == random.choice(list("abcdg")))
        for g in random.choice(len(self.groups), groups, replace=False, p=weights / weights.sum()):
            members = [self.groups[g][k] for k in random.permutation(len(self.groups[g]))]
            # Profiles that share a row are already linked, and teach nothing.
            for k, member in enumerate(members[:4]):
                views.append(self.view(member, {e.id for e in members[4 + k :: 4]}))
        count = len(views)
        views += [self.view(self.others[k]) for k in random.integers(len(self.others), size=others)]
        return views, count


def _substitutions():
    matrix = load_matrix("BLOSUM62")
    order = [matrix.alphabet.index(letter) for letter in AMINO_ACIDS + "X"]
    odds = np.array(BACKGROUND) * 2 ** (np.array(matrix.scores)[np.ix_(order, order[:20])] / 2)
    odds = np.hstack([odds, np.full((21, 1), 0.02)])
    return np.cumsum(odds / odds.sum(1, keepdims=True), axis=1)[:, :-1]


SUBSTITUTIONS = _substitutions()
