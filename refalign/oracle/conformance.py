"""``check``: the golden cases, then generated ones, then a diagnosis."""

from __future__ import annotations

import itertools
import os
import shlex
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from ..search.workers import Progress, ignore
from .cases import Case, Request
from .diagnosis import Finding, diagnose, recognise_convention
from .generated import random_requests
from .golden import golden_cases
from .judge import LEVELS, checked_level
from .limits import read_limits
from .ports import UNSUPPORTED, Function, Port, PortError, Program
from .reference import solve
from .report import Report
from .session import Outcome, Session

GENERATED_CASES, TIMEOUT = 3000, 15.0
MOST_BREAKDOWNS = 10


def check(
    port: Callable[[Request], Any] | Sequence[str | os.PathLike[str]],
    *,
    level: str | None = None,
    cases: int = GENERATED_CASES,
    seed: int = 0,
    timeout: float = TIMEOUT,
    progress: Progress = ignore,
) -> Report:
    """Test a command that talks JSON Lines, or a function from a request to its answer.

    ``level`` overrides the port's own promise. ``cases`` are generated after the golden ones.
    A program has ``timeout`` seconds for each answer, and more for large inputs.
    """
    level = level and checked_level(level)
    if callable(port):
        return _check(Function(port), level, cases, seed, progress)
    program = Program(shlex.split(port) if isinstance(port, str) else port, timeout)
    try:
        return _check(program, level, cases, seed, progress)
    finally:
        program.finish()


def _check(port: Port, level: str | None, cases: int, seed: int, progress: Progress) -> Report:
    request = {"op": "describe"}
    try:
        limits = read_limits(port.ask(request))
    except PortError as error:
        finding = Finding(error.fault.bug or "protocol", 1, str(error), request, UNSUPPORTED, None)
        return Report(level or "score", seed, {"describe": Counter(failed=1)}, {}, [finding], True)
    session = Session(port, limits._replace(level=level or limits.level))
    golden = [variant for case in golden_cases() for variant in case.variants()]
    run, findings = _Run(session, progress), []
    run.put("golden cases", golden, len(golden))
    if not run.stopped and (convention := recognise_convention(session, run.outcomes)):
        run = _Run(session._replace(open_shift=convention[0]), progress)
        run.put("golden cases, in the port's convention", golden, len(golden))
        findings.append(convention[1])
    run.put("generated cases", itertools.islice(run.generated(seed), cases), cases)
    findings += diagnose(run.session, run.outcomes)
    aligned = any(outcome.case.request["op"] == "align" for outcome in run.outcomes)
    shown = run.session.limits.level if aligned else "score"
    if level in LEVELS[1:] and not aligned and not run.stopped:
        cause = f"level {level} was asked for, but the port gave no alignment"
        case = next(case for case in golden if case.request["op"] == "align")
        findings.append(Finding("protocol", 1, cause, case.request, case.expected, UNSUPPORTED))
    return Report(shown, seed, run.tally, run.skipped, findings, run.stopped)


class _Run:
    def __init__(self, session: Session, progress: Progress) -> None:
        self.session, self.progress = session, progress
        self.outcomes: list[Outcome] = []
        self.tally: dict[str, Counter[str]] = {}
        self.skipped: Counter[str] = Counter()
        self.breakdowns, self.stopped = 0, False

    def put(self, stage: str, cases: Iterable[Case], total: int) -> None:
        previous = None
        for done, case in enumerate(() if self.stopped else cases):
            self.progress(stage, done, total)
            tally = self.tally.setdefault(case.request["op"], Counter())
            if excuse := self.session.limits.excuse(case):
                self.skipped[excuse] += 1
                tally["skipped"] += 1
                continue
            outcome = self.session.attempt(case)
            if outcome.answer is UNSUPPORTED:
                tally["unsupported"] += 1
                continue
            tally["failed" if outcome.fault else "passed"] += 1
            self.outcomes.append(outcome._replace(previous=previous))
            previous = case.request
            if outcome.answer is None and outcome.fault:
                self.breakdowns += 1
                self.stopped = self.breakdowns >= MOST_BREAKDOWNS or outcome.fault.bug == "hang"
                if self.stopped:
                    return

    def generated(self, seed: int) -> Iterator[Case]:
        """Random cases, of the kinds that the port has answered so far."""
        answered = {_kind(outcome.case.request) for outcome in self.outcomes}
        requests, misses = random_requests(seed), 0
        while misses < 2000:
            request = next(requests)
            misses += 1
            if _kind(request) in answered:
                misses = 0
                yield solve(request)


def _kind(request: Request) -> tuple[object, ...]:
    return request["op"], request.get("mode"), request.get("matrix") == "BLOSUM62"
