"""The engine of the papers' named methods; see ``engines.Engine``."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from ..spec.errors import InputError
from ..spec.protein import Protein
from .calibration import ENOUGH_SCORES
from .entry import Entry, sample
from .hits import make_result
from .iterate import enrich, make_pool, rounds
from .library import Library
from .methods import OBSERVED, PREDICTED, Method, named_method
from .options import Options
from .results import Result
from .scanner import Scanner
from .workers import Jobs, Notify, Progress, Workers, map_proteins

if TYPE_CHECKING:
    from .journal import Journal

LIBRARY_POOL = 2000  # templates that others may draw on in a build, which bounds each one's cost


def parameters(options: Options) -> dict[str, Any]:
    return named_method(options).parameters()


def pair_method(options: Options) -> Method:
    return named_method(options)


def check_inputs(
    options: Options, queries: Sequence[Protein], targets: Sequence[Protein], notify: Notify
) -> None:
    method = named_method(options)
    sides = ("query", queries, method.query_states), ("target", targets, method.target_states)
    for side, proteins, states in sides:
        lacking = [one.id for one in proteins if states == OBSERVED and not one.observed]
        if lacking and len(lacking) == len(proteins):
            raise InputError(
                f"{method.name} needs observed 1D structure, and no {side} has any: give an"
                " annotated table, DSSP files or coordinates, or choose another method"
            )
        if lacking:
            notify(
                f"no observed 1D structure for {side} {lacking[0]} ({len(lacking):,} in all):"
                " scored as unknown"
            )


class Searcher:
    def __init__(self, options: Options, scanner: Scanner, background: Sequence[Protein]) -> None:
        self.options, self.scanner = options, scanner
        self.searches = _enriching_searches(options, background)
        if self.searches:
            targets = [Protein(target.id, target.sequence) for target in scanner.targets]
            self.pool = make_pool([*targets, *background], options.seed)

    def search(self, queries: Sequence[Protein], workers: Workers | None = None) -> list[Result]:
        if self.searches:
            queries = enrich(queries, self.pool, self.searches, workers)
        entries = [self.scanner.method.query(query) for query in queries]
        rankings = self.scanner.rank(entries, workers)
        return [make_result(self.scanner, *pair, self.options) for pair in zip(entries, rankings)]


def _enriching_searches(options: Options, background: Sequence[Protein]) -> int:
    searches = rounds(options, background) - 1
    if searches and options.method == "sw":
        raise InputError("sw has no profile to enrich: use pssm-sw with iterations or a background")
    return searches


def make_searcher(
    options: Options,
    targets: Sequence[Protein] | Library,
    background: Sequence[Protein],
    jobs: Jobs,
    progress: Progress,
) -> Searcher:
    method = named_method(options)
    both_ways = False
    if isinstance(targets, Library):
        entries = targets.templates
        both_ways = options.combine != "forward" and method.name != "topits"
    elif method.target_states == PREDICTED:
        entries = list(map_proteins(method.target, targets, jobs, progress, "predicting"))
    else:
        entries = [method.target(protein) for protein in targets]
    return Searcher(options, Scanner(method, entries, options.seed, both_ways), background)


def make_templates(
    options: Options,
    proteins: Sequence[Protein],
    background: Sequence[Protein],
    earlier: Mapping[int, Entry],
    journal: Journal,
) -> list[Entry]:
    """Make each template's profile, then fit its scores against a sample of the library."""
    method, searches = named_method(options), _enriching_searches(options, background)
    lengths = [len(protein.sequence) for protein in proteins]
    pool = None
    if searches:
        earlier = {}  # a new template may enrich an old one
        bare = [Entry("", "", protein.sequence) for protein in proteins]
        drawn_on = [proteins[index] for index in sample(bare, LIBRARY_POOL)]
        pool = make_pool([*drawn_on, *background], options.seed)
    shared = method, proteins, pool, searches
    templates = journal.stage("making profiles", _prepare_templates, shared, lengths, earlier)
    chosen = sample(templates, ENOUGH_SCORES)
    scanner = Scanner(method, [templates[index] for index in chosen], options.seed)
    # Earlier calibrations stand unless a new template has entered the sample.
    standing = earlier if all(index in earlier for index in chosen) else {}
    return journal.stage("calibrating", _calibrate, (scanner, templates), lengths, standing)


def _prepare_templates(
    shared: tuple[Method, Sequence[Protein], Scanner | None, int], indices: list[int]
) -> list[Entry]:
    method, proteins, pool, searches = shared
    some = [proteins[index] for index in indices]
    return [method.template(one) for one in (enrich(some, pool, searches) if pool else some)]


def _calibrate(shared: tuple[Scanner, Sequence[Entry]], indices: list[int]) -> list[Entry]:
    scanner, templates = shared
    some = [templates[index] for index in indices]
    rankings = scanner.rank(some)
    return [one._replace(calibration=tuple(ranking.evd)) for one, ranking in zip(some, rankings)]
