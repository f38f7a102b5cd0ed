import pytest

from refalign.spec import features
from refalign.spec.alphabet import AMINO_ACIDS, BACKGROUND
from refalign.spec.protein import Protein
from refalign.spec.structure import Structure


def test_copies_of_a_sequence_add_nothing():
    bare = Protein("p", "MKXWUB*")
    assert features.features(bare._replace(alignment=[bare.sequence] * 3)) == features.features(
        bare
    )


def test_copies_of_a_row_share_its_weight():
    once, thrice = (features.column_shares(["AAA", *["RRR"] * n]) for n in (1, 3))
    assert thrice[0] == pytest.approx(once[0])
    assert once[0][:2] == [0.5, 0.5]


def test_only_gaps_within_a_row_count():
    gaps = [column[-1] for column in features.column_shares(["AAAAA", "-A-A-"])]
    assert gaps == pytest.approx([0, 0, 5 / 13, 0, 0])


def test_a_flat_pssm_stands_for_the_background():
    for score in 0, 5000:
        assert features.pssm_shares([[score] * len(AMINO_ACIDS)])[0] == pytest.approx(BACKGROUND)


def test_states_have_their_places_and_unknown_ones_none():
    protein = Protein("p", "AA", "", Structure("H?", "b?"), Structure("?E", "?e"))
    first, second = (row[features.OBSERVED :] for row in features.features(protein))
    assert first == [0, 0, 32, 32, 0] + [0] * 5
    assert second == [0] * 5 + [32, 0, 0, 0, 32]
