"""Writing the golden files from ``spec``. This needs mpmath."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from ..spec.enumeration import all_alignments
from . import numeric_cases, probes
from .bugs import BUG_CLASSES
from .cases import Case, Request, cells
from .flags import tie_flags
from .golden import NAMES, VERSION, shipped, write_files
from .judge import FRACTIONS, TOLERANCES
from .reference import ALIGNING_OPS, alignment_answer, grids, solve

ENUMERATED_CELLS = 20


def _solved(requests: Callable[[], Iterable[Request]]) -> Callable[[], Iterator[Case]]:
    return lambda: map(solve, requests())


FILES = {
    "alignments": ("Scores and paths in every mode.", _solved(probes.alignments)),
    "batches": ("One query against many targets.", _solved(probes.batches)),
    "ties": ("How many alignments are optimal.", _solved(probes.ties)),
    "profiles": ("PSSM and GPSSM scores.", _solved(probes.profiles)),
    "pssms": ("PSSMs from multiple alignments.", numeric_cases.pssms),
    "states": ("1D states from DSSP's letters and areas.", numeric_cases.states),
    "shuffles": ("Random numbers, shuffles and SD scores.", numeric_cases.shuffles),
    "statistics": ("EVD fits, P-values and their combination.", numeric_cases.statistics),
    "long": ("Long sequences, long gaps and 16-bit saturation.", _solved(probes.long_inputs)),
}


def write_golden(folder: str | os.PathLike[str]) -> list[Path]:
    """Compute every file, and put it into a folder beside the schema."""
    contents = {name: render(name) for name in NAMES}
    return write_files(folder, {**contents, "schema": shipped("schema")})


def stale_files() -> list[str]:
    """The names of the shipped files that ``spec`` would now write otherwise."""
    return [name for name in NAMES if shipped(name) != render(name)]


def render(name: str, cases: Iterable[Case] | None = None) -> bytes:
    """One file, of its own cases unless given others. A case a line keeps differences legible."""
    description, make = FILES[name]
    matrices: dict[str, Any] = {}
    records = [_record(case, matrices) for case in (make() if cases is None else cases)]
    flags = {flag for record in records for flag in record["flags"]}
    ops = {record["request"]["op"] for record in records}
    tolerances = {op: tolerance for op, tolerance in TOLERANCES.items() if op in ops}
    tolerances.update({"fractions": FRACTIONS} if "fractions" in flags else {})
    tables: dict[str, dict[str, Any]] = {
        "bug_classes": {bug: text for bug, text in BUG_CLASSES.items() if bug in flags},
        "tolerances": {key: tolerance._asdict() for key, tolerance in tolerances.items()},
        "matrices": matrices,
    }
    head = {"schema": "schema.json", "version": VERSION, "description": description}
    parts = [f'"{key}": {json.dumps(value)}' for key, value in head.items()]
    for key, table in tables.items():
        parts.append(f'"{key}": {{{_lines(f"{_dump(k)}:{_dump(v)}" for k, v in table.items())}}}')
    numbered = (_dump({"id": number, **record}) for number, record in enumerate(records, 1))
    parts += [f'"count": {len(records)}', f'"cases": [{_lines(numbered)}]']
    return ("{\n" + ",\n".join(parts) + "\n}\n").encode("ascii")


def _dump(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), allow_nan=False)


def _lines(items: Iterable[str]) -> str:
    return ",".join(f"\n {item}" for item in items) + "\n"


def _record(case: Case, matrices: dict[str, Any]) -> dict[str, Any]:
    request = dict(case.request)
    if "matrix" in request:
        table = {key: request.pop(key) for key in ("alphabet", "scores")}
        if matrices.setdefault(request["matrix"], table) != table:
            raise AssertionError(f"two matrices are called {request['matrix']}")
    record: dict[str, Any] = {"request": request, "expected": case.expected, "flags": case.flags}
    if request["op"] in ALIGNING_OPS:
        record["range"] = case.score_range
    if request["op"] in ("align", "count") and cells(request) <= ENUMERATED_CELLS:
        record.update(flags=sorted({*case.flags, *_confirm(case)}), enumerated=True)
    return record


def _confirm(case: Case) -> set[str]:
    """Write out every path, hold the answer against the best, and say how these tie."""
    scheme, (grid,) = grids(case.request)
    paths = list(all_alignments(grid.profile, grid.b, grid.rules))
    score = max(path.score for path in paths)
    filled = {"score": scheme.unscaled(score), "a": case.request["a"], "b": case.request["b"]}
    best = [path._replace(**filled) for path in paths if path.score == score]
    count = len({(p.a_start, p.b_start, p.steps) if p.steps else None for p in best})
    if case.expected not in [
        {"count": count, "score": best[0].score},
        *map(alignment_answer, best),
    ]:
        raise AssertionError(f"enumeration contradicts {case}")
    return tie_flags(best) if case.request["op"] == "align" else set()
