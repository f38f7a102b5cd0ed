"""Known failures of real aligners, through each public function."""

from fractions import Fraction

import pytest

import refalign
from refalign import InputError, Protein, Structure
from refalign.spec import gpssm
from refalign.spec.enumeration import all_alignments
from refalign.spec.matrices import BUILT_IN, load_matrix, parse_matrix
from refalign.spec.rules import Rules

GLOBAL = {"mode": "global"}


def gaps(gap_open, gap_extend):
    return {"gap_open": gap_open, "gap_extend": gap_extend}


def free(*ends):
    return {"mode": "global", "free_ends": ends}


PITFALLS = {
    "lazy F at open = extend": ("WFNVIDGE", "WFNDGE", gaps(4, 4), 32),
    "the same, global": ("VDF", "V", GLOBAL | gaps(4, 4), -4),
    "lazy F across lanes": ("WWW" + "G" * 10 + "WWW", "W" * 6, {}, 46),
    "saturation at 127": ("W" * 12, "W" * 12, {}, 132),
    "saturation at 255": ("W" * 24, "W" * 24, {}, 264),
    "saturation at 32767": ("W" * 2979, "W" * 2979, {}, 32769),
    "bottom overflow": ("W", "W" + "A" * 130, GLOBAL, -129),
    "penalty overflow": ("WAW", "WW", gaps(256, 1), 11),
    "open < extend": ("WAAW", "WW", GLOBAL | gaps(1, 5), 16),
    "too few states": ("AAAWK", "KK", GLOBAL, -9),
    "gap convention": ("WAAAW", "WW", GLOBAL, 9),
    "adjoining gaps": ("W" * 5 + "D" * 12 + "W" * 5, "W" * 5 + "L" * 12 + "W" * 5, {}, 66),
    "no free end": ("PPWC", "WCGGG", GLOBAL, -5),
    "a-start": ("PPWC", "WCGGG", free("a-start"), 7),
    "b-end": ("PPWC", "WCGGG", free("b-end"), 8),
    "both ends": ("PPWC", "WCGGG", free("a-start", "b-end"), 20),
    "empty overlap": ("WW", "DD", free("a-start", "b-end"), 0),
    "first row and column": ("AAAW", "W", GLOBAL, -2),
    "traceback ends early": ("WCHH", "WACHH", gaps(5, 1), 31),
    "traceback forgets the gap state": ("AKKHC", "AAC", GLOBAL, 0),
    "CIGAR": ("MKWC", "MWC", GLOBAL, 14),
    "end coordinates": ("PPWCPP", "GWCG", {}, 20),
    "two code paths": ("AWC", "TWC", {}, 20),
    "empty, global": ("", "ACD", GLOBAL, -13),
    "empty b, global": ("ACD", "", GLOBAL, -13),
    "empty, local": ("", "ACD", {}, 0),
    "fractions": ("AAAA", "AA", GLOBAL | gaps(1.1, 0.1), 6.8),
}


@pytest.mark.parametrize("name", PITFALLS)
def test_pitfall_scores(name):
    a, b, options, expected = PITFALLS[name]
    assert refalign.score(a, b, **options) == expected
    assert refalign.align(a, b, **options).score == expected
    assert refalign.scan(a, [b], **options) == [expected]
    if len(b) < 200:  # many targets may take another kernel
        assert refalign.scan(a, [b] * 600, **options) == [expected] * 600


@pytest.fixture(params=[0, 10**9], ids=["kernel", "definition"])
def aligned(request, monkeypatch):
    monkeypatch.setattr("refalign.fast.traceback.WORTH_PACKING", request.param)
    return lambda name: refalign.align(*PITFALLS[name][:2], **PITFALLS[name][2])


def test_pitfall_paths(aligned):
    assert aligned("traceback ends early").cigar == "1M1D3M"
    assert aligned("traceback forgets the gap state").cigar == "2M2I1M"
    assert aligned("CIGAR").extended_cigar == "1=1I2="
    assert aligned("adjoining gaps").cigar == "5M12D12I5M"
    found = aligned("end coordinates")
    assert (found.a_start, found.a_end, found.b_start, found.b_end) == (2, 4, 1, 3)
    assert aligned("two code paths")[1:4] == (1, 1, "MM")


def test_fractions_keep_their_ties():
    matrix = load_matrix("BLOSUM62")
    profile = [[10 * score for score in row] for row in matrix.profile("AAAA")]
    paths = all_alignments(profile, matrix.encode("AA"), Rules(11, 1, "global"))
    assert [path.score for path in paths].count(68) == 3
    assert refalign.score("AAAA", "AA", **GLOBAL, **gaps(Fraction(4, 3), Fraction(1, 3))) == 19 / 3


def test_a_structure_term_counts_whatever_the_neighbours():
    """+2 for each equal state; the third block of letters is for an unknown state."""
    matrix = load_matrix("BLOSUM62")
    profile = [[s + bonus for s in row] for bonus in (2, 0, 0) for row in matrix.profile("WCH")]

    def letters(states):
        return [25 * "HE?".index(y) + x for x, y in zip(matrix.encode("WCH"), states)]

    known, lacking = letters("HHE"), letters("???")
    assert refalign.score(profile, known) == refalign.align(profile, known).score == 32
    assert refalign.scan(profile, [known]) == [32]
    assert refalign.scan(profile, [lacking, known, lacking]) == [28, 32, 28]


def test_o2o_is_equation_1():
    a = Protein("a", "WCH", observed=Structure("HHH", "bbb"))
    b = Protein("b", "WCH", observed=Structure("HHE", "bbb"))
    expected = 0.6 * 28 + 0.4 * (3.9 + 3.9 - 1.2)
    assert refalign.align_proteins(a, b).alignment.score == pytest.approx(expected)
    profile = gpssm.gpssm(gpssm.blosum62_pssm("WCH"), a.observed)
    assert refalign.scan(profile, [gpssm.template_letters("WCH", b.observed)], **gaps(275, 25)) == [
        round(25 * expected)
    ]


def test_any_alphabet():
    dna = refalign.match_mismatch("ACGT", 2, -3)
    found = refalign.align("ACGTTACG", "acguacg", matrix=dna, **gaps(5, 2))
    assert (found.score, found.cigar) == (9, "3M1I4M")
    halves = refalign.make_matrix("01", [[1.5, -2], [0.25, 1]])
    assert refalign.scan("01", ["00", "11"], matrix=halves, **GLOBAL) == [1.75, -1]


def test_rare_letters_are_scored_as_stand_ins_and_shown_as_given():
    found = refalign.align("WUOw", "WCKW")
    assert (found.score, found.rows[0], found.extended_cigar) == (36, "WUOw", "1=2X1=")


@pytest.mark.parametrize(("name", "score"), list(zip(BUILT_IN, [15, 15, 11, 11, 11, 13, 13, 17])))
def test_built_in_matrices(name, score):
    scores = load_matrix(name).scores
    assert refalign.score("W", "W", matrix=name.lower()) == score
    assert tuple(zip(*scores)) == scores


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A C\nA 1 2\n", "needs 2 rows"),
        ("A C\nA 1 2\nA 1 2\n", "line 3"),
        ("A C\nA 1 x\nC 1 2\n", "line 2: a score is not a number"),
        ("AC G\n", "single letters"),
        ("", "letters"),
    ],
)
def test_a_bad_matrix_is_explained(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_matrix(text, "m.txt")


@pytest.mark.parametrize(
    ("a", "b", "options", "cause"),
    [
        ("AC-D", "ACD", {}, "'-' at position 3"),
        ("A", "A", {"mode": "glocal"}, "mode"),
        ("A", "A", {"free_ends": ["a-end"]}, "global mode"),
        ("A", "A", free("start"), "not an end"),
        ("A", "A", gaps(-11, -1), "zero or more"),
        ("A", "A", gaps(float("inf"), 1), "finite"),
        ([[1, 2], [3]], [0], {}, "equally long"),
        ([[1, 2]], [1], {}, "letters 0 to 0"),
    ],
)
def test_bad_arguments_are_explained(a, b, options, cause):
    with pytest.raises(InputError, match=cause):
        refalign.score(a, b, **options)
