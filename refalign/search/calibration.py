"""Fit the distribution of a profile's chance scores, to its own search's scores and to decoys."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..spec.decoys import calibration_order
from ..spec.evd import Evd, fit_evd, fit_tail, fit_without_outliers
from ..spec.shuffle import Generator
from ..spec.structure import Structure, unknown_structure
from .entry import Entry, sample

ENOUGH_SCORES = 1000
FEWEST_DECOYS = 200
LONGEST_DECOY = 400  # of a longer target, a random stretch: the m·n term carries the fit over

# The targets' scores are not taken for chance if this share of them has a decoy P under 0.01 (they
# are the query's relatives), or if their λ is this much steeper (they are copies of one another).
CROWDED_SHARE = 0.2
REDUNDANT_RATIO = 1.3

# Predicted states run in long, like stretches, which makes the bulk of the scores wider than their
# tail. Methods that score them are fitted to this share of the targets, if there are enough.
TAIL_SHARE = 0.05

NO_EVIDENCE = Evd(0.0, 700.0)
"""Every P-value is 1: the answer where all chance scores are equal, as for a run of X."""


class Sample(NamedTuple):
    """One profile's scores, and the lengths of the sequences that they were scored against."""

    scores: Sequence[int]
    lengths: Sequence[int]

    def joined(self, other: Sample) -> Sample:
        return Sample([*self.scores, *other.scores], [*self.lengths, *other.lengths])

    def sizes(self, profile_length: int) -> list[int]:
        return [profile_length * length for length in self.lengths]


def first_decoys(target_count: int) -> int:
    """How many decoys every query is scored against."""
    return max(FEWEST_DECOYS, ENOUGH_SCORES - target_count)


def make_decoys(
    entries: Sequence[Entry], numbers: range, seed: int, with_states: bool
) -> list[bytes]:
    """The letters of the decoys with these numbers, made from a sample of the entries in turn."""
    sources = [entries[index] for index in sample(entries, numbers.stop)]
    decoys = []
    for number in numbers:
        entry, generator = sources[number % len(sources)], Generator("decoy", seed, number)
        start = generator.below(max(0, len(entry.letters) - LONGEST_DECOY) + 1)
        stretch = slice(start, start + LONGEST_DECOY)
        decoys.append(shuffled_letters(entry, stretch, generator, with_states))
    return decoys


def shuffled_letters(
    entry: Entry, stretch: slice, generator: Generator, with_states: bool
) -> bytes:
    letters = entry.letters[stretch]
    structure = entry.structure if with_states else unknown_structure(len(entry.letters))
    order = calibration_order(Structure(*(track[stretch] for track in structure)), generator)
    return bytes([letters[i] for i in order])


def calibrate(
    length: int,
    targets: Sample,
    decoys: Sample,
    more_decoys: Callable[[], Sample],
    by_tail: bool = False,
) -> tuple[Evd, Sample]:
    """The EVD for a profile of this length, and the scores that it was fitted to."""
    with contextlib.suppress(ValueError):  # the decoys' scores are all equal
        first = fit_evd(decoys.scores, decoys.sizes(length))
        if fitted := _fit_targets(length, targets, decoys, first, by_tail):
            return fitted
        decoys = decoys.joined(more_decoys())
        return fit_evd(decoys.scores, decoys.sizes(length)), decoys
    return NO_EVIDENCE, decoys


def _fit_targets(
    length: int, targets: Sample, decoys: Sample, first: Evd, by_tail: bool
) -> tuple[Evd, Sample] | None:
    """None if the targets' scores cannot be taken for chance. ``first`` is the decoys' fit."""
    sizes, log_threshold = targets.sizes(length), math.log(0.01)
    high = sum(first.log_p(*pair) < log_threshold for pair in zip(targets.scores, sizes))
    if high > CROWDED_SHARE * len(sizes):
        return None
    pool = targets if len(sizes) >= ENOUGH_SCORES else targets.joined(decoys)
    try:
        evd = fit_without_outliers(pool.scores, pool.sizes(length), first)
    except ValueError:  # all but the relatives score the same
        return None
    if evd.lambda_ > REDUNDANT_RATIO * first.lambda_:
        return None
    if by_tail and pool is targets:
        evd = fit_tail(pool.scores, sizes, evd, TAIL_SHARE)
    return evd, pool
