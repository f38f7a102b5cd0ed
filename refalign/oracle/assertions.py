"""Checks for a test suite. They raise ``AssertionError`` with the diagnosis."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from typing import Any

from .cases import Request
from .conformance import check
from .diagnosis import Finding
from .judge import checked_level, judge
from .ports import as_answer
from .reference import solve
from .report import describe_exchange


def assert_conforms(
    port: Callable[[Request], Any] | Sequence[str | os.PathLike[str]], **options: Any
) -> None:
    """Run the whole of ``check``, with its options."""
    __tracebackhide__ = True
    report = check(port, **options)
    if not report.conforms:
        raise AssertionError(f"the port does not conform\n{report}")


def assert_answer(request: Request, answer: Any, level: str = "optimal") -> None:
    """Judge one answer: a score, a list of scores, an ``Alignment`` or the protocol's mapping."""
    __tracebackhide__ = True
    case, given = solve(request), as_answer(answer)
    if fault := judge(case, given, checked_level(level)):
        finding = Finding(fault.bug or "", 1, fault.cause, request, case.expected, given)
        raise AssertionError(f"wrong answer\n{describe_exchange(finding)}")
