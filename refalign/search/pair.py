"""``align_proteins``: one pair, scored by any method with all that is known of the two."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from ..fast.traceback import best_alignment
from ..spec.alignment import Alignment
from ..spec.protein import Protein, checked_protein
from .entry import Entry
from .methods import Method, named_method
from .options import Options
from .pairwise import make_scheme
from .workers import ignore


class AlignedPair(NamedTuple):
    alignment: Alignment
    a: Entry
    b: Entry
    method: Method


def align_proteins(
    a: Protein,
    b: Protein,
    *,
    method: str | None = None,
    mode: str = "local",
    free_ends: Iterable[str] = (),
    **scoring: Any,
) -> AlignedPair:
    """Align by a named method; by default the one that uses what the two proteins come with.

    ``scoring`` is the ``matrix``, ``gap_open`` and ``gap_extend`` of ``sw``.
    """
    a, b = checked_protein(a), checked_protein(b)
    options = Options(method or ("sw" if scoring else _fitting_method(a, b)), **scoring)
    if options.method == "sw":
        scorer = named_method(options)
    else:
        from .engines import engine_for, settle

        engine = engine_for(settle(options, None))
        engine.check_inputs(options, [a], [b], ignore)
        scorer = engine.pair_method(options)
    ends = make_scheme(mode=mode, free_ends=free_ends).rules.free_ends
    scorer.rules = scorer.rules._replace(mode=mode, free_ends=ends)
    query, target = scorer.query(a), scorer.target(b)
    path = best_alignment(scorer.profile(query), target.letters, scorer.rules)
    score = path.score if scorer.scale == 1 else round(path.score / scorer.scale, 2)
    return AlignedPair(
        path._replace(score=score, a=a.sequence, b=b.sequence), query, target, scorer
    )


def _fitting_method(a: Protein, b: Protein) -> str:
    if b.observed:
        return "o2o" if a.observed else "p2o"
    if a.predicted or b.predicted:
        return "p2p"
    return "pssm-sw" if a.pssm or a.alignment else "sw"
