"""The golden cases that are not alignments. Their floats come from ``precise``."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from ..spec import sd
from ..spec.alphabet import AMINO_ACIDS
from ..spec.matrices import load_matrix
from ..spec.pssm import pssm_from_alignment
from ..spec.shuffle import Generator
from ..spec.structure import MAXIMAL_ACCESSIBILITY, from_dssp
from . import precise
from .cases import Case, make_request
from .generated import Draw
from .reference import solve


def states() -> Iterator[Case]:
    """Every DSSP letter, and the areas on either side of every residue's burial limit."""
    inputs = [("A" * 11, "HGIEBTSP- ?", [50] * 11), ("AXU", "HHH", [-1, 0, 0]), ("", "", [])]
    for residue, maximum in MAXIMAL_ACCESSIBILITY.items():
        limit = 15 * maximum // 100
        inputs.append((residue * 5, "HHHHH", [0, limit - 1, limit, limit + 1, 2 * maximum]))
    for sequence, dssp, areas in inputs:
        request = {"op": "states", "sequence": sequence, "dssp": dssp, "areas": areas}
        yield Case(request, from_dssp(sequence, dssp, areas)._asdict(), ["state-assignment"])


def pssms() -> Iterator[Case]:
    """A query alone, repeated rows, end gaps, short and long inner gaps, X, and deep columns."""
    draw = Draw("golden", "pssms")
    for length, depth in itertools.product([1, 8, 30], [0, 1, 2, 5, 40]):
        rows = [draw.text(length)]
        for _ in range(depth):
            row = "".join(draw.pick([x] * 30 + [*AMINO_ACIDS, "X"]) for x in rows[0])
            at, gap = draw.below(length), draw.pick([0, 0, 2, 9, 10])
            gapped = (row[:at] + "-" * gap + row[at + gap :])[:length]
            rows.append(draw.pick([gapped if gapped.strip("-") else row] * 5 + [rows[-1]]))
        yield Case({"op": "pssm", "rows": rows}, {"pssm": pssm_from_alignment(rows)}, ["pssm"])


def shuffles() -> Iterator[Case]:
    draw = Draw("golden", "shuffles")
    for keys in [["0"], ["0", "1", "ACD"], ["4294967296", "-1", ""], ["α"]]:
        generator = Generator(*keys)
        words = [generator.next() for _ in range(10)]
        yield Case({"op": "random", "keys": keys, "count": 10}, {"words": words}, ["shuffle"])
    for length, (k, seed) in itertools.product([0, 1, 2, 3, 20, 300], [(1, 0), (-100, 7)]):
        sequence = draw.text(length)
        request = {"op": "shuffle", "sequence": sequence, "k": k, "seed": seed}
        yield Case(request, {"shuffled": sd.shuffle(sequence, k, seed)}, ["shuffle"])
    matrix = sd.shifted(load_matrix("BLOSUM62"))._replace(name="shifted-by-4")
    for count, seed in itertools.product([3, 10, 100], range(4)):
        a = draw.text(24)
        b = [a, draw.relative(a), draw.relative(a), draw.text(15)][seed]
        pairs = [(a, b), *(sd.shuffled_pair(a, b, k, seed) for k in range(1, count + 1))]
        requests = [make_request(x, y, *sd.PAPER_RULES, matrix, "score") for x, y in pairs]
        score, *shuffled = (solve(request).expected["score"] for request in requests)
        figures = dict(zip(("mean", "sigma", "sd"), precise.sd_statistics(score, shuffled)))
        request = {**requests[0], "op": "sd", "shuffles": count, "seed": seed}
        yield Case(request, {"score": score, **figures}, ["formula", "shuffle", "variance"])


def _p_value(request: dict[str, object], log_p: float, smallest: float) -> Case:
    """``smallest`` is the logarithm of the least probability that a plain formula would hold."""
    flags = ["formula"]
    flags += ["cancellation"] * (request["op"] == "evd_p" and log_p < -9)
    flags += ["underflow"] * (smallest < -708)
    return Case(request, {"log_p": log_p}, flags)


def statistics() -> Iterator[Case]:
    scores = [-50, 0, 10, 20, 25, 30, 40, 60, 90, 120, 150, 180, 200, 400, 1000, 2700, 2900, 10**5]
    for (lambda_, log_k), size, score in itertools.product(
        [(0.267, -3.194), (0.0107, -2.5)], [20, 90_000], scores
    ):
        log_p = precise.evd_log_p(lambda_, log_k, score, size)
        request = {"op": "evd_p", "lambda": lambda_, "log_k": log_k, "score": score, "size": size}
        yield _p_value(request, log_p, log_p)
    logs = [0.0, -1e-9, -0.01, -0.7, -2.0, -3.0, -10.0, -50.0, -700.0, -750.0, -1e4, -1e7]
    for n, log in itertools.product([1, 2, 3, 5, 50], logs):
        yield _p_value(
            {"op": "product_p", "log_p": log, "n": n}, precise.log_product_p(log, n), log
        )
    for correlation, log_p1, log_p2 in itertools.product([0.0, 0.3, 0.85, 1.0], logs, [-0.1, -9.0]):
        request = {"op": "brown_p", "log_p1": log_p1, "log_p2": log_p2, "correlation": correlation}
        log_p = precise.log_brown_p(log_p1, log_p2, correlation)
        yield _p_value(request, log_p, log_p1 + log_p2)
    yield from _fits()


def _fits() -> Iterator[Case]:
    """The largest of many geometric runs follows an extreme value distribution."""
    draw = Draw("golden", "fits")
    for count, (step, offset) in itertools.product([5, 50, 400], [(3, 10), (75, 250), (3, 5000)]):
        trials = [draw.between(2, 40) for _ in range(count)]
        runs = [max(32 - draw.next().bit_length() for _ in range(n)) for n in trials]
        scores = [offset + step * run + draw.below(step) for run in runs]
        sizes = [1000 * n for n in trials]
        expected = dict(zip(("lambda", "log_k"), precise.fit_evd(scores, sizes)))
        flags = ["formula", *["underflow"] * (offset > 1000)]
        yield Case({"op": "evd_fit", "scores": scores, "sizes": sizes}, expected, flags)
