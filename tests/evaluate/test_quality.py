import pytest

from refalign import Alignment, InputError, Protein, Structure
from refalign.evaluate import Hit, Truth, alignment_quality, parse_label, state_agreement

TRUTH = Truth({"a": parse_label("a.1.1.1"), "b": parse_label("a.1.1.2")})


def aligned(query, target, query_start, target_start, steps, evalue=1.0):
    return Hit(query, target, evalue, alignment=Alignment(0, query_start, target_start, steps))


REFERENCE = aligned("a", "b", 0, 0, "DDMMIMMDD")


def test_a_reference_serves_both_directions():
    hits = [aligned("a", "b", 0, 2, "MMIMM"), aligned("b", "a", 2, 0, "MMDMM")]
    family, superfamily, _ = alignment_quality(hits, [REFERENCE], TRUTH)
    assert superfamily == ("superfamily", 2, 2, 1, 1, 1, 1)
    assert family == ("family", 0, 0, None, None, None, None)


def test_a_shifted_alignment_overlaps_but_is_wrong():
    rows = alignment_quality([aligned("a", "b", 0, 0, "MMMMM")], [REFERENCE], TRUTH)
    assert rows[1][3:] == (0.5, 1, 0, 0)


def test_a_missing_alignment_lowers_coverage_but_not_accuracy():
    hits = [aligned("a", "b", 0, 0, "MMMMM", evalue=2), aligned("a", "b", 3, 4, "MMMM")]
    assert alignment_quality(hits, [REFERENCE], TRUTH)[1][1:] == (2, 1, 0.25, 0.5, 0.25, 0.5)


def test_useless_references_and_hits_are_refused():
    with pytest.raises(InputError, match="no reference"):
        alignment_quality([], [aligned("x", "y", 0, 0, "M")], TRUTH)
    with pytest.raises(InputError, match="no alignment"):
        alignment_quality([Hit("a", "b", 1.0)], [REFERENCE], TRUTH)


A = Protein("a", "ACDEF", "", Structure("HHHH?", "bbbbb"), Structure("HHEEH", "bbbeb"))
B = Protein("b", "WAKKKK", "", Structure("-HHH-H", "bbbbbb"), Structure("-HHEEH", "bbbbeb"))


def test_agreement_needs_both_tracks_equal_and_skips_unknown_states():
    rows = state_agreement([A, B], [aligned("a", "b", 0, 1, "MMMMM"), aligned("a", "c", 0, 0, "M")])
    assert rows == [(20, 25, 1, 0.75, 0.5, 1.0)]


def test_identical_sequences_fall_into_the_last_range():
    assert state_agreement([A], [aligned("a", "a", 0, 0, "MMMM")])[0][:2] == (60, 100)


def test_agreement_names_what_is_wrong():
    with pytest.raises(InputError, match="runs past"):
        state_agreement([A, B], [aligned("a", "b", 0, 2, "MMMMM")])
    with pytest.raises(InputError, match="b has no observed"):
        state_agreement([A, B._replace(observed=None)], [aligned("a", "b", 0, 0, "M")])
