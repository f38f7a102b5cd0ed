"""The two engines behind ``search`` and ``build``: the papers' named methods, and ``auto``."""

from __future__ import annotations

import importlib
import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol

from ..spec.errors import InputError
from ..spec.protein import Protein
from .entry import Entry
from .library import Library
from .methods import Method
from .options import COMBINATIONS, METHODS, Options
from .results import Result
from .workers import Jobs, Notify, Progress, Workers

if TYPE_CHECKING:
    from .journal import Journal


class Searcher(Protocol):
    """Targets that are ready for any query. It is sent once to each worker."""

    def search(self, queries: Sequence[Protein], workers: Workers | None = None) -> list[Result]:
        """``workers``, which hold this searcher, are given when there are few queries to share."""


class Engine(Protocol):
    """A module with these functions."""

    def parameters(self, options: Options) -> dict[str, Any]:
        """All that a library's calibration depends on, as JSON values."""

    def pair_method(self, options: Options) -> Method:
        """How ``align`` scores one pair."""

    def check_inputs(
        self,
        options: Options,
        queries: Sequence[Protein],
        targets: Sequence[Protein],
        notify: Notify,
    ) -> None:
        """Refuse proteins that lack what the method needs. Either list may be empty."""

    def make_searcher(
        self,
        options: Options,
        targets: Sequence[Protein] | Library,
        background: Sequence[Protein],
        jobs: Jobs,
        progress: Progress,
    ) -> Searcher: ...

    def make_templates(
        self,
        options: Options,
        proteins: Sequence[Protein],
        background: Sequence[Protein],
        earlier: Mapping[int, Entry],
        journal: Journal,
    ) -> list[Entry]:
        """A calibrated entry for each protein. ``earlier`` has those that are in the library."""


def engine_for(options: Options) -> Engine:
    engine: Any = importlib.import_module(
        ".auto" if options.method == "auto" else ".named", __package__
    )
    return engine  # type: ignore[no-any-return]


def settle(options: Options, library: Library | None) -> Options:
    """Check the options and name the method. A library supplies what the user left open."""
    stored = library.settings if library else {}
    method = options.method or stored.get("method") or ("sw" if options.scoring() else "auto")
    if method not in METHODS:
        raise InputError(f"no method is called {method!r}; choose from {', '.join(METHODS)}")
    if options.combine not in COMBINATIONS:
        raise InputError(f"combine is one of {', '.join(COMBINATIONS)}, not {options.combine!r}")
    if any(number is not None and number < 1 for number in (options.max_hits, options.iterations)):
        raise InputError("the numbers of hits and of iterations must be at least 1")
    if not options.evalue >= 0:
        raise InputError("the E-value cannot be negative")
    if options.scoring() and method != "sw":
        raise InputError(f"the matrix and gap costs of {method} are fixed; those of sw can be set")
    options = options._replace(method=method)
    if library is None:
        return options
    if method != stored["method"]:
        cause = f"the library is calibrated for {stored['method']}, not {method}"
        raise InputError(f"{cause}; leave out the method, or build another library", library.path)
    given_scoring = options.scoring()
    if method == "sw":
        options = _with_scoring(options, stored["parameters"])
    if _canonical(engine_for(options).parameters(options)) != _canonical(stored["parameters"]):
        cause = f"the library is calibrated for other parameters of {method} than these"
        remedy = "leave them out, or build another" if given_scoring else "build it again"
        raise InputError(f"{cause}; {remedy}", library.path)
    return options


def _with_scoring(options: Options, parameters: Mapping[str, Any]) -> Options:
    from ..spec.matrices import make_matrix

    stored = {**parameters, "matrix": make_matrix(*parameters["matrix"])}
    return options._replace(**{**stored, **options.scoring()})


def _canonical(value: object) -> object:
    return json.loads(json.dumps(value))
