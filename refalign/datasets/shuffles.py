"""The scores of many pairs' shuffles, and the rule that decides a pair with as few as will do."""

from __future__ import annotations

import functools
from collections.abc import Sequence

from ..fast.pairs import pair_scores
from ..search.pairwise import Scheme
from ..spec.sd import SdScore, shuffle, summarise

PAIRS_AT_ONCE, RESIDUES_AT_ONCE = 200_000, 8_000_000

LOOKS = (4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048)  # shuffles
CLEAR_BY = 4.0  # standard errors


def plain_scores(pairs: Sequence[tuple[str, str]], scheme: Scheme) -> list[int]:
    encode = functools.cache(scheme.matrix.encode)
    return pair_scores([(encode(a), encode(b)) for a, b in pairs], *scheme)


def shuffled_scores(
    pairs: Sequence[tuple[str, str]], numbers: range, scheme: Scheme, seed: int
) -> list[list[int]]:
    """For each pair, the scores of ``spec.sd.shuffled_pair`` with each of these numbers."""
    sources: dict[tuple[str, int], int] = {}  # so that each sequence is shuffled only once

    def source(sequence: str, sign: int) -> int:
        return sources.setdefault((sequence, sign), len(sources))

    places = [(source(a, 1), source(b, -1 if a == b else 1)) for a, b in pairs]
    residues = sum([len(text) for text, _ in sources])
    step = 1 + min(PAIRS_AT_ONCE // (1 + len(pairs)), RESIDUES_AT_ONCE // (1 + residues))
    scores: list[list[int]] = [[] for _ in pairs]
    for start in range(0, len(numbers), step):
        waiting = []
        for k in numbers[start : start + step]:
            made = [scheme.matrix.encode(shuffle(text, sign * k, seed)) for text, sign in sources]
            waiting += [(made[a], made[b]) for a, b in places]
        found = pair_scores(waiting, *scheme)
        for p, row in enumerate(scores):
            row += found[p :: len(pairs)]
    return scores


def is_settled(result: SdScore, threshold: float) -> bool:
    return result.shuffles >= LOOKS[-1] or abs(result.sd - threshold) > CLEAR_BY * result.error


def settled_scores(
    pairs: Sequence[tuple[str, str]], threshold: float, scheme: Scheme, seed: int
) -> list[SdScore]:
    """Each pair's SD score at the first look that clearly shows its side of the threshold."""
    plain = plain_scores(pairs, scheme)
    shuffled: list[list[int]] = [[] for _ in pairs]
    results: dict[int, SdScore] = {}
    doubtful = list(range(len(pairs)))
    for done, look in zip((0, *LOOKS), LOOKS):
        numbers = range(done + 1, look + 1)
        more = shuffled_scores([pairs[p] for p in doubtful], numbers, scheme, seed)
        for p, scores in zip(doubtful, more):
            shuffled[p] += scores
            results[p] = summarise(plain[p], shuffled[p])
        doubtful = [p for p in doubtful if not is_settled(results[p], threshold)]
        if not doubtful:
            break
    return list(results.values())
