"""What the formats of 3D structures share: residues with DSSP's findings, by chain."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ..spec.alphabet import AMINO_ACIDS
from ..spec.protein import Protein
from ..spec.structure import UNKNOWN, from_dssp
from .residues import THREE_LETTERS
from .text import Text

CONFIDENT = 70

RARE = {
    "SEC": "U", "PYL": "O", "ASX": "B", "GLX": "Z", "UNK": "X", "MSE": "M", "FME": "M", "SEP": "S",
    "TPO": "T", "PTR": "Y", "TYS": "Y", "HYP": "P", "MLY": "K", "M3L": "K", "ALY": "K", "KCX": "K",
    "LLP": "K", "CSO": "C", "CSD": "C", "CME": "C", "OCS": "C", "CAS": "C", "CGU": "E", "PCA": "Q",
    # The names by which force fields tell states of protonation.
    "HID": "H", "HIE": "H", "HIP": "H", "HSD": "H", "HSE": "H", "HSP": "H", "CYX": "C", "CYM": "C",
    "ASH": "D", "GLH": "E", "LYN": "K",
}  # fmt: skip
STANDARD = dict(zip(THREE_LETTERS.upper().split("|"), AMINO_ACIDS))
LETTERS = {**STANDARD, **RARE}


@dataclass
class Residue:
    letter: str
    state: str = UNKNOWN
    area: float = -1
    atoms: dict[str, tuple[float, float, float, float]] = field(default_factory=dict)
    """x, y, z and the B factor, by the atom's name."""

    def add(self, text: Text, atom: str, numbers: Sequence[str]) -> None:
        """Hydrogens play no part, nor does any place of an atom but its first."""
        if atom.startswith(("C", "N", "O", "S")) and atom not in self.atoms:
            x, y, z, b_factor = map(text.number, numbers)
            self.atoms[atom] = x, y, z, b_factor


Chains = Mapping[str, Sequence[Residue]]


def amino_acids(chains: Chains) -> Chains:
    """Leave out water, ions, ligands and nucleic acids."""
    kept = {name: list(filter(_is_amino_acid, residues)) for name, residues in chains.items()}
    return {name: residues for name, residues in kept.items() if residues}


def _is_amino_acid(residue: Residue) -> bool:
    return residue.atoms.keys() >= ({"N", "CA", "C"} if residue.letter == "X" else {"CA"})


def doubt_unconfident(text: Text, chains: Chains) -> None:
    """In a predicted model, the B factor is the pLDDT, out of 100 or of 1."""
    residues = [residue for chain in chains.values() for residue in chain]
    confidences = [residue.atoms["CA"][3] for residue in residues]
    scale = 100 if max(confidences, default=0) <= 1 else 1
    doubtful = [r for r, value in zip(residues, confidences) if value * scale < CONFIDENT]
    if doubtful and any(confidences):
        for residue in doubtful:
            residue.state, residue.area = UNKNOWN, -1
        text.notice(
            "pLDDT", f"{len(doubtful)} residues under pLDDT {CONFIDENT} have unknown states"
        )


def proteins_of(text: Text, chains: Chains) -> Iterator[Protein]:
    """A lone chain is named after the file, and several as FILE_CHAIN."""
    stem = "_".join(text.stem.split())
    for chain, residues in chains.items():
        sequence = "".join([residue.letter for residue in residues])
        states = "".join([residue.state for residue in residues])
        observed = from_dssp(sequence, states, [residue.area for residue in residues])
        name = f"{stem}_{chain}" if len(chains) > 1 else stem
        yield Protein(name, sequence, f"chain {chain}" if chain else "", observed)
