"""The engine of ``auto``, the default method; see ``engines.Engine`` and docs/auto.md."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from ...spec.errors import InputError
from ...spec.protein import Protein
from ..entry import Entry
from ..library import Library
from ..options import Options
from ..workers import Jobs, Notify, Progress
from .enrich import enrich, has_grown
from .method import LetterMethod
from .pools import PlainPool, Pool
from .searcher import Searcher

if TYPE_CHECKING:
    from ..journal import Journal

BUILD_ROUNDS = 4
LIBRARY_ROUNDS = 2  # its templates have done the iterating
PLAIN_ROUNDS = 3


def parameters(options: Options) -> dict[str, Any]:
    return LetterMethod().parameters()


def pair_method(options: Options) -> LetterMethod:
    return LetterMethod()


def check_inputs(
    options: Options, queries: Sequence[Protein], targets: Sequence[Protein], notify: Notify
) -> None:
    """Any protein will do."""
    if options.combine != Options().combine:
        cause = "auto scores a pair alike in both directions, so there is nothing to combine"
        raise InputError(f"{cause}; build a library with a named method, such as p2p")


def make_searcher(
    options: Options,
    targets: Sequence[Protein] | Library,
    background: Sequence[Protein],
    jobs: Jobs,
    progress: Progress,
) -> Searcher:
    pool = Pool(targets.templates) if isinstance(targets, Library) else PlainPool(targets)
    extra = PlainPool(background) if background else None
    rounds = LIBRARY_ROUNDS if isinstance(targets, Library) and not extra else PLAIN_ROUNDS
    return Searcher(options, options.iterations or rounds, pool, extra)


def make_templates(
    options: Options,
    proteins: Sequence[Protein],
    background: Sequence[Protein],
    earlier: Mapping[int, Entry],
    journal: Journal,
) -> list[Entry]:
    """Each round enriches every template from the others as the round before left them."""
    lengths = [len(protein.sequence) for protein in proteins]
    rounds = options.iterations or BUILD_ROUNDS
    # A new template may enrich an old one.
    standing = earlier if rounds == 1 else {}
    templates = journal.stage("predicting", _predict, proteins, lengths, standing)
    extra = [PlainPool(background)] if background else []
    for number in range(1, rounds):
        shared = proteins, [Pool(templates), *extra]
        name = f"enriching, round {number} of {rounds - 1}"
        before, templates = templates, journal.stage(name, _enrich, shared, lengths)
        if not any(map(has_grown, before, templates)):
            break
    return templates


def _predict(proteins: Sequence[Protein], indices: list[int]) -> list[Entry]:
    return [LetterMethod().query(proteins[index]) for index in indices]


def _enrich(shared: tuple[Sequence[Protein], list[Pool]], indices: list[int]) -> list[Entry]:
    proteins, pools = shared
    return enrich([proteins[t] for t in indices], [pools[0].entry(t) for t in indices], pools)
