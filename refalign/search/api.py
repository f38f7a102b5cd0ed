"""``search_proteins``: what the ``search`` command does."""

from __future__ import annotations

import os
from collections.abc import Generator, Iterable, Sequence
from typing import Any, Union

from ..spec.errors import InputError
from ..spec.protein import Protein, checked_protein
from .engines import Searcher, engine_for, settle
from .library import Library, is_library, open_library
from .options import Options
from .results import Result
from .workers import Jobs, Notify, Progress, Workers, batches, ignore

Proteins = Union[str, "os.PathLike[str]", Protein, Iterable[Protein]]
"""A path, or proteins that have been read."""

# Queries go in batches: the more, the fuller the kernel's lanes; the fewer, the less memory.
BATCH_RESIDUES = 12_000
BATCH_CELLS = 2e10
BATCH_PAIRS = 1_000_000


def search_proteins(
    queries: Proteins,
    targets: Proteins | Library,
    *,
    background: Proteins = (),
    jobs: Jobs = 1,
    notify: Notify = ignore,
    progress: Progress = ignore,
    **options: Any,
) -> Generator[Result, None, None]:
    """Yield each query's result, in order. The ``options`` are the fields of ``Options``.

    Targets that are a library are scored in both directions. ``background`` adds sequences that
    enrich the queries but are not reported. Results never depend on ``jobs``.
    """
    if isinstance(targets, (str, os.PathLike)) and is_library(targets):
        targets = open_library(targets)
    settings = settle(Options(**options), targets if isinstance(targets, Library) else None)
    engine, query_list = engine_for(settings), as_proteins(queries, notify)
    ready: Library | list[Protein]
    if isinstance(targets, Library):
        ready, lengths = targets, [len(template.sequence) for template in targets.templates]
    else:
        ready = as_proteins(targets, notify)
        lengths = [len(target.sequence) for target in ready]
        if settings.combine in ("fisher", "best"):
            raise InputError("only a library has two directions to combine: build one first")
    if not lengths:
        raise InputError("there are no targets to search")
    engine.check_inputs(settings, query_list, [] if isinstance(ready, Library) else ready, notify)
    searcher = engine.make_searcher(
        settings, ready, as_proteins(background, notify), jobs, progress
    )
    return _results(searcher, query_list, len(lengths), sum(lengths), jobs, progress)


def as_proteins(given: Proteins, notify: Notify) -> list[Protein]:
    if isinstance(given, (str, os.PathLike)):
        from ..formats import read_proteins

        return read_proteins(os.fspath(given), notify=notify)
    return [checked_protein(one) for one in ([given] if isinstance(given, Protein) else given)]


def _results(
    searcher: Searcher,
    queries: Sequence[Protein],
    target_count: int,
    target_residues: int,
    jobs: Jobs,
    progress: Progress,
) -> Generator[Result, None, None]:
    lengths = [len(query.sequence) for query in queries]
    total, done = sum(lengths), 0
    shortest = min(lengths, default=1)
    largest = min(
        BATCH_RESIDUES, BATCH_CELLS / target_residues, shortest * BATCH_PAIRS / target_count
    )
    with Workers(searcher, jobs) as workers:
        # Whole queries are the better tasks, unless the longest would keep the rest waiting.
        by_query = 4 * workers.count * max(lengths, default=0) <= total
        runs = batches(lengths, workers.count if by_query else 1, largest)
        tasks = (queries[run.start : run.stop] for run in runs)
        finished = (
            workers.map(_search, tasks)
            if by_query
            else (searcher.search(task, workers) for task in tasks)
        )
        progress("searching", done, total)
        for results in finished:
            done += sum(len(result.query.sequence) for result in results)
            progress("searching", done, total)
            yield from results


def _search(searcher: Searcher, queries: Sequence[Protein]) -> list[Result]:
    return searcher.search(queries)
