"""Have the program mkdssp assign states to coordinates.

It refuses many files, such as models without a header and chains with long names. So it is given
the amino acids alone, renumbered, in a plain PDB file.
"""

from __future__ import annotations

import os
import shutil
import string
import subprocess
import tempfile

from . import dssp
from .chains import STANDARD, Chains, Residue
from .text import Text, open_text

HEADER = (
    f"{'HEADER    PROTEIN':50}01-JAN-00   1ABC\n"
    "CRYST1    1.000    1.000    1.000  90.00  90.00  90.00 P 1           1\n"
)
CHAIN_NAMES = string.ascii_uppercase
LAST_NUMBER = 9999
BACKBONE = {"N", "CA", "C", "O"}
NAMES = {letter: name for name, letter in STANDARD.items()}


def is_installed() -> bool:
    return shutil.which("mkdssp") is not None


def assign(text: Text, chains: Chains) -> None:
    """Fill in each residue's state and area."""
    text.line = None
    if not any(residue.atoms.keys() >= BACKBONE for chain in chains.values() for residue in chain):
        raise text.error("the file has no amino acids with a backbone (N, CA, C and O)")
    if not is_installed():
        raise text.error(
            "coordinates need the program mkdssp, which is not on PATH; install it (Debian's and"
            " conda-forge's package dssp), or give a DSSP file"
        )
    numbered = _renumbered(text, chains)
    with tempfile.TemporaryDirectory() as folder:
        given, made = os.path.join(folder, "in.pdb"), os.path.join(folder, "out.dssp")
        with open(given, "w", encoding="ascii", errors="replace") as file:
            file.write(_as_pdb(numbered))
        done = subprocess.run(["mkdssp", given, made], capture_output=True, errors="replace")
        if done.returncode or not os.path.exists(made):
            raise text.error(f"mkdssp failed: {' '.join(done.stderr.split())[:200]}")
        with open_text(made) as output:
            for chain, number, found in dssp.residues(output):
                residue = numbered[chain, int(number)]
                # Without its side chain a residue would look buried.
                is_whole = residue.letter == "G" or "CB" in residue.atoms
                residue.state, residue.area = found.state, found.area if is_whole else -1


def _renumbered(text: Text, chains: Chains) -> dict[tuple[str, int], Residue]:
    """Chains share a letter while the numbers last, with a jump in the numbers between them."""
    numbered = {}
    letter, number = 0, 1
    for residues in chains.values():
        if number + len(residues) > LAST_NUMBER + 1:
            letter, number = letter + 1, 1
        if len(residues) > LAST_NUMBER or letter == len(CHAIN_NAMES):
            raise text.error("the structure is too large for the PDB format; give a DSSP file")
        for offset, residue in enumerate(residues):
            numbered[CHAIN_NAMES[letter], number + offset] = residue
        number += len(residues) + 1
    return numbered


def _as_pdb(numbered: dict[tuple[str, int], Residue]) -> str:
    lines = [HEADER]
    for (chain, number), residue in numbered.items():
        name = NAMES.get(residue.letter, "UNK")
        for atom, (x, y, z, _) in residue.atoms.items():
            lines.append(
                f"ATOM  {len(lines) % 100_000:5}  {atom[:3]:3} {name} {chain}{number:4}    "
                f"{x:8.3f}{y:8.3f}{z:8.3f}  1.00  0.00           {atom[0]}  \n"
            )
    return "".join(lines) + "END\n"
