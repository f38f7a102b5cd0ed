"""Putting cases to a port, one at a time."""

from __future__ import annotations

from typing import NamedTuple

from .cases import Answer, Case, Request
from .judge import Fault, judge
from .limits import Limits
from .ports import UNSUPPORTED, Port, PortError


class Outcome(NamedTuple):
    case: Case
    answer: Answer | None
    """None if the port crashed, hung or printed rubbish."""
    fault: Fault | None
    previous: Request | None = None


class Session(NamedTuple):
    port: Port
    limits: Limits
    open_shift: int = 0
    """For a port with another gap convention: add so many extensions to each opening cost."""

    def attempt(self, case: Case) -> Outcome:
        request = case.request
        if self.open_shift and "gap_open" in request:
            gap_open = request["gap_open"] + self.open_shift * request["gap_extend"]
            if gap_open < 0:
                return Outcome(case, UNSUPPORTED, None)
            request = {**request, "gap_open": gap_open}
        try:
            answer = self.port.ask(request)
        except PortError as error:
            return Outcome(case, None, error.fault)
        if answer.get("unsupported") is True:
            return Outcome(case, UNSUPPORTED, None)
        return Outcome(case, answer, judge(case, answer, self.limits.level))
