"""Scores and alignments of many pairs at once, as SD scores need them."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterable, Iterator, Sequence

from ..spec.alignment import Alignment
from ..spec.matrices import Matrix, Profile
from ..spec.rules import Rules
from .batches import Batch, Batcher, fits_differences
from .global_traceback import global_alignments
from .plane_pairs import alike_groups, flat_gap_scores
from .profiles import written_out
from .scan import Targets, score_table
from .traceback import best_alignment

WORTH_PLANES = 4000  # pairs, under CPython
WORTH_SHARING = 3  # pairs with the same partner


def pair_scores(pairs: Sequence[tuple[bytes, bytes]], matrix: Matrix, rules: Rules) -> list[int]:
    """The optimal score of each pair ``(a, b)``, under any rules.

    It is fastest if pairs with the same ``b`` come together, each time with the same run of ``a``
    in order of length.
    """
    table = [list(column) for column in zip(*matrix.scores)]
    scores = [0] * len(pairs)
    if fits_differences(rules):
        batcher = Batcher(table, rules)
        many = batcher.bytewise and len(pairs) >= WORTH_PLANES and len(table) < 256
        batches = (_in_planes if many and batcher.flat else _in_lanes)(pairs, batcher)
    else:
        batches = _by_profile(pairs, table, rules)
    for numbers, found in batches:
        for number, score in zip(numbers, found):
            scores[number] = score
    return scores


def pair_alignments(
    pairs: Sequence[tuple[bytes, bytes]], matrix: Matrix, rules: Rules
) -> list[Alignment]:
    """``spec.dp.optimal_alignment`` of each pair."""
    table = [list(column) for column in zip(*matrix.scores)]
    if not fits_differences(rules):
        return [best_alignment(written_out(table, a), b, rules) for a, b in pairs]
    batcher = Batcher(table, rules, traced=True)
    found: dict[int, Alignment] = {}
    for numbers in batcher.split(_by_size(range(len(pairs)), pairs)):
        batch = Batch(batcher, [pairs[p][0] for p in numbers])
        found.update(zip(numbers, global_alignments(batch, [pairs[p][1] for p in numbers], table)))
    return [found[p] for p in range(len(pairs))]


def _by_size(numbers: Iterable[int], pairs: Sequence[tuple[bytes, bytes]]) -> list[int]:
    """Lanes are padded to the longest of their batch, so like goes with like."""
    return sorted(numbers, key=lambda p: ((len(pairs[p][0]) ** 4).bit_length(), len(pairs[p][1])))


def _in_lanes(
    pairs: Sequence[tuple[bytes, bytes]], batcher: Batcher
) -> Iterator[tuple[list[int], list[int]]]:
    packed = functools.lru_cache(maxsize=16)(functools.partial(Batch, batcher))
    loose: list[int] = []
    for b, group in itertools.groupby(range(len(pairs)), lambda p: pairs[p][1]):
        for numbers in batcher.split(list(group)):
            if len(numbers) < WORTH_SHARING or batcher.bytewise:
                loose += numbers
            else:
                yield numbers, packed(tuple([pairs[p][0] for p in numbers])).against_one(b)
    for numbers in batcher.split(_by_size(loose, pairs)):
        batch = Batch(batcher, [pairs[p][0] for p in numbers])
        yield numbers, batch.against_each([pairs[p][1] for p in numbers])


def _in_planes(
    pairs: Sequence[tuple[bytes, bytes]], batcher: Batcher
) -> Iterator[tuple[list[int], list[int]]]:
    sizes = [list(map(len, side)) for side in zip(*pairs)]
    for numbers in alike_groups(list(range(len(pairs))), sizes):
        firsts, seconds = zip(*[pairs[p] for p in numbers])
        yield numbers, flat_gap_scores(firsts, seconds, batcher.table, batcher.rules.gap_open)


def _by_profile(
    pairs: Sequence[tuple[bytes, bytes]], table: Profile, rules: Rules
) -> Iterator[tuple[list[int], list[int]]]:
    with_a: dict[bytes, list[int]] = {}
    for number, (a, _) in enumerate(pairs):
        with_a.setdefault(a, []).append(number)
    for a, numbers in with_a.items():
        profile = written_out(table, a)
        yield numbers, score_table([profile], Targets([pairs[p][1] for p in numbers]), rules)[0]
