"""Cuff and Barton's filters, which judge a record by its metadata and its 1D structure."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..formats import Source, read_table
from ..formats.annotated import NO_VALUE
from ..formats.table import as_id
from ..spec.errors import InputError
from ..spec.protein import Protein
from ..spec.structure import UNKNOWN

# The headers that each fact may stand under.
COLUMNS = {
    "segments": ("segments",),
    "method": ("method", "experimental_method"),
    "resolution": ("resolution", "resolution_(å)", "resolution_(a)", "refinement_resolution_(å)"),
    "sccs": ("sccs", "superfamily"),
}
NOT_KNOWN = {word.lower() for word in NO_VALUE} | {"-", "?", "."}
SUPERFAMILY = re.compile(r"(?<![\w.])[a-z]\.\d+\.\d+")


class Filters(NamedTuple):
    min_length: int = 0
    single_segment: bool = False
    xray: bool = False
    max_resolution: float | None = None
    """In ångströms. A record without a resolution fails."""
    max_unassigned: int | None = None
    """The longest run of residues without a DSSP state that is allowed."""
    one_per_superfamily: bool = False


class Metadata:
    """A table's facts by id. A fact that a filter needs and cannot find is an error."""

    def __init__(self, source: Source | None) -> None:
        self.table = None if source is None else read_table(source, "id")
        self.rows: dict[str, tuple[int, dict[str, str]]] = {}
        for line, row in self.table.rows if self.table else ():
            name = as_id(row["id"])
            if self.rows.setdefault(name, (line, row))[1] != row:
                raise self.error(f"{name} has another row, on line {self.rows[name][0]}", line)

    def error(self, cause: str, line: int | None = None) -> InputError:
        return InputError(cause, self.table and self.table.name, line)

    def has(self, fact: str) -> bool:
        return self.table is not None and not set(self.table.columns).isdisjoint(COLUMNS[fact])

    def column(self, fact: str) -> str:
        if self.table is None or not self.has(fact):
            raise self.error(f"the filters need a metadata table with the column {fact}")
        return next(name for name in COLUMNS[fact] if name in self.table.columns)

    def text(self, protein: Protein, fact: str) -> str:
        """Empty if the table says that it is not known."""
        column = self.column(fact)
        if protein.id not in self.rows:
            raise self.error(f"no row has the id {protein.id}")
        cell = self.rows[protein.id][1][column]
        return "" if cell.lower() in NOT_KNOWN else cell

    def number(self, protein: Protein, fact: str) -> float:
        """Infinite if it is not known. The PDB's lists write 0 or −1 for that."""
        cell = self.text(protein, fact)
        found = re.fullmatch(r"(-?\d+(?:[.,]\d*)?(?:[eE][-+]?\d+)?) ?[AÅ]?", cell or "0")
        if not found:
            cause = f"the {fact} of {protein.id} is {cell!r}, not a number"
            raise self.error(cause, self.rows[protein.id][0])
        number = float(found[1].replace(",", "."))
        return number if number > 0 else math.inf

    def superfamilies(self, protein: Protein) -> list[str]:
        """From the table, or else from a header such as ``>d1dlwa_ a.1.1.1``."""
        if self.has("sccs"):
            cell = self.text(protein, "sccs")
            return SUPERFAMILY.findall(cell) or [cell] * bool(cell)
        found = SUPERFAMILY.findall(f"{protein.id} {protein.description}")
        if not found:
            cause = f"{protein.id} has no SCOP label such as a.1.1.2 in its header or in metadata"
            raise self.error(cause)
        return found


def failure(protein: Protein, filters: Filters, metadata: Metadata) -> tuple[str, str] | None:
    """The first filter that a record fails, and the value that fails it."""
    if len(protein.sequence) < filters.min_length:
        return "length", str(len(protein.sequence))
    if filters.single_segment and metadata.number(protein, "segments") != 1:
        return "segments", metadata.text(protein, "segments")
    if filters.xray:
        method = metadata.text(protein, "method")
        if not re.search(r"x.?ray|^(xrd|diffraction)$", method.lower()):
            return "method", method
    limit = filters.max_resolution
    if limit is not None and metadata.number(protein, "resolution") > limit:
        return "resolution", metadata.text(protein, "resolution")
    if filters.max_unassigned is not None:
        states = protein.observed.ss3 if protein.observed else UNKNOWN * len(protein.sequence)
        longest = max(map(len, re.findall(f"[{UNKNOWN}]*", states)))
        if longest > filters.max_unassigned:
            return "unassigned", str(longest)
    return None


def superfamily_repeats(
    proteins: Sequence[Protein], candidates: Iterable[int], metadata: Metadata
) -> dict[int, tuple[int, str]]:
    """Those of a superfamily that has a better record, each with that record and the superfamily.

    Better means a finer resolution, where known, and then earlier among ``candidates``.
    """
    if metadata.has("resolution"):
        candidates = sorted(candidates, key=lambda k: metadata.number(proteins[k], "resolution"))
    representatives: dict[str, int] = {}
    repeats = {}
    for k in candidates:
        names = metadata.superfamilies(proteins[k])
        taken = [name for name in names if name in representatives]
        if taken:
            repeats[k] = representatives[taken[0]], taken[0]
        else:
            representatives.update(dict.fromkeys(names, k))
    return repeats
