"""From many failures to a few findings, each with a class and a smallest input."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from .bugs import WRONG_VALUES
from .cases import Answer, Case, Request, cells
from .judge import Fault
from .ports import UNSUPPORTED
from .reference import ALIGNING_OPS, solve
from .session import Outcome, Session
from .shrink import complexity, shrink

MOST_FINDINGS = 8

# What shrinking may spend on one finding, counted in cells so that it is the same on any machine.
SHRINKING_BUDGET, REQUEST_COST, RESTART_COST = 3_000_000, 1_000, 100_000

# Shrinking never adds one of these, lest it slip from one bug into another.
CORNERS = {
    "empty-input",
    "empty-overlap",
    "adjoining-gaps",
    "open-equals-extend",
    "open-below-extend",
    "zero-cost",
}
OVERFLOWS = ("saturation", "bottom-overflow", "penalty-overflow")

# By how many extensions the opening cost must be shifted to suit a port of each convention.
CONVENTIONS = {-1: "open + k*extend, as BLAST does", 1: "open + (k - 2)*extend"}


class Finding(NamedTuple):
    bug: str
    failures: int
    """How many failed cases are put down to it."""
    cause: str
    request: Request
    expected: Answer
    answer: Answer | None
    previous: Request | None = None
    """The request that came before, where that matters."""


def recognise_convention(
    session: Session, outcomes: Sequence[Outcome]
) -> tuple[int, Finding] | None:
    """The shift of the opening cost that mends the port, if most ordinary gaps fail."""
    gapped = [
        outcome
        for outcome in outcomes
        if "gap-convention" in outcome.case.flags and CORNERS.isdisjoint(outcome.case.flags)
    ]
    failed = sorted((o for o in gapped if o.fault), key=lambda o: complexity(o.case.request))
    sample = [o.case for o in failed if cells(o.case.request) < 1000][:100]
    if not sample or len(failed) < len(gapped) / 2:
        return None
    for shift, formula in CONVENTIONS.items():
        retried = [session._replace(open_shift=shift).attempt(case) for case in sample]
        if sum(o.fault is None and o.answer is not UNSUPPORTED for o in retried) > len(sample) / 2:
            cause = (
                f"the port merely uses another gap convention, {formula}. Give it gap_open "
                f"{'-' if shift < 0 else '+'} gap_extend. The rest of this report does so"
            )
            case, answer = _smallest(session, failed[0], CORNERS, set())[:2]
            return shift, Finding(
                "gap-convention", len(failed), cause, case.request, case.expected, answer
            )
    return None


def diagnose(session: Session, outcomes: Sequence[Outcome]) -> list[Finding]:
    """Explain the largest group of failures, set its cases aside, and go on with the rest."""
    findings: dict[str, Finding] = {}
    for _ in range(MOST_FINDINGS):
        if not any(outcome.fault for outcome in outcomes):
            break
        finding, outcomes = _explain(session, outcomes, CORNERS | set(findings))
        first = findings.setdefault(finding.bug, finding._replace(failures=0))
        findings[finding.bug] = first._replace(failures=first.failures + finding.failures)
    return list(findings.values())


def _explain(
    session: Session, outcomes: Sequence[Outcome], avoid: set[str]
) -> tuple[Finding, list[Outcome]]:
    """One finding, and the outcomes that it does not cover."""
    failures = [outcome for outcome in outcomes if outcome.fault]
    symptom = Counter(map(_symptom, failures)).most_common(1)[0][0]
    group = [outcome for outcome in failures if _symptom(outcome) == symptom]
    suspects = rank(group, [outcome for outcome in outcomes if not outcome.fault])

    def plainness(outcome: Outcome) -> tuple[object, ...]:
        flags = set(outcome.case.flags)
        atypical = symptom is None and suspects[0] not in flags
        return atypical, len(flags & CORNERS), complexity(outcome.case.request)

    start = min(group, key=plainness)
    # Many failures in one corner are no chance, so the example must stay in it.
    many = sum(suspects[0] in outcome.case.flags for outcome in group) >= 10
    keep = CORNERS & {suspects[0]} if many and not symptom else set()
    case, answer, fault, previous = _smallest(session, start, avoid, keep)
    assert fault is not None
    if symptom:
        bug, covered = fault.bug or symptom, group
    else:
        # A corner that the plainest failure cannot do without outranks all but an overflow.
        present = [flag for flag in suspects if flag in case.flags]
        corners = [] if present[0].startswith(OVERFLOWS) else [f for f in present if f in CORNERS]
        flag = (corners or present)[0]
        bug, covered = fault.bug or flag, [start, *(o for o in outcomes if flag in o.case.flags)]
    covered_ids = set(map(id, covered))
    count = sum(id(outcome) in covered_ids for outcome in failures)
    before = previous if bug == "stale-state" else None
    finding = Finding(bug, count, fault.cause, case.request, case.expected, answer, before)
    return finding, [outcome for outcome in outcomes if id(outcome) not in covered_ids]


def _symptom(outcome: Outcome) -> str | None:
    return outcome.fault.bug if outcome.fault else None


def rank(failed: Sequence[Outcome], passed: Sequence[Outcome]) -> list[str]:
    """The failures' flags, by how well each separates the failed cases from the passed ones."""
    bad, good = (Counter(f for o in side for f in o.case.flags) for side in (failed, passed))

    def information(flag: str) -> float:
        inside = bad[flag], good[flag]
        outside = len(failed) - bad[flag], len(passed) - good[flag]
        if inside[0] * outside[1] <= outside[0] * inside[1]:
            return 0
        gain = _entropy(len(failed), len(passed)) - _entropy(*inside) - _entropy(*outside)
        # A flag that leaves many failures unexplained must do far better than chance.
        return gain if gain > 10 or inside[0] >= 3 * outside[0] else 0

    return sorted([flag for flag in WRONG_VALUES if bad[flag]], key=information, reverse=True)


def _entropy(*counts: int) -> float:
    return -math.fsum(count * math.log(count / sum(counts)) for count in counts if count)


def _smallest(session: Session, failure: Outcome, avoid: set[str], keep: set[str]) -> Outcome:
    """Shrink, avoiding some flags and keeping others. The result fails in a fresh port too."""
    if _symptom(failure) == "hang":
        return failure
    if failure.fault and not _fails_afresh(session, failure.case):
        cause = (
            f"{failure.fault.cause}\nbut the same request is answered rightly when it comes first"
        )
        return failure._replace(fault=Fault(cause, "stale-state"))
    if failure.case.request["op"] not in ALIGNING_OPS:
        return failure
    best, budget = failure, SHRINKING_BUDGET

    def fails(request: Request) -> bool:
        nonlocal best, budget
        cost = REQUEST_COST + cells(request)
        if cost > budget or request.get("targets") == []:
            return False
        budget -= cost
        case = solve(request)
        gained = set(case.flags) - set(best.case.flags)
        if gained & avoid or not keep <= set(case.flags) or session.limits.excuse(case):
            return False
        outcome = session.attempt(case)
        if outcome.answer is None:
            budget -= budget if _symptom(outcome) == "hang" else RESTART_COST
        if outcome.fault is None or _symptom(outcome) != _symptom(failure):
            return False
        best = outcome
        return True

    shrink(failure.case.request, fails)
    return best if best is failure or _fails_afresh(session, best.case) else failure


def _fails_afresh(session: Session, case: Case) -> bool:
    session.port.stop()
    return session.attempt(case).fault is not None
