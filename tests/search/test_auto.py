import math
import random
from pathlib import Path

import pytest

import refalign
from refalign import InputError, Protein, build_library, read_proteins, search_proteins
from refalign.search.auto import matcher, sketches
from refalign.search.auto.enrich import enrich
from refalign.search.auto.method import LetterMethod, chance
from refalign.search.auto.pools import PlainPool, Pool
from refalign.search.auto.stored import links_of, with_links
from refalign.spec import sketch
from refalign.spec.evidence import Chance

EXAMPLE = Path(refalign.__file__).parent / "example"
UBIQUITIN = "MQIFVKTLTGKTITLEVEPSDTIENVKAKIQDKEGIPPDQQRLIFAGKQLEDGRTLSDYNIQKESTLHLVLRLRGG"
NEDD8 = "MLIKVKTLTGKEIEIDIEPTDKVERIKERVEEKEGIPPQQQRLIYSGKQMNDEKTAADYKILGGSVLHLVLALRGG"
SUMO1 = "EYIKLKVIGQDSSEIHFKVKMTTHLKKLKESYCQRQGVPMNSLRFLFEGQRIADNHTPKELGMEEEDVIEVYQEQTGG"
SRC_SH3 = "TFVALYDYESRTETDLSFKKGERLQIVNNTEGDWWLAHSLSTGQTGYIPSNYVAPS"
SPECTRIN_SH3 = "ELVLALYDYQEKSPREVTMKKGDILTLLNSTNKDWWKVEVNDRQGFVPAAYVKKLD"
BPTI = "RPDFCLEPPYTGPCKARIIRYFYNAKAGLCQTFVYGGCRAKRNNFKSAEDCMRTCGGA"
TARGETS = [
    Protein(*x) for x in {"nedd8": NEDD8, "sumo": SUMO1, "sh3": SPECTRIN_SH3, "bpti": BPTI}.items()
]


def search(sequence, targets, **options):
    (result,) = search_proteins(Protein("query", sequence), targets, **options)
    return result.hits


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return build_library(TARGETS, tmp_path_factory.mktemp("auto") / "library")


def test_relatives_are_found_with_or_without_a_library(library):
    for targets in TARGETS, library:
        hits = search(UBIQUITIN, targets, evalue=0.001)
        assert [hit.target.id for hit in hits] == ["nedd8", "sumo"]
        assert hits[0].alignment.cigar == "76M"


def test_a_remote_globin_is_found_that_smith_waterman_misses():
    (query,) = read_proteins(EXAMPLE / "query.fa")
    globins = [one for one in read_proteins(EXAMPLE / "targets.fa") if "lobin" in one.description]

    def found(method):
        hits = search(query.sequence, globins, method=method, evalue=1e-4)
        return {hit.target.id for hit in hits}

    assert found("auto") > found("sw")


def test_a_pairs_p_value_does_not_depend_on_the_other_targets():
    (alone,) = search(UBIQUITIN, TARGETS[1:2], iterations=1)
    (among,) = (hit for hit in search(UBIQUITIN, TARGETS, iterations=1) if hit.target.id == "sumo")
    assert among.log_evalue == pytest.approx(alone.log_evalue + math.log(len(TARGETS)))


def test_order_jobs_and_cut_off_change_nothing():
    queries = [Protein("u", UBIQUITIN), Protein("s", SRC_SH3)]
    expected = list(search_proteins(queries, TARGETS))
    assert list(search_proteins(queries, TARGETS[::-1], jobs=2)) == expected
    assert search(UBIQUITIN, TARGETS, evalue=0.001) == expected[0].hits[:2]
    assert search(UBIQUITIN, TARGETS, evalue=0) == []


def test_an_extended_library_equals_a_rebuilt_one(library, tmp_path):
    build_library(TARGETS[1:], tmp_path / "library")
    assert build_library(TARGETS[:1], tmp_path / "library").templates == library.templates
    names = [template.id for template in library.templates]
    kin = {
        one.id: [names[link.number] for link in links_of(one) if link.is_kin]
        for one in library.templates
    }
    assert kin == {"nedd8": ["sumo"], "sumo": ["nedd8"], "sh3": [], "bpti": []}


def test_a_background_enriches_and_is_not_reported():
    fragment = UBIQUITIN[:40]  # the whole is certain without any help
    (without,) = search(fragment, TARGETS[1:2])
    (helped,) = search(fragment, TARGETS[1:2], background=[Protein("n", NEDD8)])
    assert helped.target.id == "sumo" and helped.log_evalue < without.log_evalue


@pytest.mark.parametrize("whole_below", [matcher.WHOLE_BELOW, 0])
def test_every_repeat_and_domain_is_reported(whole_below, monkeypatch):
    monkeypatch.setattr(matcher, "WHOLE_BELOW", whole_below)
    target = Protein("t", SPECTRIN_SH3 + NEDD8 * 3)
    hits = search(UBIQUITIN + SRC_SH3, [target], evalue=0.001, iterations=1)
    middles = [list(hit.alignment.pairs())[25] for hit in hits]
    assert sorted((i // 76, (j + 20) // 76) for i, j in middles) == [(0, 1), (0, 2), (0, 3), (1, 0)]


def test_a_very_long_alignment_comes_from_the_letters(monkeypatch):
    monkeypatch.setattr(matcher, "LONGEST_SIDE", 50)
    (hit,) = search(UBIQUITIN, TARGETS[:1], iterations=1)
    assert hit.evalue < 1e-6 and len(hit.alignment.steps) > 70


def test_iteration_does_not_spread_into_a_neighbouring_domain():
    targets = [Protein("joined", NEDD8 + SPECTRIN_SH3), Protein("sh3", SRC_SH3)]
    hits = search(UBIQUITIN, targets, iterations=5, evalue=0.001)
    assert [hit.target.id for hit in hits] == ["joined"]
    assert hits[0].alignment.b_end <= len(NEDD8) + 3


def test_a_crowded_domain_leaves_room_in_the_profile_for_another(monkeypatch):
    monkeypatch.setitem(enrich.__globals__, "DEEPEST", 2)
    crowd = [Protein(str(k), NEDD8[k:]) for k in range(5)]
    query = Protein("q", UBIQUITIN + SRC_SH3)

    def enriched(targets):
        (entry,) = enrich([query], [LetterMethod().query(query)], [PlainPool(targets)])
        return entry.letters[-15:]

    assert enriched([*crowd, TARGETS[2]]) != enriched(crowd)


@pytest.mark.parametrize("letters", ["Q", "QPQS", "LLIVAF", "CCGKS", "EEKKLAQ", "ST", "GPP", "X"])
def test_a_shared_composition_is_not_significant(letters):
    rng = random.Random(letters)
    query, *targets = ("".join(rng.choices(letters, k=70)) for _ in range(4))
    assert search(query, [Protein("t", target) for target in targets], evalue=0.001) == []


def test_unrelated_coiled_coils_are_not_significant():
    rng, outside = random.Random(0), "EEEKKKQQRRASDN"
    heptad = "LLIVN", outside, outside, "LLLA", "EEKQ", outside, "EKKQR"
    query, *targets = ("".join(map(rng.choice, heptad * 25)) for _ in range(4))
    assert search(query, [Protein("t", target) for target in targets], evalue=0.001) == []


def test_membrane_proteins_of_different_families_find_only_themselves():
    names = "AGRB_CLOPS", "ARNE_AERHH", "PLSY_DESAG"
    proteins = [one for one in read_proteins(EXAMPLE / "targets.fa") if one.id.endswith(names)]
    results = search_proteins(proteins, proteins, evalue=0.02)
    assert [[hit.target.id for hit in result.hits] for result in results] == [
        [one.id] for one in proteins
    ]
    assert len(proteins) == 3


def test_each_domain_of_a_long_query_has_its_own_nearest(library, monkeypatch):
    for name, value in {"ONE_DOMAIN": 80, "WINDOW": 60, "STEP": 30}.items():
        monkeypatch.setattr(sketch, name, value)
    query = LetterMethod().query(Protein("q", BPTI + SPECTRIN_SH3))
    nearest = sketches.Sketches(library.templates, range(4)).likeness(query, most=1)
    assert {"bpti", "sh3"} <= {library.templates[t].id for t in nearest}


@pytest.mark.parametrize(
    "sequence, other",
    [(SUMO1, BPTI), (SUMO1 + SRC_SH3 + BPTI + NEDD8, (UBIQUITIN + SPECTRIN_SH3 + BPTI)[::-1] * 2)],
    ids=["short", "long"],
)
def test_a_false_hit_that_joins_a_profile_stays_doubtful(sequence, other, monkeypatch, tmp_path):
    monkeypatch.setattr(Pool, "inclusion", 900)
    monkeypatch.setattr(Chance, "rare", Chance.unremarkable)
    strangers = [Protein("own", sequence), Protein("stranger", other)]
    library = build_library(strangers, tmp_path / "library")
    first, second = library.templates
    assert len(links_of(first)) == len(links_of(second)) == 2
    hits = search(sequence, library, evalue=100)
    stranger = next(hit for hit in hits if hit.target.id == "stranger")
    untempered = matcher.Match(matcher.Matcher(first), second, math.inf).evidence
    assert chance().log_p(untempered) < math.log(1e-6) and stranger.evalue > 1e-3


def test_a_weak_link_does_not_hide_a_direct_hit(library):
    weakened = [
        with_links(one, [link._replace(trust=-30) for link in links_of(one)])
        for one in library.templates
    ]
    (alone,) = search(UBIQUITIN, TARGETS[1:2], iterations=1)
    hits = search(UBIQUITIN, library._replace(templates=weakened), iterations=1, evalue=0.001)
    assert hits[1].target.id == "sumo"
    assert hits[1].forward.log_p <= alone.forward.log_p + math.log(2) + 0.01


def test_tiny_proteins_are_searched():
    assert all(hit.evalue > 0.01 for hit in search("W", [Protein("a", "M"), *TARGETS]))


def test_there_are_no_directions_to_combine(library):
    with pytest.raises(InputError, match="nothing to combine"):
        search(UBIQUITIN, library, combine="best")
