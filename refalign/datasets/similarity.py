"""Find the similar pairs within a set, or between two."""

from __future__ import annotations

import collections
import functools
import itertools
import math
from collections.abc import Iterable, Iterator, Sequence

from ..search.calibration import first_decoys
from ..search.methods import MatrixMethod
from ..search.pairwise import make_scheme
from ..search.scanner import Scanner
from ..search.workers import batches, run_tasks, worker_count
from ..spec.errors import InputError
from ..spec.evd import Evd
from ..spec.protein import Protein
from .composition import Counts, Discount
from .criteria import CRITERIA, Criterion, Evidence
from .graph import members
from .sd import checked_sequences, sd_scheme
from .shuffles import plain_scores, settled_scores
from .work import LOCAL_RATE, SHUFFLED_RATE, Pair, Work, cell_count

LOCAL = make_scheme()

PASSES_A_PAIR = 10  # what deciding a usual pair costs, in shuffles
QUERY_RESIDUES = 12_000
TASK_CELLS = 5e9
PAIRS_A_TASK = 50


def sequences_of(proteins: Iterable[Protein]) -> list[str]:
    return checked_sequences(proteins, sd_scheme())


class Comparison:
    """All the pairs within ``queries``, or from ``queries`` to ``targets``. Neither has repeats.

    ``partners[q]`` has a bit for each target, or fellow query, that is similar to query ``q``. The
    evidence is not kept but found again on request, so memory is the same however many pairs pass.
    If these queries are only a part of the job, ``query_count`` is the number of them all.
    """

    def __init__(
        self,
        queries: Sequence[str],
        targets: Sequence[str] | None,
        criterion: Criterion,
        query_count: int | None = None,
    ) -> None:
        if criterion.name not in CRITERIA:
            raise InputError(
                f"the criterion is one of {', '.join(CRITERIA)}, not {criterion.name!r}"
            )
        if not (criterion.evalue > 0 and math.isfinite(criterion.min_sd)):
            raise InputError("the E-value must be above 0, and the SD threshold a finite number")
        self.within, self.criterion = targets is None, criterion
        self.queries, self.targets = queries, queries if targets is None else targets
        # Within a set each pair has two tries, since either of the two may be the query.
        self.tries = (query_count or len(queries)) * (len(self.targets) - self.within)
        self.pair_count = len(queries) * (len(self.targets) - self.within) // (1 + self.within)
        self.evds: list[Evd] = []
        self.pool: Counts = {}
        place = {} if self.within else {text: t for t, text in enumerate(self.targets)}
        self.partners = [1 << place[text] if text in place else 0 for text in queries]

    @property
    def core_seconds(self) -> float:
        cells = sum(map(len, self.queries)) * sum(map(len, self.targets))
        decoy_share = 1 + first_decoys(len(self.targets)) / max(1, len(self.targets))
        shuffled = self.criterion.by_sd * PASSES_A_PAIR / (1 + self.within) / SHUFFLED_RATE
        return cells * (shuffled + self.criterion.by_evalue * decoy_share / LOCAL_RATE)

    def run(self, work: Work) -> None:
        if self.pair_count and self.criterion.by_evalue:
            self._search(work)
        if self.pair_count and self.criterion.by_sd:
            self._shuffle(work)

    def evidence(self, pairs: Sequence[Pair], work: Work) -> Iterator[Evidence]:
        """For pairs of a query and a target that are known to be similar."""
        tasks = [pairs[p : p + PAIRS_A_TASK] for p in range(0, len(pairs), PAIRS_A_TASK)]
        return itertools.chain.from_iterable(run_tasks(_explain, self, tasks, work.jobs))

    def _link(self, q: int, t: int) -> None:
        self.partners[q] |= 1 << t
        if self.within:
            self.partners[t] |= 1 << q

    def _search(self, work: Work) -> None:
        method = MatrixMethod(*LOCAL)
        targets = [method.target(Protein("", text)) for text in self.targets]
        scanner = Scanner(method, targets, self.criterion.seed)
        self.pool = collections.Counter(b"".join([target.letters for target in targets]))
        lengths = [len(text) for text in self.queries]
        largest = min(QUERY_RESIDUES, TASK_CELLS / scanner.residues)
        runs = batches(lengths, worker_count(work.jobs), largest)
        tasks = (self.queries[run.start : run.stop] for run in runs)
        shared, done = (scanner, self.pool, self.log_p_limit), 0
        for found in itertools.chain.from_iterable(run_tasks(_rank, shared, tasks, work.jobs)):
            q = len(self.evds)
            self.evds.append(found[0])
            for t in members(found[1] & ~(self.within << q)):
                self._link(q, t)
            done += lengths[q]
            work.progress("searching", done, sum(lengths))

    @property
    def log_p_limit(self) -> float:
        return math.log(self.criterion.evalue) - math.log(self.tries)

    def _shuffle(self, work: Work) -> None:
        offset = 0 if self.within else len(self.queries)
        sequences = [*self.queries[:offset], *self.targets]
        second = None if self.within else range(offset, len(sequences))
        tasks = (
            [(q, t) for q, t in tile if not self.partners[q] >> t - offset & 1]
            for tile in work.tiles(sequences, range(len(self.queries)), second)
        )
        total, done = sum(map(len, self.queries)) * sum(map(len, self.targets)), 0
        for cells, similar in run_tasks(_screen, (sequences, self.criterion), tasks, work.jobs):
            for q, t in similar:
                self._link(q, t - offset)
            done += cells * (1 + self.within)
            work.progress("shuffling", done, total)


def _rank(shared: tuple[Scanner, Counts, float], queries: Sequence[str]) -> list[tuple[Evd, int]]:
    """Each query's distribution of chance scores, and a mask of the targets that pass."""
    scanner, pool, limit = shared
    entries, found = [scanner.method.query(Protein("", text)) for text in queries], []
    for entry, ranking in zip(entries, scanner.rank(entries)):
        discount, passed = Discount(entry.letters, pool, LOCAL.matrix), 0
        for t, log_p in enumerate(ranking.log_p()):
            target = scanner.targets[t].letters
            if log_p <= limit and discount.log_p(ranking.evd, ranking.scores[t], target) <= limit:
                passed |= 1 << t
        found.append((ranking.evd, passed))
    return found


def _screen(shared: tuple[list[str], Criterion], tile: list[Pair]) -> tuple[int, list[Pair]]:
    sequences, criterion = shared
    pairs = [(sequences[a], sequences[b]) for a, b in tile]
    results = settled_scores(pairs, criterion.min_sd, sd_scheme(), criterion.seed)
    similar = [pair for pair, result in zip(tile, results) if result.sd >= criterion.min_sd]
    return cell_count(sequences, tile), similar


def _explain(comparison: Comparison, numbers: Sequence[Pair]) -> list[Evidence]:
    criterion = comparison.criterion
    pairs = [(comparison.queries[q], comparison.targets[t]) for q, t in numbers]
    found = {p: Evidence("identical") for p, (a, b) in enumerate(pairs) if a == b}
    if criterion.by_evalue:
        encode = LOCAL.matrix.encode
        discount = functools.cache(lambda a: Discount(encode(a), comparison.pool, LOCAL.matrix))
        for p, score in enumerate(plain_scores(pairs, LOCAL)):
            (q, t), (a, b) = numbers[p], pairs[p]
            log_p = discount(a).log_p(comparison.evds[q], score, encode(b))
            if comparison.within:
                log_p = min(log_p, discount(b).log_p(comparison.evds[t], score, encode(a)))
            if log_p <= comparison.log_p_limit:
                found.setdefault(p, Evidence("evalue", log_p + math.log(comparison.tries)))
    rest = [p for p in range(len(pairs)) if p not in found]
    results = settled_scores(
        [pairs[p] for p in rest], criterion.min_sd, sd_scheme(), criterion.seed
    )
    found.update({p: Evidence("sd", sd=result) for p, result in zip(rest, results)})
    return [found[p] for p in range(len(pairs))]
