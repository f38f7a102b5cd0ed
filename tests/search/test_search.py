import math
import random

import pytest

import refalign
from refalign import InputError, Protein, search_proteins
from refalign.report.formats import result_lines
from refalign.search import scanner
from refalign.search.methods import named_method
from refalign.search.options import Options
from refalign.spec import gpssm
from tests.proteins import joined, random_protein, relative, unrelated

QUERY = random_protein("query", 80)


def hits(query, targets, **options):
    (result,) = search_proteins(query, targets, **options)
    return result.hits


def ids(found):
    return [hit.target.id for hit in found]


@pytest.mark.parametrize("method", ["sw", "pssm-sw", "o2o"])
def test_relatives_rank_first_and_alone_are_significant(method):
    targets = [*unrelated(40), relative(QUERY, "far", 0.5), relative(QUERY, "near", 0.8)]
    assert ids(hits(QUERY, targets, method=method, evalue=1e-3)) == ["near", "far"]


def test_every_score_and_alignment_is_the_definition_s():
    targets = unrelated(12)
    for hit in hits(QUERY, targets, gap_open=5.5, matrix="PAM250", evalue=math.inf):
        expected = refalign.align(QUERY, hit.target.sequence, gap_open=5.5, matrix="PAM250")
        assert hit.alignment == expected


@pytest.mark.parametrize("with_pssm", [False, True])
def test_the_methods_profile_is_the_gpssm(with_pssm):
    rng = random.Random(0)
    pssm = [[rng.randint(-9, 12) for _ in range(20)] for _ in QUERY.sequence]
    method = named_method(Options("o2o"))
    profile = method.profile(method.query(QUERY._replace(pssm=pssm if with_pssm else None)))
    pssm = pssm if with_pssm else gpssm.blosum62_pssm(QUERY.sequence)
    assert list(profile) == gpssm.gpssm(pssm, QUERY.observed)


@pytest.mark.parametrize(("target_count", "query_count"), [(1, 150), (30, 60), (1100, 40)])
def test_chance_hits_are_as_many_as_promised(target_count, query_count):
    """Within about three standard deviations of the 45 or more that are expected."""
    evalue = 0.3 if target_count == 1 else 1.5
    queries, targets = unrelated(query_count, 30, "q"), unrelated(target_count, 40)
    results = search_proteins(queries, targets, method="sw", evalue=evalue)
    assert 0.55 < sum(len(result.hits) for result in results) / (evalue * query_count) < 1.6


def test_evalues_hold_when_most_targets_are_relatives():
    family = [relative(QUERY, f"r{k}", 0.25 + k % 50 / 100) for k in range(1050)]
    (alone,) = hits(QUERY, family[20:21], method="sw")
    crowded = {hit.target.id: hit for hit in hits(QUERY, family, method="sw")}["r20"]
    assert alone.evalue < 1e-8
    assert crowded.forward.log_p == pytest.approx(alone.forward.log_p, rel=0.2)


@pytest.mark.parametrize("letters", ["Q", "QPQS", "LLIVAF", "CCGKS"])
@pytest.mark.parametrize("both_ways", [False, True])
def test_a_shared_composition_is_not_significant(letters, both_ways, tmp_path):
    rng = random.Random(letters)
    query, stranger = ("".join(rng.choices(letters, k=70)) for _ in range(2))
    kin = relative(QUERY, "kin", 0.8).sequence + stranger
    targets = [*unrelated(40), Protein("stranger", stranger), Protein("kin", kin)]
    if both_ways:
        targets = refalign.build_library(targets, tmp_path / "library", method="pssm-sw")
    found = hits(Protein("q", QUERY.sequence + query), targets, method="pssm-sw", evalue=1e-3)
    assert set(ids(found)) == {"kin"}


def test_copies_of_one_target_do_not_make_another_significant():
    by_score = sorted(unrelated(30), key=lambda one: refalign.score(QUERY, one))
    copies = [relative(by_score[0], f"copy{k}", 0.99) for k in range(1100)]
    assert hits(QUERY, [*copies, by_score[-1]], method="sw", evalue=0.05) == []


def test_a_relative_is_found_among_exact_copies_of_another_target():
    copies = [random_protein("other", 30)._replace(id=f"copy{k}") for k in range(1100)]
    assert ids(hits(QUERY, [*copies, relative(QUERY, "kin", 0.8)], method="sw")) == ["kin"]


@pytest.mark.parametrize("row", ["MKW", QUERY.sequence * 2])
@pytest.mark.parametrize(
    "use",
    [
        lambda protein: hits(protein, [QUERY], method="pssm-sw"),
        lambda protein: refalign.align_proteins(protein, QUERY),
        lambda protein: refalign.predict_proteins([protein]),
        refalign.make_profile,
    ],
)
def test_an_alignment_of_another_protein_is_refused(row, use):
    with pytest.raises(InputError, match="query has 1D states or a profile of another length"):
        use(QUERY._replace(alignment=[row, row]))


@pytest.mark.parametrize("sequence", ["X" * 30, "A", "W" * 40])
def test_degenerate_proteins_have_an_answer(sequence):
    odd = Protein("odd", sequence)
    assert hits(odd, [odd, *unrelated(3)], method="sw", evalue=1e-300) == []
    assert hits(QUERY, [odd], method="sw", evalue=1e-3) == []


def test_results_depend_on_neither_jobs_nor_order(monkeypatch):
    monkeypatch.setattr(scanner, "WORTH_SHARING", 0)
    targets = [*unrelated(30), relative(QUERY, "near", 0.8)]

    def text(queries, targets, jobs):
        results = search_proteins(queries, targets, method="o2o", jobs=jobs)
        return list(result_lines(results, "json"))

    for queries in [QUERY], unrelated(12, 30):  # targets are shared out; queries are
        assert text(queries, targets, 1) == text(queries, targets[::-1], 2)


def test_a_target_without_structure_changes_no_other_score():
    bare, near = Protein("bare", QUERY.sequence), relative(QUERY, "near", 0.8)
    notices = []
    both = hits(QUERY, [bare, near], method="o2o", notify=notices.append)
    (alone,) = hits(QUERY, [near], method="o2o")
    assert {hit.target.id: hit.alignment for hit in both}["near"] == alone.alignment
    assert "bare" in notices[0]


def test_every_domain_of_a_pair_is_reported():
    x, y, linker = random_protein("x"), random_protein("y"), random_protein("linker", 150)
    found = hits(joined("xy", x, y), [joined("yyx", y, linker, y, linker, x)], method="sw")
    places = {(round(h.alignment.a_end / 30), round(h.alignment.b_end / 30)) for h in found}
    assert places == {(4, 2), (4, 9), (2, 16)}


def test_one_domain_s_hits_do_not_crowd_out_another_s():
    x, y = random_protein("x"), random_protein("y")
    targets = [relative(x, f"x{k}", 0.9) for k in range(20)] + [relative(y, "y0", 0.6)]
    found = hits(joined("xy", x, y), targets, method="sw", max_hits=5)
    assert len(found) == 5
    assert ids(found)[-1] == "y0"


def test_iteration_reaches_a_relative_through_the_background():
    steps = [QUERY]
    for k in range(4):
        steps.append(relative(steps[-1], f"step{k}", 0.62))
    background = [relative(step, f"b{step.id}{k}", 0.8) for step in steps[1:4] for k in range(3)]
    targets = [steps[-1], *unrelated(10)]
    assert hits(QUERY, targets, method="pssm-sw", evalue=1e-4) == []
    assert ids(hits(QUERY, targets, method="pssm-sw", evalue=1e-4, background=background)) == [
        "step3"
    ]


def test_topits_ranks_by_z_score():
    query = QUERY._replace(predicted=QUERY.observed)
    found = hits(query, [relative(QUERY, "near", 0.6), *unrelated(39)], method="topits", evalue=40)
    z = [hit.ranking_score for hit in found]
    assert (ids(found)[0], z) == ("near", sorted(z, reverse=True))
    assert (sum(z), sum(x * x for x in z)) == pytest.approx((0, 39), abs=1e-9)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"method": "o2o"}, "no target has any"),
        ({"method": "o2o", "matrix": "PAM30"}, "fixed"),
        ({"method": "sw", "iterations": 3}, "no profile"),
        ({"method": "sw", "combine": "fisher"}, "only a library"),
        ({"method": "blast"}, "no method"),
    ],
)
def test_options_that_would_do_nothing_are_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        hits(QUERY, [Protein("bare", "ACDEF")], **options)
