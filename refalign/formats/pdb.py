"""Coordinates in the PDB's fixed columns. The first model is read."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..spec.protein import Protein
from . import mkdssp
from .chains import LETTERS, Chains, Residue, amino_acids, doubt_unconfident, proteins_of
from .text import Text

EXPERIMENT = r"(?m)^(EXPDTA +(?!THEORETICAL)\S|REMARK  99 ASTRAL|CRYST1(?! +1\.000 ))"
PREDICTORS = r"(?i)alphafold|colabfold|esmfold|plddt"


def read(text: Text) -> Iterator[Protein]:
    found: dict[str, list[Residue]] = {}
    place, has_ended, in_chain = "", False, True
    for line in text.lines():
        # Within a chain, HETATM is a modified residue. After TER it is a ligand.
        in_chain = line.startswith("ATOM") or (in_chain and not line.startswith("TER"))
        if line.startswith("ATOM") or (line.startswith("HETATM") and (in_chain or "MSE" in line)):
            if has_ended:
                text.notice("models", "only the first model is read")
                break
            if len(line) < 54:
                raise text.error("an atom lacks its coordinates; is the file truncated?")
            residues = found.setdefault(line[21].strip(), [])
            if line[21:27] != place:
                place = line[21:27]
                residues.append(Residue(LETTERS.get(line[17:20].upper(), "X")))
            numbers = line[30:38], line[38:46], line[46:54], line[60:66].strip() or "0"
            residues[-1].add(text, line[12:16].strip(), numbers)
        has_ended = has_ended or line.startswith("ENDMDL")
    chains = amino_acids(found)
    mkdssp.assign(text, chains)
    if _is_predicted(text, chains):
        doubt_unconfident(text, chains)
    yield from proteins_of(text, chains)


def _is_predicted(text: Text, chains: Chains) -> bool:
    """Predictors seldom sign a file, but they give each residue one B factor, of at most 100."""
    if re.search(EXPERIMENT, text.head):
        return False
    if re.search(PREDICTORS, text.head + text.stem):
        return True
    factors = [{atom[3] for atom in r.atoms.values()} for chain in chains.values() for r in chain]
    values = set().union(*factors)
    return max(map(len, factors)) == 1 and len(values) > 2 and max(values) <= 100
