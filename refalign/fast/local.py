"""Local scores on lanes: narrow ones first, and wider ones for the few pairs that overflow."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from ..spec.matrices import Profile
from ..spec.rules import Rules
from .lanes import ON_PYPY, PRIMING_STEPS, lanes_of, specialise, width_for
from .profiles import CodedProfile, pack_profiles, profile_length, score_bounds, transposed
from .sweep import sweep

SHORT = 40  # a shorter profile fills so few words that each column's overhead dominates
CARRY_COST = 25  # of the carries between striped lanes, in positions of profile


def fits_lanes(rules: Rules) -> bool:
    return rules.mode == "local" and rules.gap_open >= rules.gap_extend


class Packed:
    """Profiles packed in lanes that hold any score up to ``limit``, which is at least ``reach``.

    One profile is striped over all the lanes. Several take a lane each.
    """

    def __init__(
        self,
        profiles: Sequence[Profile],
        bounds: tuple[int, int],
        rules: Rules,
        letters: Collection[int],
        reach: int,
    ) -> None:
        self.lanes = lanes = lanes_of(self.width(bounds, rules, reach), *rules[:2])
        # One more column adds at most the top score, and E may lie an opening below zero.
        self.limit = lanes.TOP - bounds[1] - rules.gap_open
        self.linked = len(profiles) == 1
        longest = max(1, *map(profile_length, profiles))
        if self.linked:
            self.words = -(-longest // lanes.COUNT)
            stretches = [(profiles[0], start) for start in range(0, longest, self.words)]
        else:
            self.words, stretches = longest, [(profile, 0) for profile in profiles]
        self.rows = pack_profiles(lanes, stretches, self.words, letters)
        self.kernel = specialise(sweep, lanes, self.linked)
        if ON_PYPY:
            zeros = [lanes.GUARDS] * PRIMING_STEPS
            self.kernel(lanes, [zeros], iter(b"\0"), [0] * PRIMING_STEPS, zeros[:], 0, self.linked)

    @staticmethod
    def width(bounds: tuple[int, int], rules: Rules, reach: int = 0) -> int:
        low, high = bounds
        # Lanes that overflow within a few good pairs are not worth trying.
        return width_for(max(-low, max(reach, 4 * high) + high + rules.gap_open))

    def first_column(self) -> tuple[list[int], list[int]]:
        return [0] * self.words, [self.lanes.GUARDS] * self.words

    def advance(self, letters: Iterator[int], column: list[int], deletions: list[int]) -> int:
        return self.kernel(
            self.lanes, self.rows, letters, column, deletions, self.limit, self.linked
        )


class Striped:
    """One profile, ready to score any target that keeps to ``letters``."""

    def __init__(self, profile: Profile, rules: Rules, letters: Collection[int]) -> None:
        self.profile, self.rules, self.letters = profile, rules, letters
        self.bounds = score_bounds(profile)
        self.by_width: dict[int, Packed] = {}
        self.start = self.packed(0)
        self.overflows = 0  # less one for each target that fitted

    def packed(self, reach: int) -> Packed:
        width = Packed.width(self.bounds, self.rules, reach)
        if width not in self.by_width:
            self.by_width[width] = Packed(
                [self.profile], self.bounds, self.rules, self.letters, reach
            )
        return self.by_width[width]

    def score(self, target: Sequence[int], reach: int = 0) -> int:
        """The optimal score. ``reach`` is a figure that it is known to pass."""
        packed = self.packed(reach) if reach else self.start
        while True:
            best = packed.lanes.largest(packed.advance(iter(target), *packed.first_column()))
            if best <= packed.limit:
                break
            packed = self.packed(4 * best)
        self.overflows = max(0, self.overflows + (-1 if packed is self.start else 2))
        if self.overflows > 40:  # over a third overflow, so narrow lanes lose time
            self.start, self.overflows = self.packed(self.start.limit + 1), 0
        return best


def local_scores(
    profiles: Sequence[Profile], targets: Sequence[bytes], rules: Rules, letters: Collection[int]
) -> list[list[int]]:
    """``scores[p][t]`` for every profile and target. ``letters`` are those in the targets."""
    scores: list[list[int]] = [[] for _ in profiles]
    lengths = [profile_length(profile) for profile in profiles]
    waiting = sorted(range(len(profiles)), key=lengths.__getitem__)
    bounds = [score_bounds(profile) for profile in profiles] if len(profiles) > 1 else [(0, 0)]
    span = min(low for low, _ in bounds), max(high for _, high in bounds)
    count = lanes_of(Packed.width(span, rules), *rules[:2]).COUNT
    while waiting:
        group = waiting[-count:]
        # A lane each spares the carries between lanes, which pays unless much of it is padding.
        striped_cost = sum(lengths[p] + CARRY_COST for p in group)
        if len(group) > 1 and striped_cost > 0.9 * count * lengths[group[-1]]:
            rows = _stacked([profiles[p] for p in group], span, targets, rules, letters)
        elif lengths[group[-1]] < SHORT <= len(targets):
            group = waiting[-1:]
            rows = [_exchanged(profiles[group[0]], targets, rules)]
        else:
            group = waiting[-1:]
            striped = Striped(profiles[group[0]], rules, letters)
            rows = [[striped.score(target) for target in targets]]
        for p, row in zip(group, rows):
            scores[p] = row
        del waiting[-len(group) :]
    return scores


def _exchanged(profile: Profile, targets: Sequence[bytes], rules: Rules) -> list[int]:
    """Exchange the parts: the targets take the lanes, and the profile's positions are letters."""
    (table, positions), bounds = transposed(profile), score_bounds(profile)
    turned = [CodedProfile(table, bounds, target) for target in targets]
    return [row[0] for row in local_scores(turned, [bytes(positions)], rules, range(len(table)))]


def _stacked(
    profiles: Sequence[Profile],
    bounds: tuple[int, int],
    targets: Sequence[bytes],
    rules: Rules,
    letters: Collection[int],
) -> list[list[int]]:
    """A different profile in each lane. A lane that overflows is rescored alone."""
    packed = Packed(profiles, bounds, rules, letters, 0)
    lanes, limits = packed.lanes, packed.limit * packed.lanes.ONES
    alone: dict[int, Striped] = {}
    scores: list[list[int]] = [[] for _ in profiles]
    for target in targets:
        remaining, best = iter(target), 0
        column, deletions = packed.first_column()
        while True:
            found = packed.advance(remaining, column, deletions)
            best = lanes.max(best, found)
            over = lanes.positive(found - limits)
            if not over:
                break
            # Empty those lanes, so that they cannot spill into the others, and go on.
            kept = lanes.pack(0 if lanes.lane(over, k) else lanes.TOP for k in range(lanes.COUNT))
            column = [h & kept for h in column]
            deletions = [lanes.unguard(e) & kept | lanes.GUARDS for e in deletions]
        for k, row in enumerate(scores):
            score = lanes.lane(best, k)
            if score > packed.limit:
                if k not in alone:
                    alone[k] = Striped(profiles[k], rules, letters)
                score = alone[k].score(target, 4 * score)
            row.append(score)
    return scores
