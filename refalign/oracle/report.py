"""What ``check`` found, as data, as JSON and as text."""

from __future__ import annotations

import json
import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from .bugs import BUG_CLASSES
from .cases import NAMED_MATRICES, Request
from .diagnosis import Finding

VERDICTS = ("passed", "failed", "unsupported", "skipped")


class Report(NamedTuple):
    level: str
    seed: int
    operations: Mapping[str, Counter[str]]
    """For each operation, how many cases had each of the ``VERDICTS``."""
    skipped: Mapping[str, int]
    """How many cases each of the port's limits ruled out."""
    findings: Sequence[Finding]
    stopped: bool
    """The port hung, or broke down so often that the remaining cases were not run."""

    def total(self, verdict: str) -> int:
        return sum(tally[verdict] for tally in self.operations.values())

    @property
    def conforms(self) -> bool:
        return not self.findings and self.total("passed") > 0

    def as_json(self) -> dict[str, Any]:
        return {
            "conforms": self.conforms,
            "level": self.level,
            "seed": self.seed,
            "stopped": self.stopped,
            **{verdict: self.total(verdict) for verdict in VERDICTS},
            "operations": {op: {v: n[v] for v in VERDICTS} for op, n in self.operations.items()},
            "skipped_because": dict(self.skipped),
            "findings": [{**f._asdict(), "meaning": BUG_CLASSES[f.bug]} for f in self.findings],
        }

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        yield f"{'operation':<12}" + "".join(f"{verdict:>13}" for verdict in VERDICTS)
        tried = {op: n for op, n in self.operations.items() if n["passed"] or n["failed"]}
        for op, tally in tried.items():
            yield f"{op:<12}" + "".join(f"{tally[verdict]:>13}" for verdict in VERDICTS)
        if others := [
            f"{op}({n['unsupported']})"
            for op, n in self.operations.items()
            if op not in tried and n["unsupported"]
        ]:
            yield textwrap.fill(f"Unsupported: {', '.join(others)}", 100, subsequent_indent="  ")
        yield from (f"Skipped {count}: {reason}" for reason, count in self.skipped.items())
        for finding in self.findings:
            count = f"{finding.failures} case{'s' * (finding.failures != 1)}"
            yield f"\nLikely bug: {finding.bug} ({count})\n  {BUG_CLASSES[finding.bug]}"
            yield describe_exchange(finding)
        if self.stopped:
            yield "\nThe port broke down, so the remaining cases were not run."
        if self.conforms:
            yield f"\nPASS at level {self.level}: {self.total('passed')} cases, seed {self.seed}."
        elif self.findings:
            yield f"\nFAIL: {', '.join(finding.bug for finding in self.findings)}."
        else:
            yield "\nFAIL: the port answered no case, so nothing is known about it."


def describe_exchange(finding: Finding) -> str:
    answer = "nothing usable" if finding.answer is None else json.dumps(finding.answer, default=str)
    rows = {
        "cause": finding.cause.replace("\n", "\n" + 14 * " "),
        "after": finding.previous and _brief(finding.previous),
        "input": _brief(finding.request),
        "expected": json.dumps(finding.expected),
        "answered": answer[:1000],
    }
    return "\n".join(f"  {name + ':':<10}{text}" for name, text in rows.items() if text)


def _brief(request: Request) -> str:
    """Leave out a well-known table, and the middle of very long values. The JSON has it all."""
    hidden = ("alphabet", "scores") if request.get("matrix") in NAMED_MATRICES else ()
    parts = []
    for key, value in request.items():
        text = json.dumps(value)
        if len(text) > 400:
            text = f"{text[:40]}...{text[-40:]} (length {len(value)}; see --format json)"
        parts += [f'"{key}": {text}'] * (key not in hidden)
    return "{" + ", ".join(parts) + "}"
