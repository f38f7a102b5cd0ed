"""Every alignment, written out and scored step by step: the check on the dynamic programming."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence

from .alignment import DELETION, INSERTION, PAIR, Alignment
from .matrices import Profile
from .rules import Rules


def rescore(path: Alignment, profile: Profile, b: Sequence[int], rules: Rules) -> int:
    """What a path earns: its pairs less its gaps. ValueError if the rules do not allow it."""
    m, n = len(profile[0]), len(b)
    if set(path.steps) - {PAIR, INSERTION, DELETION}:
        raise ValueError("the alignment has a step that is not M, I or D")
    if path.b_start < 0 or path.a_start not in rules.starts(path.b_start, m):
        raise ValueError("the alignment starts where it may not")
    if path.b_end > n or path.a_end not in rules.ends(path.b_end, m, n):
        raise ValueError("the alignment ends where it may not")
    gaps = [len(list(run)) for step, run in itertools.groupby(path.steps) if step != PAIR]
    return sum(profile[b[j]][i] for i, j in path.pairs()) - sum(map(rules.gap_cost, gaps))


def all_alignments(profile: Profile, b: Sequence[int], rules: Rules) -> Iterator[Alignment]:
    """Every path that the rules allow. Their number grows exponentially: keep to a few residues."""
    m, n = len(profile[0]), len(b)

    def continuations(i: int, j: int) -> Iterator[str]:
        if i in rules.ends(j, m, n):
            yield ""
        for step, down, right in (PAIR, 1, 1), (INSERTION, 1, 0), (DELETION, 0, 1):
            if i + down <= m and j + right <= n:
                yield from (step + rest for rest in continuations(i + down, j + right))

    for j in range(n + 1):
        for i in rules.starts(j, m):
            for steps in continuations(i, j):
                path = Alignment(0, i, j, steps)
                yield path._replace(score=rescore(path, profile, b, rules))
