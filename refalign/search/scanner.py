"""Score queries against every target, in one direction or both, and find their P-values."""

from __future__ import annotations

import functools
import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..fast.scan import Targets, score_table
from ..spec import combine
from ..spec.evd import Correction, Evd
from .calibration import ENOUGH_SCORES, Sample, calibrate, first_decoys, make_decoys
from .entry import Entry
from .methods import PREDICTED, Method
from .workers import Workers, batches

WORTH_SHARING = 3e8  # cells; a smaller scan ends before more workers have started
PIECE_RESIDUES = 4_000_000
PROFILES_AT_ONCE = 500
ENOUGH_FOR_CORRELATION = 200

Table = list[list[int]]


class Ranking(NamedTuple):
    """One query against all the targets. Each list runs along the targets."""

    scores: list[int]
    evd: Evd
    null: Sample
    """The scores that the EVD was fitted to."""
    log_p_forward: list[float]
    backward_scores: list[int] | None = None
    log_p_backward: list[float] | None = None
    correlation: float | None = None
    corrections: Mapping[int, Correction] = {}
    """For some targets: see ``composition``."""

    def corrected(self, evd: Evd, t: int) -> Evd:
        return self.corrections.get(t, Correction()).applied_to(evd)

    def log_p(self, rule: str = "brown") -> list[float]:
        """The combined ``ln P``. That of ``fisher`` only ranks: it is too small for a P-value."""
        if self.log_p_backward is None or self.correlation is None or rule == "forward":
            return self.log_p_forward
        pairs = zip(self.log_p_forward, self.log_p_backward)
        if rule == "fisher":
            return [combine.log_product_p(p1 + p2, 2) for p1, p2 in pairs]
        if rule == "best":
            return [combine.log_best_p(p1, p2) for p1, p2 in pairs]
        return [combine.log_brown_p(p1, p2, self.correlation) for p1, p2 in pairs]


class Scanner:
    """A method and its targets. With ``both_ways``, the targets are a library's templates."""

    def __init__(
        self, method: Method, targets: Sequence[Entry], seed: int = 0, both_ways: bool = False
    ) -> None:
        self.method, self.targets, self.seed, self.both_ways = method, targets, seed, both_ways
        self.lengths = [len(target.letters) for target in targets]
        self.residues = sum(self.lengths)
        self.pieces: dict[range, Targets] = {}

    @functools.cached_property
    def decoys(self) -> list[bytes]:
        return self._make_decoys(range(first_decoys(len(self.targets))))

    @functools.cached_property
    def spare_decoys(self) -> Targets:
        return Targets(self._make_decoys(range(len(self.decoys), ENOUGH_SCORES)))

    def _make_decoys(self, numbers: range) -> list[bytes]:
        return make_decoys(self.targets, numbers, self.seed, self.method.target_states is not None)

    def piece(self, numbers: range) -> Targets:
        """Decoys are numbered on from the targets, so that one range can hold some of each."""
        if numbers not in self.pieces:
            count = len(self.targets)
            self.pieces[numbers] = Targets(
                [self.targets[k].letters if k < count else self.decoys[k - count] for k in numbers]
            )
        return self.pieces[numbers]

    def score_piece(self, queries: Sequence[Entry], numbers: range) -> tuple[Table, Table]:
        """Each query's forward and backward scores for some of the targets and decoys."""
        profiles = [self.method.profile(query) for query in queries]
        forward = score_table(profiles, self.piece(numbers), self.method.rules)
        if not self.both_ways:
            return forward, [[] for _ in queries]
        templates = self.targets[numbers.start : numbers.stop]
        backward = [row[: len(templates)] for row in forward]
        symmetric = all(map(self.method.is_symmetric, queries))
        wanted = [
            t
            for t, one in enumerate(templates)
            if not (symmetric and self.method.is_symmetric(one))
        ]
        wanted.sort(key=lambda t: len(templates[t].letters))  # like lengths share a word
        letters = Targets([query.letters for query in queries])
        for start in range(0, len(wanted), PROFILES_AT_ONCE):
            some = wanted[start : start + PROFILES_AT_ONCE]
            profiles = [self.method.profile(templates[t]) for t in some]
            for t, scores in zip(some, score_table(profiles, letters, self.method.rules)):
                for row, score in zip(backward, scores):
                    row[t] = score
        return forward, backward

    def score(self, queries: Sequence[Entry], workers: Workers | None) -> tuple[Table, Table]:
        """As ``score_piece``, for all. ``workers`` that hold this scanner may split the targets."""
        lengths = self.lengths + [len(decoy) for decoy in self.decoys]
        total = sum(lengths)
        if workers is None or total * sum(len(q.sequence) for q in queries) < WORTH_SHARING:
            workers = Workers(self)
        size = total / math.ceil(total / PIECE_RESIDUES / workers.count) / workers.count
        tasks = [(queries, numbers) for numbers in batches(lengths, 1, size)]
        forward: Table = [[] for _ in queries]
        backward: Table = [[] for _ in queries]
        for forward_part, backward_part in workers.map(_score_piece, tasks, self):
            for row, part in zip(forward + backward, forward_part + backward_part):
                row += part
        return forward, backward

    def rank(self, queries: Sequence[Entry], workers: Workers | None = None) -> list[Ranking]:
        """Score and calibrate."""
        forward, backward = self.score(queries, workers)
        count, decoy_lengths = len(self.targets), [len(decoy) for decoy in self.decoys]
        return [
            self._ranking(query, scores[:count], Sample(scores[count:], decoy_lengths), back)
            for query, scores, back in zip(queries, forward, backward)
        ]

    def _ranking(self, query: Entry, scores: list[int], decoys: Sample, back: list[int]) -> Ranking:
        def more_decoys() -> Sample:
            spare = self.spare_decoys
            (row,) = score_table([self.method.profile(query)], spare, self.method.rules)
            return Sample(row, [len(decoy) for decoy in spare.sequences])

        m = len(query.sequence)
        by_tail = self.method.query_states == PREDICTED
        evd, null = calibrate(m, Sample(scores, self.lengths), decoys, more_decoys, by_tail)
        forward = [evd.log_p(score, m * n) for score, n in zip(scores, self.lengths)]
        if not self.both_ways:
            return Ranking(scores, evd, null, forward)
        backward = [
            Evd(*target.calibration).log_p(score, m * n)
            for target, score, n in zip(self.targets, back, self.lengths)
        ]
        return Ranking(scores, evd, null, forward, back, backward, _correlation(forward, backward))


def _score_piece(scanner: Scanner, task: tuple[Sequence[Entry], range]) -> tuple[Table, Table]:
    return scanner.score_piece(*task)


def _correlation(forward: list[float], backward: list[float]) -> float:
    """Over the pairs with E ≥ 1 both ways. With too few it is 1, which is never optimistic."""
    log_threshold = -math.log(len(forward))
    unrelated = [pair for pair in zip(forward, backward) if min(pair) >= log_threshold]
    if len(unrelated) < ENOUGH_FOR_CORRELATION:
        return 1.0
    return combine.correlation([p1 for p1, _ in unrelated], [p2 for _, p2 in unrelated])
