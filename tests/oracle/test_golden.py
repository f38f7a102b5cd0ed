import json
from pathlib import Path

import pytest

from refalign.oracle import golden_cases, make_request, optimal_alignments, probes, solve
from refalign.oracle.cases import NAMED_MATRICES, cells, sequences
from refalign.oracle.golden import FOLDER, NAMES, shipped
from refalign.spec.alphabet import AMINO_ACIDS

STALE = "the golden files are stale: run `refalign golden --regenerate -o golden`"


@pytest.fixture(scope="module")
def writer():
    pytest.importorskip("mpmath")
    from refalign.oracle import writer

    return writer


@pytest.mark.parametrize("name", [name for name in NAMES if name != "long"])
def test_the_file_is_what_the_definitions_write(writer, name):
    fresh = writer.render(name) == shipped(name)
    assert fresh, STALE


def test_the_long_file_is_fresh(writer):
    """The largest grids' answers are left to the fast kernels' conformance test."""
    cases = [
        solve(request) if cells(request) < 100_000 else stored._replace(request=request)
        for request, stored in zip(probes.long_inputs(), golden_cases("long"))
    ]
    assert len(cases) == len(list(probes.long_inputs())), STALE
    fresh = writer.render("long", cases) == shipped("long")
    assert fresh, STALE


def test_verify_names_a_stale_file(writer, cli, monkeypatch):
    monkeypatch.setattr(writer, "NAMES", ["states"])
    assert not cli("golden", "--verify").out
    monkeypatch.setattr("refalign.spec.structure.BURIED_BELOW_PERCENT", 16)
    assert "states.json is stale" in cli("golden", "--verify", status=1).out


def test_enumeration_refuses_a_wrong_answer(writer):
    case = solve(make_request("WA", "W", mode="global"))
    with pytest.raises(AssertionError, match="enumeration contradicts"):
        writer.render("alignments", [case._replace(expected={**case.expected, "cigar": "1I1X"})])


def test_export_copies_every_file_and_they_stay_small(cli, tmp_path):
    cli("golden", "-o", tmp_path / "new")
    exported = {path.name: path.read_bytes() for path in (tmp_path / "new").iterdir()}
    linked = Path(__file__).parents[2] / "golden"
    assert exported == {path.name: path.read_bytes() for path in linked.iterdir()}
    assert linked.resolve() == FOLDER.resolve()
    assert sum(map(len, exported.values())) < 5_000_000


@pytest.mark.parametrize("name", NAMES)
def test_the_files_follow_their_schema(name):
    jsonschema = pytest.importorskip("jsonschema")
    validator = jsonschema.Draft202012Validator(json.loads(shipped("schema")))
    file = json.loads(shipped(name))
    assert file["count"] == len(file["cases"])
    file["cases"] = file["cases"][:: 1 + file["count"] // 60]
    validator.validate(file)
    file["cases"][0]["expected"]["surplus"] = 1
    assert not validator.is_valid(file)


def test_a_port_may_look_a_published_matrix_up_by_name():
    published = pytest.importorskip("Bio.Align.substitution_matrices")
    requests = [case.request for case in golden_cases() if "matrix" in case.request]
    named = [request for request in requests if request["matrix"] in published.load()]
    assert {request["matrix"] for request in named} == set(NAMED_MATRICES)
    assert all(set("".join(sequences(request))) <= set(AMINO_ACIDS) for request in named)
    for name, request in {request["matrix"]: request for request in named}.items():
        table = published.load(name)
        rows = [tuple(table[x][y] for y in AMINO_ACIDS) for x in AMINO_ACIDS]
        assert [row[:20] for row in request["scores"][:20]] == rows


@pytest.mark.parametrize(
    ("arguments", "score"),
    [
        (("WFNVIDGE", "WFNDGE", 4, 4, "local", []), 32),
        (("WWW" + "G" * 10 + "WWW", "W" * 6, 11, 1, "local", []), 46),
        (("W" * 2979, "W" * 2979, 11, 1, "local", []), 32769),
        (("W", "W" + "A" * 130, 11, 1, "global", []), -129),
        (("WAW", "WW", 256, 1, "local", []), 11),
        (("WAAW", "WW", 1, 5, "global", []), 16),
        (("AAAWK", "KK", 11, 1, "global", []), -9),
        (("WAAAW", "WW", 11, 1, "global", []), 9),
        (("PPWC", "WCGGG", 11, 1, "global", ["a-start"]), 7),
        (("WW", "DD", 11, 1, "global", ["a-start", "b-end"]), 0),
        (("", "ACD", 11, 1, "global", []), -13),
        (("AAAA", "AA", 1.1, 0.1, "global", []), 6.8),
    ],
)
def test_scores_known_from_elsewhere_are_in_the_files(arguments, score):
    request = make_request(*arguments)
    found = [
        c for c in golden_cases("alignments", "long") if {**c.request, "op": "align"} == request
    ]
    assert {case.expected["score"] for case in found} == {score}


def test_fractional_costs_hide_no_tie():
    paths = optimal_alignments(make_request("AAAA", "AA", 1.1, 0.1, "global"))
    assert [(path.score, path.rows[1]) for path in paths] == [
        (6.8, "--AA"),
        (6.8, "A--A"),
        (6.8, "AA--"),
    ]
