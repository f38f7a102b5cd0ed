"""From a query's ranking to its result. Only the hits that are reported are traced back."""

from __future__ import annotations

import math

from ..spec.alignment import Alignment
from ..spec.evd import Evd, z_scores
from .composition import checked
from .domains import SIGNIFICANT, Aligner, fair_share
from .entry import Entry
from .options import Options
from .results import Direction, Hit, Result, bit_score, histogram
from .scanner import Ranking, Scanner

FEWEST_FOR_Z = 30


def make_result(scanner: Scanner, query: Entry, ranking: Ranking, options: Options) -> Result:
    method, count = scanner.method, len(scanner.targets)
    ranking = checked(scanner, query, ranking)
    combination = options.combine if scanner.both_ways else "forward"
    # Fisher's product orders a query's hits as Brown's does, but only Brown's is a P-value.
    log_ps = ranking.log_p("brown" if combination == "fisher" else combination)
    log_evalues = [log_p + math.log(count) for log_p in log_ps]
    ranked_by, ranking_scores = _ranking_scores(method.name, combination, ranking)

    def order(t: int) -> tuple[float, Entry]:
        return -ranking_scores[t] if ranking_scores else log_evalues[t], scanner.targets[t]

    log_cutoff = math.log(options.evalue) if options.evalue else -math.inf
    chosen = [t for t in range(count) if log_evalues[t] <= log_cutoff and ranking.scores[t] > 0]
    chosen = [
        t
        for place, t in enumerate(sorted(chosen, key=order))
        if options.max_hits is None
        or place < options.max_hits
        or log_evalues[t] <= math.log(SIGNIFICANT)
    ]
    letters = sorted(set(b"".join([scanner.targets[t].letters for t in chosen])))
    aligner = Aligner(method.profile(query), method.rules, letters)
    hits = []
    for t in chosen:
        first = _first_hit(scanner, query, ranking, t, aligner, log_evalues[t])
        if ranking_scores:
            first = first._replace(ranking_score=ranking_scores[t])
        hits.append(first)
        if not ranking_scores:
            cutoff = min(log_cutoff, math.log(SIGNIFICANT))
            hits += _further_hits(
                scanner, ranking.corrected(ranking.evd, t), t, aligner, first, cutoff
            )
    if not ranking_scores:
        hits.sort(key=lambda hit: hit.log_evalue)
    null = ranking.null
    return Result(
        query.shown(),
        fair_share(hits, options.max_hits),
        method.name,
        count,
        _per_point(ranking.evd, method.scale),
        histogram(null.scores, null.sizes(len(query.sequence)), ranking.evd, method.scale),
        combination,
        ranking.correlation,
        ranked_by,
    )


def _first_hit(
    scanner: Scanner, query: Entry, ranking: Ranking, t: int, aligner: Aligner, log_evalue: float
) -> Hit:
    target, scale = scanner.targets[t], scanner.method.scale
    path = aligner.align(target.letters, ranking.scores[t])
    backward = None
    if ranking.backward_scores and ranking.log_p_backward:
        evd = ranking.corrected(Evd(*target.calibration), t)
        backward = _direction(ranking.backward_scores[t], evd, ranking.log_p_backward[t], scale)
    evd = ranking.corrected(ranking.evd, t)
    forward = _direction(ranking.scores[t], evd, ranking.log_p_forward[t], scale)
    bits = bit_score(log_evalue, len(query.sequence), scanner.residues)
    alignment = path._replace(score=forward.score, a=query.sequence, b=target.sequence)
    return Hit(target.shown(), alignment, log_evalue, bits, forward, backward)


def _further_hits(
    scanner: Scanner, evd: Evd, t: int, aligner: Aligner, first: Hit, log_cutoff: float
) -> list[Hit]:
    """The pair's other alignments. They are judged forward only, and never above the first."""
    a, b = first.alignment.a, first.alignment.b

    def log_evalue(score: float) -> float:
        log_p = evd.log_p(score, len(a) * len(b))
        return max(first.log_evalue, log_p + math.log(len(scanner.targets)))

    def hit(path: Alignment) -> Hit:
        log_p, log_e = evd.log_p(path.score, len(a) * len(b)), log_evalue(path.score)
        forward = _direction(path.score, evd, log_p, scanner.method.scale)
        alignment = path._replace(score=forward.score, a=a, b=b)
        return Hit(
            first.target, alignment, log_e, bit_score(log_e, len(a), scanner.residues), forward
        )

    if first.log_evalue > log_cutoff:
        return []
    letters = scanner.targets[t].letters
    paths = aligner.further(letters, first.alignment, lambda score: log_evalue(score) <= log_cutoff)
    return [hit(path) for path in sorted(paths, key=lambda path: (-path.score, path))]


def _direction(score: float, evd: Evd, log_p: float, scale: int) -> Direction:
    return Direction(score if scale == 1 else score / scale, _per_point(evd, scale), log_p)


def _per_point(evd: Evd, scale: int) -> Evd:
    """The distribution of the scores as they are reported."""
    return Evd(evd.lambda_ * scale, evd.log_k)


def _ranking_scores(
    method: str, combination: str, ranking: Ranking
) -> tuple[str | None, list[float]]:
    if combination == "fisher":
        return "-log10(F2)", [-log_p / math.log(10) for log_p in ranking.log_p("fisher")]
    if method != "topits":
        return None, []
    library = ranking.scores if len(ranking.scores) >= FEWEST_FOR_Z else ranking.null.scores
    return "z-score", z_scores(ranking.scores, library)
