"""``sd_score`` and ``sd_scores``: what the ``sd`` command does."""

from __future__ import annotations

import bisect
import functools
import itertools
import math
from collections.abc import Generator, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ..fast.batches import mirrored
from ..fast.pairs import pair_alignments
from ..search.api import Proteins
from ..search.pairwise import Scheme, letters_of, make_scheme
from ..search.workers import Jobs, Notify, Progress, ignore, run_tasks
from ..spec.errors import InputError
from ..spec.matrices import Matrix
from ..spec.protein import Protein
from ..spec.rules import Rules
from ..spec.sd import PAPER_RULES, PAPER_SHUFFLES, percentage_identity, shifted, summarise
from .sets import as_set
from .shuffles import plain_scores, shuffled_scores
from .work import SHUFFLED_RATE, Pair, Work, cell_count

PAIRS_HELD = 200_000  # results wait for their turn in strips of about this many


class SdPair(NamedTuple):
    """A row of ``sd``. The fields shared with ``spec.sd.SdScore`` are described there."""

    a: str
    b: str
    score: float
    mean: float
    sigma: float
    sd: float
    identity: float
    """Equal pairs as a percentage of the optimal alignment's pairs."""
    error: float
    hssp: float
    """``identity`` less Sander and Schneider's threshold for that many pairs."""
    shuffled: Sequence[float] = ()
    """The shuffled scores, if they were asked for."""


def sd_scheme(
    matrix: str | Matrix = "BLOSUM62",
    gap_open: float | None = None,
    gap_extend: float | None = None,
    mode: str = "global",
    free_ends: Iterable[str] | None = None,
    shift: int | None = None,
) -> Scheme:
    """What is left open follows the paper or, in the local mode, ``score``.

    ``shift`` is added to the matrix. By default it makes the lowest score 0, or is 0 if local.
    """
    usual = PAPER_RULES if mode == "global" else Rules()
    table, rules = make_scheme(
        matrix,
        usual.gap_open if gap_open is None else gap_open,
        usual.gap_extend if gap_extend is None else gap_extend,
        mode,
        usual.free_ends if free_ends is None else free_ends,
    )
    if shift is None and mode == "global":
        return Scheme(shifted(table), rules)
    return Scheme(shifted(table, (shift or 0) * table.scale), rules)


def checked_sequences(proteins: Iterable[Protein], scheme: Scheme) -> list[str]:
    """Upper-case sequences that the matrix can score."""
    sequences = []
    for protein in proteins:
        letters_of(protein, scheme.matrix)
        sequences.append(protein.sequence.upper())
    return sequences


class _Job(NamedTuple):
    ids: list[str]
    sequences: list[str]
    scheme: Scheme
    shuffles: int
    seed: int
    min_sd: float
    keep_shuffled: bool


def sd_score(a: str | Protein, b: str | Protein, **options: Any) -> SdPair:
    """The SD score of two sequences, with its shuffled scores. See ``sd_scores`` for the options.

    >>> found = sd_score("MKWCHEAGAWGHEE", "MKWCPAWHEAE")
    >>> found.score, len(found.shuffled)
    (79, 100)
    """
    first, second = (x if isinstance(x, Protein) else Protein(n, x) for n, x in zip("ab", (a, b)))
    (found,) = sd_scores(first, second, keep_shuffled=True, **options)
    return found


def sd_scores(
    first: Proteins,
    second: Proteins | None = None,
    *,
    shuffles: int = PAPER_SHUFFLES,
    seed: int = 0,
    min_sd: float = -math.inf,
    keep_shuffled: bool = False,
    shard: tuple[int, int] = (1, 1),
    jobs: Jobs = 1,
    notify: Notify = ignore,
    progress: Progress = ignore,
    **scoring: Any,
) -> Generator[SdPair, None, None]:
    """Yield every pair within ``first``, or from ``first`` to ``second``, in their order.

    ``scoring`` is that of ``sd_scheme``. ``shard=(k, n)`` gives the k-th of n parts of the pairs.
    """
    if shuffles < 2:
        raise InputError("a standard deviation needs at least 2 shuffles")
    proteins = as_set(first, notify)
    count = len(proteins)
    if second is not None:
        proteins += as_set(second, notify)
    elif count < 2:
        raise InputError("an SD score needs two sequences, in one file or in two")
    scheme, ids = sd_scheme(**scoring), [protein.id for protein in proteins]
    job = _Job(
        ids, checked_sequences(proteins, scheme), scheme, shuffles, seed, min_sd, keep_shuffled
    )
    # The partners of row i are the sequences from starts[i] on.
    starts = [i + 1 if second is None else count for i in range(count)]
    return _rows(job, starts, shard, Work(jobs, notify, progress))


def _rows(
    job: _Job, starts: list[int], shard: tuple[int, int], work: Work
) -> Generator[SdPair, None, None]:
    sequences = job.sequences
    before = [0, *itertools.accumulate(map(len, sequences))]
    costs = [len(a) * (before[-1] - before[start]) for a, start in zip(sequences, starts)]
    spent, (part, parts) = [0, *itertools.accumulate(costs)], shard
    rows = range(*[bisect.bisect_left(spent, spent[-1] * k // parts) for k in (part - 1, part)])
    total, done = spent[rows.stop] - spent[rows.start], 0
    pair_count = sum([len(sequences) - starts[i] for i in rows])
    work.announce(pair_count, total * job.shuffles / SHUFFLED_RATE)

    def tasks() -> Iterator[tuple[int, list[Pair]]]:
        height = 10 * (1 + PAIRS_HELD // len(sequences) // 10)
        for top in range(0, len(rows), height):
            strip = rows[top : top + height]
            within = work.tiles(sequences, strip) if starts[strip[0]] <= strip[-1] else ()
            beyond = work.tiles(sequences, strip, range(starts[strip[-1]], len(sequences)))
            yield from ((top, tile) for tile in itertools.chain(within, beyond))

    finished = run_tasks(_score_tile, job, tasks(), work.jobs)
    for _, tiles in itertools.groupby(finished, lambda result: result[0]):
        waiting: dict[Pair, SdPair] = {}
        for _, cells, found in tiles:
            waiting.update(found)
            done += cells
            work.progress("shuffling", done, total)
        yield from (waiting[pair] for pair in sorted(waiting))


def _score_tile(job: _Job, task: tuple[int, list[Pair]]) -> tuple[int, int, dict[Pair, SdPair]]:
    (strip, tile), scheme, sequences = task, job.scheme, job.sequences
    symmetric = _is_symmetric(scheme)
    ordered = [(min(pair), max(pair)) for pair in tile]
    pairs = [(sequences[a], sequences[b]) for a, b in (tile if symmetric else ordered)]
    shuffled = shuffled_scores(pairs, range(1, job.shuffles + 1), scheme, job.seed)
    results = list(map(summarise, plain_scores(pairs, scheme), shuffled))
    wanted = [p for p, result in enumerate(results) if result.sd >= job.min_sd]
    # Equally good alignments differ in identity. Sorting keeps the choice free of the order.
    aligned = [sorted(pairs[p]) if symmetric else pairs[p] for p in wanted]
    encode = functools.cache(scheme.matrix.encode)
    alignments = pair_alignments([(encode(a), encode(b)) for a, b in aligned], *scheme)
    found = {}
    for p, (a, b), alignment in zip(wanted, aligned, alignments):
        identity, hssp = percentage_identity(alignment._replace(a=a, b=b))
        (i, j), result = ordered[p], results[p]
        score, mean, sigma = map(scheme.unscaled, result[:3])
        kept = list(map(scheme.unscaled, shuffled[p])) if job.keep_shuffled else ()
        figures = score, mean, sigma, result.sd, identity, result.error, hssp
        found[i, j] = SdPair(job.ids[i], job.ids[j], *figures, kept)
    return strip, cell_count(sequences, tile), found


def _is_symmetric(scheme: Scheme) -> bool:
    scores = scheme.matrix.scores
    return mirrored(scheme.rules) == scheme.rules and tuple(zip(*scores)) == scores
