"""PDB and mmCIF coordinates, through the real mkdssp."""

import cmath
import math

import pytest

from refalign import InputError, read_proteins
from refalign.formats import mkdssp
from tests.formats import samples

needs_mkdssp = pytest.mark.skipif(not mkdssp.is_installed(), reason="needs mkdssp")

# An ideal α helix in cylindrical coordinates: radius, degrees, rise.
HELIX = {"N": (1.56, -26.8, -0.92), "CA": (2.28, 0, 0), "C": (1.68, 26.8, 1.07)}
HELIX.update(O=(1.92, 20.6, 2.25), CB=(3.30, 18.0, -0.81))
LENGTH = 14


def atoms(shift=0):
    for i in range(LENGTH):
        for name, (radius, degrees, rise) in HELIX.items():
            place = cmath.rect(radius, math.radians(degrees + 100 * i))
            yield i + 1, name, place.real + shift, place.imag, rise + 1.5 * i


def pdb(b_factor=lambda i: 20):
    return samples.lines(
        f"ATOM  {i:5}  {name:3} ALA A{i:4}    {x:8.3f}{y:8.3f}{z:8.3f}  1.00{b_factor(i):6.2f}"
        for i, name, x, y, z in atoms()
    )


def plddt(i):
    return 40 + i if i < 5 else 90


@needs_mkdssp
def test_the_first_model_without_its_ligands(read):
    ligand = pdb().replace("ATOM  ", "HETATM").replace("ALA A ", "SAH A9")
    (protein,) = read(f"MODEL 1\n{pdb()}TER\n{ligand}ENDMDL\nMODEL 2\n{pdb()}ENDMDL\n")
    assert protein.sequence == "A" * LENGTH
    assert protein.observed.ss3 == f"-{'H' * 12}-"
    assert "?" not in protein.observed.burial


@needs_mkdssp
@pytest.mark.parametrize(("header", "start"), [("", "????H"), ("EXPDTA    X-RAY\n", "-HHHH")])
def test_low_confidence_is_unknown_only_in_a_predicted_model(header, start, read):
    assert read(header + pdb(plddt))[0].observed.ss3.startswith(start)


@needs_mkdssp
def test_a_bare_backbone_has_no_burial(read):
    backbone = samples.lines(line for line in pdb().splitlines() if " CB " not in line)
    assert read(backbone)[0].observed == (f"-{'H' * 12}-", "?" * LENGTH)


@needs_mkdssp
def test_long_chain_names_and_plddt_in_mmcif(read):
    rows = [
        f"ATOM {name} ALA {chain} {i} {x:.3f} {y:.3f} {z:.3f} {plddt(i)} {chain} 1"
        for chain, shift in (("AA", 0), ("AB", 30))
        for i, name, x, y, z in atoms(shift)
    ]
    content = "data_m\n_ma_qa_metric.type pLDDT\n"
    found = read(content + samples.loop("atom_site", samples.ATOM_ITEMS, rows))
    ss3 = f"????{'H' * 9}-"
    assert [(p.id, p.observed.ss3) for p in found] == [("p1_AA", ss3), ("p1_AB", ss3)]


@needs_mkdssp
def test_a_real_structure_gets_what_mkdssp_wrote_for_it(shared, read):
    folder = shared / "formats"
    coordinates = (folder / "dssp-mmcif/1A7G-summary.cif").read_text()
    bare = coordinates.replace("_dssp_struct_summary", "_other").replace("DSSP", "?")
    assert read(bare)[0].observed == read_proteins(folder / "dssp/1A7G.dssp")[0].observed


@pytest.mark.parametrize("content", [pdb(), samples.MMCIF], ids=["pdb", "mmcif"])
def test_without_mkdssp_the_message_says_so(content, read, without_mkdssp):
    with pytest.raises(InputError, match="need the program mkdssp"):
        read(content)
