"""Which bug classes a case probes, read from its input and from its optimal alignment."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from ..spec.alignment import DELETION, INSERTION, PAIR, Alignment
from ..spec.alphabet import AMINO_ACIDS
from ..spec.dp import STATES, Column, Grid, optimal_score
from .cases import Request, sequences


def _true(conditions: dict[str, object]) -> set[str]:
    return {flag for flag, holds in conditions.items() if holds}


def input_flags(request: Request) -> set[str]:
    gap_open, gap_extend = request["gap_open"], request["gap_extend"]
    lengths = [len(s) for s in sequences(request)]
    lengths += [len(request["pssm"])] if "pssm" in request else []
    flags = _true(
        {
            "pair-scores": "matrix" in request,
            "global-mode": request["mode"] == "global",
            "lane-edges": max(lengths) >= 8,
            "long-input": max(lengths) >= 128,
            "free-ends": request["free_ends"],
            "empty-input": min(lengths) == 0,
            "single-residue": "matrix" in request and min(lengths) == 1,
            "open-equals-extend": gap_open == gap_extend,
            "open-below-extend": gap_open < gap_extend,
            "zero-cost": 0 in (gap_open, gap_extend),
            "penalty-overflow": request["op"] != "gpssm_scan" and max(gap_open, gap_extend) > 127,
            "fractions": gap_open % 1 or gap_extend % 1,
            "tie-count": request["op"] == "count",
            "position-scores": request["op"] == "pssm_score",
            "batch-dependence": len(request.get("targets", ())) > 1,
        }
    )
    if "a_states" in request:
        states = set(request["a_states"]).union(*request["target_states"])
        flags |= _true({"structure-term": True, "unknown-state": "?" in "".join(states)})
    if request.get("matrix", "BLOSUM62") != "BLOSUM62":
        rows = [tuple(row) for row in request["scores"]]
        flags |= _true(
            {
                "other-matrix": True,
                "asymmetric-matrix": rows != list(zip(*rows)),
                "ambiguity-letters": set("".join(sequences(request))) - set(AMINO_ACIDS),
                "penalty-overflow": max(max(map(abs, row)) for row in rows) > 127,
            }
        )
    return flags


def range_flags(lowest: float, highest: float) -> set[str]:
    return _true(
        {
            "saturation-8": highest >= 120,
            "saturation-16": highest >= 32_000,
            "saturation-32": highest >= 2**24,
            "bottom-overflow-8": lowest <= -120,
            "bottom-overflow-16": lowest <= -32_000,
            "bottom-overflow-32": lowest <= -(2**24),
        }
    )


def path_flags(path: Alignment, grid: Grid, columns: Sequence[Column]) -> set[str]:
    steps, local = path.steps, grid.rules.mode == "local"
    runs = [(step, len(list(run))) for step, run in itertools.groupby(steps) if step != PAIR]
    longest = max([length for _, length in runs], default=0)
    segment = (grid.m + 15) // 16  # the residues in one of 16 lanes
    hidden = _has_hidden_gap(path, columns) and grid.rules.gap_open != grid.rules.gap_extend
    return _true(
        {
            "local-ends": local and (path.a_end - path.a_start, len(steps)) != (grid.m, grid.n),
            "gap-cost": runs,
            "gap-convention": runs and grid.rules.gap_extend,
            "gap-extension": longest > 1,
            "long-gap": longest >= 16,
            "lazy-f-lanes": any(step == INSERTION and length > segment for step, length in runs),
            "first-row-and-column": not local and _start_matters(path, grid),
            "too-few-states": hidden,
            "adjoining-gaps": "ID" in steps or "DI" in steps,
            "empty-overlap": grid.rules.free_ends and grid.m and grid.n and PAIR not in steps,
            "traceback-gap-state": hidden,
            "traceback-ends-early": steps[:2] in ("MI", "MD"),
            "cigar": runs and PAIR in steps,
            "coordinates": path.a_start or path.b_start,
        }
    )


def _start_matters(path: Alignment, grid: Grid) -> bool:
    """Does the path begin with a gap, or would it if that were free? Small grids are enough."""
    if path.steps[:1] in (INSERTION, DELETION):
        return True
    freed = grid.rules._replace(free_ends=grid.rules.free_ends | {"a-start", "b-start"})
    return grid.m * grid.n < 2000 and optimal_score(grid.profile, grid.b, freed) > path.score


def _has_hidden_gap(path: Alignment, columns: Sequence[Column]) -> bool:
    """Does a gap run on through a cell in which it is not the one best state?"""
    i, j = path.a_start, path.b_start
    for step, following in zip(path.steps, path.steps[1:]):
        i, j = i + (step != DELETION), j + (step != INSERTION)
        if step == following != PAIR:
            scores = [state[i] for state in columns[j]]
            if scores.pop(STATES.index(step)) <= max(scores):
                return True
    return False


def tie_flags(paths: Sequence[Alignment]) -> set[str]:
    ends = {(path.a_start, path.b_start, path.a_end, path.b_end) for path in paths}
    return _true({"tied-ends": len(ends) > 1, "tie-rule": len(ends) < len(paths)})
