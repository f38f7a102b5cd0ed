"""mmCIF: with DSSP's findings as a summary or as ranges, or as bare coordinates."""

from __future__ import annotations

from collections.abc import Iterator

from ..spec.errors import InputError
from ..spec.protein import Protein
from . import cif, mkdssp
from .chains import LETTERS, Chains, Residue, amino_acids, doubt_unconfident, proteins_of
from .text import Text

Row = dict[str, str]
Residues = dict[tuple[str, str], Residue]
"""By the labels of the chain and of the position."""

CATEGORIES = ("dssp_struct_summary", "struct_conf", "struct_conf_type", "ma_qa_metric")
RANGES = {"HELX_RH_AL_P": "H", "HELX_RH_3T_P": "G", "HELX_RH_PI_P": "I", "STRN": "E"}
NO_VALUE = (".", "?")


def read(text: Text) -> Iterator[Protein]:
    tables: dict[str, list[Row]] = {category: [] for category in CATEGORIES}
    found: dict[str, list[Residue]] = {}
    residues: Residues = {}
    first_model = None
    try:
        for category, row in cif.rows(text, {*CATEGORIES, "atom_site"}):
            if category != "atom_site":
                tables[category].append(row)
                continue
            first_model = first_model or row.get("pdbx_pdb_model_num")
            if row.get("pdbx_pdb_model_num") == first_model:
                _add_atom(text, row, residues, found)
            else:
                text.notice("models", "only the first model is read")
        text.line = None
        chains = amino_acids(found)
        _find_states(text, tables, chains, residues)
    except KeyError as error:
        raise text.error(f"the item {error.args[0]} is missing") from None
    metrics = [value.lower() for row in tables["ma_qa_metric"] for value in row.values()]
    if any("plddt" in value for value in metrics):
        doubt_unconfident(text, chains)
    yield from proteins_of(text, chains)


def _add_atom(text: Text, row: Row, residues: Residues, chains: dict[str, list[Residue]]) -> None:
    position = row["label_seq_id"]
    if position in NO_VALUE:
        # Ligands have no position, but some programs leave it out of their polymers too.
        if row.get("group_pdb") != "ATOM":
            return
        position = row["auth_seq_id"] + row.get("pdbx_pdb_ins_code", "").strip(".?")
    key = row["label_asym_id"], position
    if key not in residues:
        residues[key] = Residue(LETTERS.get(row["label_comp_id"].upper(), "X"))
        chains.setdefault(row.get("auth_asym_id", key[0]), []).append(residues[key])
    b_factor = row.get("b_iso_or_equiv", "?")
    numbers = row["cartn_x"], row["cartn_y"], row["cartn_z"], b_factor.strip("?.") or "0"
    residues[key].add(text, row["label_atom_id"], numbers)


def _find_states(
    text: Text, tables: dict[str, list[Row]], chains: Chains, residues: Residues
) -> None:
    """The file's own findings prevail. mkdssp supplies what it lacks."""
    summary = tables["dssp_struct_summary"]
    has_ranges = any(row.get("criteria") == "DSSP" for row in tables["struct_conf_type"])
    areas = [_area(text, row) for row in summary]
    has_areas = max(areas, default=0) > 0
    if not has_areas:
        try:
            mkdssp.assign(text, chains)
        except InputError as error:
            if not summary and not has_ranges:
                raise
            text.notice("burial", f"burial is unknown, since {error.cause}")
    for row, area in zip(summary, areas):
        if residue := residues.get((row["label_asym_id"], row["label_seq_id"])):
            residue.state = row["secondary_structure"][:1] or "."
            residue.area = area if has_areas else residue.area
    if has_ranges and not summary:
        _from_ranges(text, tables["struct_conf"], residues)


def _area(text: Text, row: Row) -> float:
    # mkdssp 4.2 misspells the item.
    area = row.get("accessibility") or row.get("accesssibility", "?")
    return -1 if area in NO_VALUE else text.number(area)


def _from_ranges(text: Text, rows: list[Row], residues: Residues) -> None:
    for residue in residues.values():
        residue.state = "-"
    for row in rows:
        first, last = (int(text.number(row[f"{end}_label_seq_id"])) for end in ("beg", "end"))
        for position in range(first, min(last, first + len(residues)) + 1):
            if inside := residues.get((row["beg_label_asym_id"], str(position))):
                inside.state = RANGES.get(row["conf_type_id"], "-")
