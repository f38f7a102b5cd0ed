import json
from pathlib import Path

import pytest

from refalign import InputError
from refalign.oracle import BUG_CLASSES, assert_conforms, check, golden_cases
from refalign.oracle.cases import residues
from tests.oracle.own import own
from tests.oracle.wrong import WRONG, changed, gap, gotoh, other_tie, port, striped


@pytest.mark.parametrize(("bug", "wrong"), WRONG, ids=[bug for bug, _ in WRONG])
def test_the_golden_files_alone_catch_and_name_each_bug(bug, wrong):
    report = check(wrong, cases=0)
    assert not report.conforms
    assert report.findings[0].bug == bug
    assert f"Likely bug: {bug}" in str(report)
    assert residues(report.findings[0].request) <= (12 if bug != "variance" else 50)


def test_a_reader_of_the_files_finds_cases_for_each_class():
    flagged = {flag for case in golden_cases() for flag in case.flags}
    assert set(BUG_CLASSES) - flagged == {"stale-state", "protocol", "hang"}


def test_the_manual_lists_every_class_and_operation():
    manual = (Path(__file__).parents[2] / "docs" / "oracle.md").read_text(encoding="utf-8")
    names = {*BUG_CLASSES, *(case.request["op"] for case in golden_cases())}
    assert [name for name in names if f"`{name}`" not in manual] == []


def test_our_fast_kernels_and_statistics_conform():
    report = check(own, cases=300)
    assert report.conforms, str(report)
    assert report.level == "exact"
    assert not report.skipped
    assert [op for op, tally in report.operations.items() if not tally["passed"]] == ["score"]


@pytest.mark.parametrize("function", [gotoh, striped])
def test_the_wrong_aligners_are_right_without_their_bugs(function):
    assert_conforms(port("score", function), cases=200)


def test_another_tie_rule_passes_at_the_optimal_level():
    assert_conforms(port("align", other_tie(same_ends=False), max_length=6), cases=100)


def test_a_level_that_is_demanded_must_be_shown():
    report = check(port("score", gotoh, max_length=3), level="optimal", cases=0)
    assert not report.conforms
    assert "gave no alignment" in str(report)


def test_a_port_that_supports_nothing_does_not_pass():
    report = check(lambda request: None)
    assert not report.conforms
    assert report.total("unsupported") > 5000
    assert "answered no case" in str(report)


def test_declared_limits_excuse_a_bug_and_are_shown():
    def limited(request):
        return gotoh(request, "reopening", keep=lambda score: min(score, 127))

    limits = {"without": ["open-below-extend"], "max_score": 127, "alphabet": "ACGTW"}
    report = check(port("score", limited, **limits), cases=100)
    assert report.conforms
    for reason in "open-below-extend", "scores outside -500000 to 127", "letters outside ACGTW":
        assert f"Skipped {report.skipped[reason]}: {reason}" in str(report)


@pytest.mark.parametrize(
    "limits", [{"max_scor": 1}, {"max_score": "1"}, {"without": ["x"]}, {"level": "best"}, []]
)
def test_misspelt_limits_are_refused(limits):
    with pytest.raises(InputError):
        check(lambda request: {"limits": limits})


def test_another_convention_is_named_and_does_not_hide_a_bug():
    blast = changed(gap_open=lambda r: gap(r, 2))
    alone = check(port("score", blast), cases=100)
    assert [finding.bug for finding in alone.findings] == ["gap-convention"]
    assert "open + k*extend" in str(alone)
    both = check(port("score", lambda r: min(127, blast(r))), cases=0)
    assert [finding.bug for finding in both.findings] == ["gap-convention", "saturation-8"]


def test_two_bugs_are_told_apart():
    report = check(port("score", lambda r: min(127, gotoh(r, "no adjoining"))), cases=0)
    assert {finding.bug for finding in report.findings} == {"adjoining-gaps", "saturation-8"}


def test_shrinking_one_bug_does_not_slip_into_another():
    def doubly_wrong(request):
        score = gotoh(request, "reopening")
        return score + (request["mode"] == "local" and score == 4)

    report = check(port("score", doubly_wrong), cases=0)
    assert report.findings[0].bug == "open-below-extend"
    assert any(finding.answer == {"score": 5} for finding in report.findings[1:])


def test_one_wrong_matrix_entry_is_shrunk_to_its_pair():
    def mistyped(request):
        if request["matrix"] != "BLOSUM62":
            return None
        rows = [list(row) for row in request["scores"]]
        rows[request["alphabet"].index("Q")][request["alphabet"].index("R")] += 1
        return gotoh({**request, "scores": rows})

    finding = check(port("score", mistyped, max_length=41), cases=0).findings[0]
    assert (finding.bug, finding.request["a"], finding.request["b"]) == ("pair-scores", "Q", "R")


def test_generated_cases_reach_past_the_golden_ones_and_follow_the_seed():
    known = {(case.request.get("a"), case.request.get("b")) for case in golden_cases()}
    memoriser = port("score", lambda r: gotoh(r) + ((r["a"], r["b"]) not in known), max_length=8)
    assert check(memoriser, cases=0).conforms
    first, again, other = (check(memoriser, cases=100, seed=seed) for seed in (1, 1, 2))
    assert not first.conforms
    assert json.dumps(first.as_json()) == json.dumps(again.as_json())
    assert first.operations != other.operations


def test_an_exception_is_reported_with_its_smallest_input():
    with pytest.raises(AssertionError, match=r"(?s)empty-input.*IndexError"):
        assert_conforms(port("score", lambda r: r["a"][0] and gotoh(r)), cases=0)
