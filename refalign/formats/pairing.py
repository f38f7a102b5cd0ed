"""Bring together what several files say about the same proteins."""

from __future__ import annotations

import functools
import re
from collections.abc import Sequence

from ..spec.errors import InputError
from ..spec.protein import Protein
from .detect import FORMATS, SEQUENCES, STATES
from .files import Reading
from .fitting import Fit, carry, fit
from .residues import overlay
from .text import Notify, split_name

WORD = 8
MOST_COMPARED = 20_000
"""Among more proteins than this, 1D states find theirs by name or by an equal sequence only."""


def pair(
    files: Sequence[Reading], structures: Sequence[Sequence[Reading]], notify: Notify
) -> list[Protein]:
    """``structures`` has the files of each path that was given for its 1D states."""
    pool = Pool(notify)
    files = _named_apart(files, notify)
    for place, file in sorted(enumerate(files), key=lambda item: _precedence(item[1])):
        holds = FORMATS[file.format].holds
        partners = [i for i in pool.by_name.get(file.stem, ()) if pool.formats[i] != file.format]
        if holds == STATES and (partners or not file.proteins[0].sequence):
            if not pool.attach(file, guess=False):
                raise _misfit(file, pool.proteins[partners[0]] if partners else None)
        else:
            pool.add(file, place, [] if holds == SEQUENCES else partners)
    for group in sorted(structures, key=lambda group: _is_crude(group[0])):
        _attach_all(pool, group)
    order = sorted(range(len(pool.proteins)), key=pool.places.__getitem__)
    return [pool.proteins[index] for index in order]


def _named_apart(files: Sequence[Reading], notify: Notify) -> list[Reading]:
    """ColabFold calls every query 101, and other programs "query". Then the stems name them."""
    places: dict[tuple[str, str], list[int]] = {}
    for place, file in enumerate(files):
        if len(file.proteins) == 1 and file.proteins[0].sequence:
            places.setdefault((file.format, file.proteins[0].id), []).append(place)
    renamed = list(files)
    for (_, name), group in places.items():
        if len({files[place].stem for place in group}) > 1:
            notify(f"{len(group):,} files call their protein {name}; each takes its file's name")
            for place in group:
                file, first = files[place], files[place].proteins[0]
                description = f"{name} {first.description}".rstrip()
                named = first._replace(id="_".join(file.stem.split()), description=description)
                renamed[place] = file._replace(proteins=[named])
    return renamed


def _precedence(file: Reading) -> tuple[int, bool, bool, bool]:
    """A prediction names a protein before a structure does, since it has all the residues."""
    first = file.proteins[0]
    return FORMATS[file.format].holds, _is_crude(file), not first.sequence, bool(first.observed)


def _is_crude(file: Reading) -> bool:
    """ACCpro's two states have another threshold, so any other burial prevails."""
    return split_name(file.name)[1] == ".acc"


def _attach_all(pool: Pool, group: Sequence[Reading]) -> None:
    """A folder may hold the sequences too, and files for proteins that are not asked about."""
    files = [file for file in group if any(p.observed or p.predicted for p in file.proteins)]
    if not files:
        raise InputError(f"this {group[0].format} file holds no 1D states", group[0].name)
    strays = [file for file in sorted(files, key=_precedence) if not pool.attach(file, guess=True)]
    for file in strays:
        named = pool.by_name.get(file.stem) or (
            [0] if len(pool.proteins) == 1 == len(files) else []
        )
        if named or len(strays) == len(files):
            raise _misfit(file, pool.proteins[named[0]] if named else None)
    if strays:
        pool.notify(
            f"ignored {len(strays):,} 1D files for other proteins, such as {strays[0].name}"
        )


def _misfit(file: Reading, protein: Protein | None, record: Protein | None = None) -> InputError:
    record = record or file.proteins[0]
    if protein:
        cause = f"{_sketch(record)} is a different protein from {_sketch(protein)}"
    elif record.sequence:
        cause = f"{_sketch(record)} is a different protein from all that were read"
    else:
        cause = f"{_sketch(record)} has no residues; give the FASTA file of that id too"
    return InputError(cause, file.name)


def _sketch(protein: Protein) -> str:
    track = protein.observed or protein.predicted
    if not protein.sequence and track:
        return f"{protein.id} ({len(track.ss3)} states)"
    return f"{protein.id} ({len(protein.sequence)} residues, {protein.sequence[:10]}...)"


def _plain(sequence: str) -> str:
    """Programs differ in how they write rare residues."""
    return re.sub("[BJOUZ*]", "X", sequence)


class Pool:
    """The proteins so far, each with the format and the place of the file that named it."""

    def __init__(self, notify: Notify) -> None:
        self.notify = notify
        self.proteins: list[Protein] = []
        self.formats: list[str] = []
        self.places: list[int] = []
        self.by_name: dict[str, list[int]] = {}
        """By id, and by the stem of the file."""
        self.by_sequence: dict[str, list[int]] = {}
        self._attached: set[int] = set()

    def add(self, file: Reading, place: int, partners: Sequence[int]) -> None:
        """A record joins a partner with the same sequence, or else is a protein of its own."""
        waiting: dict[str, list[int]] = {}
        for index in reversed(partners):
            waiting.setdefault(_plain(self.proteins[index].sequence), []).append(index)
        alone = []
        for record in file.proteins:
            if waiting and (same := waiting.get(_plain(record.sequence))):
                self._merge(same.pop(), record, file)
                continue
            alone.append(record.id)
            for name in {record.id, file.stem}:
                self.by_name.setdefault(name, []).append(len(self.proteins))
            self.by_sequence.setdefault(record.sequence, []).append(len(self.proteins))
            self.proteins.append(record)
            self.formats.append(file.format)
            self.places.append(place)
        if partners and alone:
            cause = f"{alone[0]} has another sequence than its namesakes, and stays separate"
            self.notify(f"{file.name}: {cause}")

    def _merge(self, index: int, record: Protein, file: Reading) -> None:
        protein = self.proteins[index]
        if (protein.pssm and record.pssm) or (protein.alignment and record.alignment):
            self.notify(f"{file.name}: {protein.id} keeps the profile of an earlier file")
        self.proteins[index] = protein._replace(
            observed=overlay(protein.observed, record.observed),
            predicted=overlay(protein.predicted, record.predicted),
            pssm=protein.pssm or record.pssm,
            alignment=protein.alignment or record.alignment,
        )

    def attach(self, file: Reading, guess: bool) -> bool:
        """Give each protein the states of the record that fits it best. Say if any did."""
        best: dict[int, tuple[tuple[bool, int], Protein, Fit]] = {}
        for record in file.proteins:
            named = self.by_name.get(record.id, [])
            if len(named) > 1:
                named = [index for index in named if self.proteins[index].id == record.id]
            others = self.by_sequence.get(record.sequence) or self._near(record, file, guess, named)
            fits = {i: fit(record, self.proteins[i].sequence) for i in {*named, *others}}
            if named and not any(fits.values()):
                raise _misfit(file, self.proteins[named[0]], record)
            for index, found in fits.items():
                merit = (index in named, len(found))
                if found and (index not in best or merit > best[index][0]):
                    best[index] = merit, record, found
        for index, (_, record, found) in sorted(best.items()):
            self._carry(index, record, found, file)
        used = {id(record) for _, record, _ in best.values()}
        unused = [record.id for record in file.proteins if id(record) not in used]
        if best and unused:
            self.notify(f"{file.name}: {len(unused):,} records not used, such as {unused[0]}")
        return bool(best)

    def _carry(self, index: int, record: Protein, found: Fit, file: Reading) -> None:
        """Of 1D files the first prevails, and any of them over the states inside a profile."""
        protein = self.proteins[index]
        length = len(protein.sequence)
        if record.sequence and record.sequence != protein.sequence:
            covered = f"{len(found)} of the {length} residues of {protein.id}"
            self.notify(f"{file.name}: the sequence differs; its states cover {covered}")
        order = 1 if index in self._attached or FORMATS[self.formats[index]].holds == STATES else -1
        observed = [protein.observed, carry(record.observed, found, length)][::order]
        predicted = [protein.predicted, carry(record.predicted, found, length)][::order]
        self._attached.add(index)
        self.proteins[index] = protein._replace(
            observed=overlay(*observed), predicted=overlay(*predicted)
        )

    def _near(self, record: Protein, file: Reading, guess: bool, named: list[int]) -> list[int]:
        """The proteins that a record may describe, if none has its id or its sequence."""
        same_stem = self.by_name.get(file.stem, [])
        if named:
            return []
        if len(same_stem) == 1:
            return same_stem
        if guess and len(self.proteins) == 1:
            return [0]
        if len(self.proteins) > MOST_COMPARED or not (guess or same_stem):
            return []
        if not guess and len(same_stem) < 100:
            return same_stem if record.sequence else []
        sequence = record.sequence
        words = (sequence[start : start + WORD] for start in range(len(sequence)))
        return [index for word in words for index in self._by_word.get(word, ())]

    @functools.cached_property
    def _by_word(self) -> dict[str, set[int]]:
        index: dict[str, set[int]] = {}
        for number, protein in enumerate(self.proteins):
            for start in range(0, len(protein.sequence), WORD):
                index.setdefault(protein.sequence[start : start + WORD], set()).add(number)
        return index
