"""The fold-unbiased training and test sets of Przybylski & Rost (2004)."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..spec.errors import InputError
from ..spec.protein import Protein
from ..spec.shuffle import Generator
from .labels import Label
from .truth import LEVELS, Truth

PER_FOLD = 10
SHORTEST = 30
# SCOP's classes of membrane, coiled-coil and designed proteins.
BIASED_CLASSES = ("f.", "h.", "k.")


class Split(NamedTuple):
    train: list[Protein]
    test: list[Protein]


class Makeup(NamedTuple):
    """The sizes of a set. The pairs are those of a search of all against all."""

    proteins: int
    folds: int
    superfamilies: int
    families: int
    family_pairs: int
    superfamily_pairs: int
    fold_pairs: int


def describe(proteins: Iterable[Protein], labels: Mapping[str, Label]) -> Makeup:
    truth = Truth({protein.id: labels[protein.id] for protein in proteins})
    domains = [domain for label in truth.queries.values() for domain in label]
    groups = (len(set(names) - {None}) for names in zip(*domains))
    return Makeup(len(truth.queries), *groups, *map(truth.pairs, LEVELS))


def fold_unbiased_split(
    proteins: Iterable[Protein],
    labels: Mapping[str, Label],
    per_fold: int = PER_FOLD,
    seed: int = 0,
) -> Split:
    """Draw at most ``per_fold`` proteins from each fold, and halve them with no family in both.

    Only proteins with exactly one label take part. A superfamily stays in one piece if the family
    of any of its members is unknown.
    """
    domains = {name: label[0] for name, label in labels.items() if len(label) == 1}
    folds = defaultdict(list)
    for protein in sorted(proteins, key=lambda protein: Generator(seed, protein.id).next()):
        domain = domains.get(protein.id)
        if domain and len(protein.sequence) >= SHORTEST:
            folds[domain.fold].append(protein)
    drawn = [
        (protein, domains[protein.id])
        for fold, members in folds.items()
        if not fold.startswith(BIASED_CLASSES)
        for protein in members[:per_fold]
    ]
    undivided = {domain.superfamily for _, domain in drawn if domain.family is None}
    families = defaultdict(list)
    for protein, domain in drawn:
        whole = domain.superfamily in undivided
        families[domain.superfamily if whole else domain.family].append(protein)
    if len(families) < 2:
        raise InputError("fewer than two labelled families are left to split")
    # Dealing the largest first gives the halves like numbers of proteins and of related pairs.
    halves = Split([], [])
    for family in sorted(families.values(), key=len, reverse=True):
        min(halves, key=len).extend(family)
    return Split(*(sorted(half, key=lambda protein: protein.id) for half in halves))
