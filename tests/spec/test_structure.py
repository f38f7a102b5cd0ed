import itertools

from refalign import Structure
from refalign.spec import gpssm
from refalign.spec.decoys import WINDOW, calibration_order, decoy
from refalign.spec.shuffle import Generator
from refalign.spec.structure import from_dssp
from tests.proteins import random_protein


def test_states_from_dssp():
    # 15% of glycine's 84 square ångströms is 12.6, and of serine's 130 is 19.5.
    assert from_dssp("GGSSXA", "GBPT-?", [12, 13, 19, 19.5, 0, -1]) == ("HE---?", "bebe??")


def test_the_gpssm_is_equation_1_for_all_120_letters():
    pssm = [list(range(-7, 13))]
    for f, y in itertools.product(range(6), repeat=2):
        profile = gpssm.gpssm(pssm, Structure(*gpssm.KNOWN_STATES[f]))
        for a, residue in enumerate(gpssm.AMINO_ACIDS):
            (letter,) = gpssm.template_letters(residue, Structure(*gpssm.KNOWN_STATES[y]))
            expected = 0.6 * pssm[0][a] + 0.4 * (gpssm.T[f][y] / 10 - 0.1)
            assert abs(profile[letter][0] / 25 - expected) < 1e-12


def elements(protein):
    cells = zip(protein.observed.ss3, protein.sequence, protein.observed.burial)
    return [sorted(run) for _, run in itertools.groupby(cells, lambda cell: cell[0])]


def test_a_decoy_keeps_each_element_s_residues_and_the_order_of_kinds():
    protein = random_protein("p", 200)
    before, after = elements(protein), elements(decoy(protein, Generator(1)))
    assert before != after
    assert sorted(before) == sorted(after)
    assert [run[0][0] for run in before] == [run[0][0] for run in after]


def test_a_calibration_decoy_keeps_burial_patterns_and_local_composition():
    burial = "bbeebee" * 20
    order = calibration_order(Structure("H" * 140, burial), Generator(1))
    assert "".join(burial[i] for i in order) == burial[::-1]
    assert sorted(order[:WINDOW]) == list(range(140 - WINDOW, 140))
    assert order != sorted(order, reverse=True)
