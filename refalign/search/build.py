"""``build_library``: what the ``build`` command does."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Sequence
from typing import Any

from ..spec.errors import InputError
from ..spec.protein import Protein
from ..spec.structure import Structure
from .api import Proteins, as_proteins
from .engines import engine_for, settle
from .journal import open_journal
from .library import Library, is_library, open_library, read_sources, write_library
from .options import Options
from .workers import Jobs, Notify, Progress, ignore


def build_library(
    templates: Proteins,
    path: str | os.PathLike[str],
    *,
    background: Proteins = (),
    jobs: Jobs = 1,
    notify: Notify = ignore,
    progress: Progress = ignore,
    **options: Any,
) -> Library:
    """Make a library, or add to the one at ``path``, with the same result as making it anew.

    The options are ``method``, ``iterations``, ``seed``, ``matrix``, ``gap_open`` and
    ``gap_extend``, as in ``Options``. Called again after an interruption, it resumes.
    """
    path = os.fspath(path)
    is_taken = os.path.isdir(path) or (os.path.exists(path) and os.path.getsize(path))
    if is_taken and not is_library(path):
        raise InputError("this exists and is not a library, so it is left as it is", path)
    if not os.path.isdir(os.path.dirname(path) or os.curdir):
        raise InputError("there is no such folder", os.path.dirname(path))
    given = [_to_json(protein) for protein in as_proteins(templates, notify)]
    extra = {_to_json(Protein("", one.sequence)) for one in as_proteins(background, notify)}
    if not given:
        raise InputError("there are no templates to build from")
    if len(set(given)) < len(given):
        notify(f"{len(given) - len(set(given)):,} templates repeat another exactly: stored once")
    with open_journal(path, jobs, progress) as journal:
        old = open_library(path) if is_library(path) else None
        settings = _settle(options, old)
        old_sources = read_sources(old) if old else []
        earlier = {text: one for (_, text), one in zip(old_sources, old.templates if old else ())}
        old_extra = {text for role, text in old_sources if role == "background"}
        if old:
            added = len(set(given) - set(earlier))
            notify(f"{path} has {len(earlier):,} templates: adding {added:,}")
            if not added and extra <= old_extra:
                return old
        sources, extra_sources = sorted({*given, *earlier}), sorted(extra | old_extra)
        engine = engine_for(settings)
        proteins = [_from_json(text) for text in sources]
        engine.check_inputs(settings, [], proteins, notify)
        _note_shared_ids(proteins, notify)
        stored = {
            "method": settings.method,
            "parameters": engine.parameters(settings),
            "iterations": settings.iterations,
            "seed": settings.seed,
            "background": len(extra_sources),
        }
        digest = hashlib.sha256(json.dumps(stored).encode())
        for text in sources + extra_sources:
            digest.update(text)
        journal.inputs = digest.digest()
        entries = engine.make_templates(
            settings,
            proteins,
            [_from_json(text) for text in extra_sources],
            {index: earlier[text] for index, text in enumerate(sources) if text in earlier},
            journal,
        )
        library = Library(path, stored, entries)
        roles = ["template"] * len(sources) + ["background"] * len(extra_sources)
        write_library(library, zip(roles, sources + extra_sources))
    return library


def _settle(options: dict[str, Any], old: Library | None) -> Options:
    """Templates that join a library are made as its others were."""
    given = {name: value for name, value in options.items() if value is not None}
    for name in "iterations", "seed":
        if old and given.setdefault(name, old.settings[name]) != old.settings[name]:
            cause = f"the library was built with other {name}"
            raise InputError(f"{cause}; leave that out, or build another library", old.path)
    return settle(Options(**given), old)


def _note_shared_ids(proteins: Sequence[Protein], notify: Notify) -> None:
    """The proteins are sorted by ID."""
    for one, following in zip(proteins, proteins[1:]):
        if one.id == following.id:
            notify(f"different templates share an ID, such as {one.id}: all are kept")
            return


def _to_json(protein: Protein) -> bytes:
    """The library keeps its inputs, so that it can be extended without them."""
    if protein.alignment:
        from ..fast.pssm import thin

        protein = protein._replace(alignment=list(thin(protein.alignment)))
    return json.dumps(protein, default=list).encode()


def _from_json(text: bytes) -> Protein:
    name, sequence, description, observed, predicted, pssm, alignment = json.loads(text)
    observed, predicted = (track and Structure(*track) for track in (observed, predicted))
    return Protein(name, sequence, description, observed, predicted, pssm, alignment)
