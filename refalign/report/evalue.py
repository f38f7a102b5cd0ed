"""A hit's E-value, worked out step by step from its score."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from ..search.results import Direction, Hit, Result
from ..spec import combine
from .text import Style, from_log

MEANINGS = {
    "Score": "The alignment's score, and the lengths of the query and the target.",
    "Chance": "Fitted to unrelated targets. Corrected if this target's shuffles score high.",
    "Forward P": "How often an unrelated target of this length would score as well.",
    "Backward score": "The target's profile against the query, with the fit kept in the library.",
    "Backward P": "How often an unrelated query of this length would score as well.",
    "Correlation": "Over unrelated pairs. At c = 1 the directions are independent; at 2, the same.",
    "Combined P": "Brown's method, which allows for the correlation.",
    "Better P": "The better direction, doubled because there were two tries.",
    "E-value": "How many hits this good a search of unrelated targets would give.",
    "Reported E": "A pair's further alignment never ranks above its first.",
    "Rank": "What orders the hits in this search. It is not a probability.",
}
AUTO_MEANINGS = {
    "Score": "A sum over all alignments, corrected for composition, kin and iteration.",
    "Chance": "Measured once on unrelated domains, and written as an EVD that holds at this score.",
}


def meanings(result: Result) -> dict[str, str]:
    """What each step stands for, by its name."""
    return {**MEANINGS, **AUTO_MEANINGS} if result.method == "auto" else MEANINGS


class Step(NamedTuple):
    name: str
    working: str
    """The formula, with this hit's numbers."""
    meaning: str


def explain_evalue(result: Result, hit: Hit) -> list[Step]:
    """The steps from the score of one of the result's hits to its E-value."""
    forward, backward, count = hit.forward, hit.backward, result.target_count
    m, n = len(result.query.sequence), len(hit.target.sequence)
    steps = [
        ("Score", f"S = {forward.score}, m = {m}, n = {n}"),
        ("Chance", _fit(forward)),
        ("Forward P", _tail("P1" if backward else "P", forward)),
    ]
    log_p = forward.log_p
    if backward and result.combination != "forward":
        steps.append(("Backward score", f"S = {backward.score}, {_fit(backward)}"))
        steps.append(("Backward P", _tail("P2", backward)))
        if result.combination == "best":
            log_p = combine.log_best_p(forward.log_p, backward.log_p)
            steps.append(("Better P", f"P = min(1, 2·P1, 2·P2) = {from_log(log_p, 3)}"))
        else:
            r = result.correlation or 0.0
            log_p = combine.log_brown_p(forward.log_p, backward.log_p, r)
            steps.append(("Correlation", f"c = 1 + corr(ln P1, ln P2) = {1 + r:.3f}"))
            steps.append(("Combined P", f"P = Q(2/c, −ln(P1·P2)/c) = {from_log(log_p, 3)}"))
    log_evalue = log_p + math.log(count)
    steps.append(("E-value", f"E = P × {count:,} targets = {from_log(log_evalue)}"))
    if not math.isclose(log_evalue, hit.log_evalue, abs_tol=1e-9):
        steps.append(("Reported E", f"E = {from_log(hit.log_evalue)}"))
    if result.ranked_by:
        steps.append(("Rank", f"{result.ranked_by} = {hit.ranking_score:.2f}"))
    meaning = meanings(result)
    return [Step(name, working, meaning[name]) for name, working in steps]


def _fit(direction: Direction) -> str:
    return f"λ = {direction.evd.lambda_:.5g}, K = {from_log(direction.evd.log_k, 4)}"


def _tail(name: str, direction: Direction) -> str:
    return f"{name} = 1 − exp(−K·m·n·e^(−λS)) = {from_log(direction.log_p, 3)}"


def evalue_lines(result: Result, hit: Hit, style: Style) -> Iterator[str]:
    indent = " " * (max(map(len, MEANINGS)) + 2)
    width = max(20, (style.width or 100) - len(indent))
    yield ""
    for step in explain_evalue(result, hit):
        first, *rest = textwrap.wrap(step.working, width)
        yield step.name.ljust(len(indent)) + first
        yield from (indent + line for line in rest)
        for line in textwrap.wrap(step.meaning, width):
            yield indent + style.paint(line, "dim")
