import subprocess
import sys
from pathlib import Path

import pytest

import refalign
from refalign.oracle import assert_answer, make_request, options_of, solve
from refalign.oracle.judge import judge
from tests.oracle.wrong import gotoh

CASE = solve(make_request("MKWC", "MWC", mode="global"))
RIGHT = {"score": 14, "a_start": 0, "b_start": 0, "cigar": "1M1I2M"}


@pytest.mark.parametrize(
    "change", [{}, {"score": 14.0}, {"cigar": "1=1I1M1="}, {"a_end": 4, "b_end": 3}, {"note": 1}]
)
def test_every_spelling_of_the_right_alignment_passes(change):
    assert judge(CASE, {**RIGHT, **change}, "exact") is None


@pytest.mark.parametrize(
    ("change", "bug"),
    [
        ({"score": 15}, None),
        ({"score": float("nan")}, None),
        ({"score": "-Infinity"}, None),
        ({"score": [14]}, None),
        ({"score": "14"}, "protocol"),
        ({"cigar": None}, "protocol"),
        ({"a_start": 0.5}, "protocol"),
        ({"cigar": "MIMM"}, "cigar"),
        ({"cigar": "999999999M"}, "cigar"),
        ({"cigar": "1M1D2M"}, "cigar"),
        ({"cigar": "1=1I1X1="}, "cigar"),
        ({"a_start": 1, "b_start": 1}, "coordinates"),
        ({"a_start": -7, "cigar": "2M"}, "coordinates"),
        ({"b_start": 10**30, "cigar": "2M"}, "coordinates"),
        ({"a_end": 3}, "coordinates"),
        ({"a_start": 2, "b_start": 1, "cigar": "2M"}, "traceback-ends-early"),
        ({"cigar": "3M1I"}, "traceback-gap-state"),
    ],
)
def test_each_wrong_answer_is_told_by_its_symptom(change, bug):
    assert judge(CASE, {**RIGHT, **change}).bug == bug


@pytest.mark.parametrize("op", ["score", "align", "scan"])
def test_the_strategies_and_assertions_pass_right_code(op):
    hypothesis = pytest.importorskip("hypothesis")
    from refalign.oracle import strategies

    @hypothesis.settings(derandomize=True, deadline=None, max_examples=25, database=None)
    @hypothesis.given(strategies.requests(op, max_length=12))
    def run(request):
        second = request["targets" if op == "scan" else "b"]
        answer = getattr(refalign, op)(request["a"], second, **options_of(request))
        assert_answer(request, answer, "exact")

    run()


def test_the_strategies_and_assertions_catch_wrong_code():
    hypothesis = pytest.importorskip("hypothesis")
    from refalign.oracle import strategies

    unshrunk = [hypothesis.Phase.generate]

    @hypothesis.settings(derandomize=True, deadline=None, database=None, phases=unshrunk)
    @hypothesis.given(strategies.requests())
    def run(request):
        assert_answer(request, gotoh(request, "no adjoining"))

    with pytest.raises(AssertionError, match="expected:"):
        run()


def test_checking_needs_neither_hypothesis_nor_mpmath():
    code = (
        "import sys, refalign.oracle; sys.exit(bool({'hypothesis', 'mpmath'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])
