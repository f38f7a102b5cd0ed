import pytest

from refalign import InputError, Protein, Structure, cull, read_proteins
from tests.proteins import joined, random_protein, relative, unrelated

TABLE = """ID,Segments,Method,Resolution,SCCS
u0,1,X-RAY DIFFRACTION,2.5,a.1.1.1
u1,2,X-ray,1.0,b.1.1.1
u2,1,SOLUTION NMR,,c.1.1.1
u3,1,xray,2.6,d.1.1.1
u4,1,XRAY,"1,9",a.1.1.2
u5,1,x-ray,-1,a.1.10.1
"""


def ids(proteins):
    return [protein.id for protein in proteins]


def reasons(culled):
    return {one.protein.id: (one.reason, one.partner and one.partner.id) for one in culled.removed}


@pytest.fixture
def metadata(tmp_path):
    path = tmp_path / "domains.csv"
    path.write_text(TABLE)
    return path


@pytest.mark.parametrize("criterion", ["sd", "evalue"])
def test_the_link_between_two_unrelated_records_goes(criterion):
    a, b, c = unrelated(3, 40)
    proteins = [joined("both", a, b), a, b, c, a._replace(id="z-copy")]
    culled = cull(proteins, criterion=criterion)
    assert ids(culled.kept) == ["u0", "u1", "u2"]
    assert reasons(culled) == {"both": (criterion, "u1"), "z-copy": ("identical", "u0")}
    assert [ids(cluster) for cluster in culled.clusters] == [["both", "u1", "u0"]]
    backward = cull(proteins[::-1], criterion=criterion, jobs=2)
    assert (backward.kept[::-1], backward.removed[::-1]) == culled[:2]


def test_the_default_catches_a_domain_that_the_sd_score_misses():
    domain = random_protein("domain", 90)
    pair = [
        joined("first", domain, random_protein("x", 400)),
        joined("second", random_protein("y", 401), domain),
    ]
    assert len(cull(pair, criterion="sd").kept) == 2
    assert reasons(cull(pair)) == {"first": ("evalue", "second")}


def test_the_default_falls_back_on_the_sd_score():
    (one,) = unrelated(1)
    (removal,) = cull([one, relative(one, "r", 0.7)], evalue=1e-200).removed
    assert removal.reason == "sd"
    assert removal.evidence.sd.sd > 5


@pytest.mark.parametrize("others", [0, 8])
def test_against_a_smaller_or_larger_reference(others):
    proteins = unrelated(4, 40)
    reference = [relative(proteins[1], "r1", 0.9), proteins[2]._replace(id="r2")]
    culled = cull(proteins, against=reference + unrelated(others, 30, "o"))
    assert reasons(culled) == {"u1": ("evalue", "r1"), "u2": ("identical", "r2")}
    assert {removal.detail for removal in culled.removed} == {"reference"}


@pytest.mark.parametrize("criterion", ["either", "sd", "evalue", "none"])
def test_identical_sequences_always_match(criterion):
    twins = [Protein("b", "AAA"), Protein("a", "aaa"), Protein("x", "XX")]
    assert ids(cull(twins, criterion=criterion).kept) == ["a", "x"]
    assert ids(cull(twins, against=twins[:1], criterion=criterion).kept) == ["x"]


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"min_length": 62}, {"u0": ("length", None), "u1": ("length", None)}),
        ({"single_segment": True}, {"u1": ("segments", None)}),
        ({"xray": True}, {"u2": ("method", None)}),
        ({"max_resolution": 2.5}, dict.fromkeys(["u2", "u3", "u5"], ("resolution", None))),
        ({"one_per_superfamily": True}, {"u0": ("superfamily", "u4")}),
    ],
)
def test_filters(metadata, filters, expected):
    assert reasons(cull(unrelated(6), criterion="none", metadata=metadata, **filters)) == expected


def test_superfamilies_from_headers_and_runs_without_a_dssp_state():
    def domain(name, label, ss3):
        return Protein(name, name * len(ss3), label, Structure(ss3, "?" * len(ss3)))

    proteins = [
        domain("A", "a.1.1.1", "?" * 9 + "H" + "?" * 9),
        domain("C", "a.1.1.2", "H" * 30 + "?" * 10),
        domain("D", "a.1.1.3", "HH"),
    ]
    culled = cull(proteins, criterion="none", max_unassigned=9, one_per_superfamily=True)
    assert reasons(culled) == {"C": ("unassigned", None), "D": ("superfamily", "A")}


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (TABLE.replace("u3,", "other,"), "no row has the id u3"),
        (TABLE.replace("2.6", "fine"), "line 5: the resolution of u3 is 'fine'"),
        (TABLE.replace("Resolution", "Year"), "the column resolution"),
        (TABLE + "u3,1,NMR,,\n", "line 8: u3 has another row, on line 5"),
    ],
)
def test_metadata_that_cannot_answer_is_an_error(metadata, table, message):
    metadata.write_text(table)
    with pytest.raises(InputError, match=message):
        cull(unrelated(6), metadata=metadata, max_resolution=2.5)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"xray": True}, "metadata table"),
        ({"max_unassigned": 9}, "observed 1D"),
        ({"one_per_superfamily": True}, "no SCOP label"),
        ({"criterion": "identity"}, "criterion is one of"),
        ({"evalue": 0}, "above 0"),
    ],
)
def test_options_that_cannot_be_met(options, message):
    with pytest.raises(InputError, match=message):
        cull([Protein("a", "MKW")], **options)


def test_cb497(shared):
    proteins = read_proteins(shared / "data" / "cb513.fa")
    assert len(cull(proteins, criterion="none", min_length=31).kept) == 497
