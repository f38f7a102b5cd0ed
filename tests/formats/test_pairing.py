"""1D files find their proteins."""

import pytest

from refalign import InputError, Structure, read_proteins
from tests.formats.samples import BOTH, BURIAL, ROWS, SAMPLES, SCORES, SEQUENCE, SS3, SS3_ONLY, dssp

OTHER = "GSHMTTPEQAIRELAEKYGVSPEE"


@pytest.fixture
def sample(save):
    return lambda name, new_name=None: save(new_name or name, SAMPLES[name].text)


def test_a_folder_pairs_by_stem(sample, save, tmp_path, notices):
    for name in "p1.fasta", "p1.afa", "p1.pssm", "p1.ss2", "p1.acc20", "p1.dssp":
        sample(name)
    save("p2.fa", f">p2\n{OTHER}\n")
    save("README", "Hello\n")
    save(".DS_Store", b"\0\1")
    first, second = read_proteins(tmp_path, notify=notices.append)
    assert first == ("p1", SEQUENCE, "a protein", BOTH, BOTH, SCORES, ROWS)
    assert second == ("p2", OTHER, "", None, None, None, None)
    assert [notice.split("/")[-1] for notice in notices] == [
        "README: ignored, as it is in no known format"
    ]
    assert read_proteins(*sorted(tmp_path.glob("p*"))) == [first, second]


def test_files_named_after_ids_join_a_file_of_many(sample, save):
    everything = save("all.fa", f">p2\n{OTHER}\n>p1\n{SEQUENCE}\n")
    found = read_proteins(sample("p1.ss2"), sample("p1.pssm"), everything)
    assert [(p.id, p.predicted, p.pssm) for p in found] == [
        ("p2", None, None),
        ("p1", SS3_ONLY, SCORES),
    ]


def test_profiles_join_the_rows_of_a_table(sample):
    (protein,) = read_proteins(sample("p1.pssm"), sample("p1.tsv", "all.tsv"))
    assert (protein.observed, protein.pssm) == (BOTH, SCORES)


def test_a_short_peptide_does_not_make_a_structure_fit(sample, save):
    with pytest.raises(InputError, match="different protein"):
        read_proteins(sample("p1.fasta"), structures=[save("x.dssp", dssp(("A", range(4))))])


def test_files_that_give_one_id_are_told_apart_by_their_stems(save, tmp_path, notices):
    save("kinase.a3m", ">101\nMKV\n>x\nM-V\n")
    save("lyase.a3m", ">101\nWWC\n>x\nW-C\n")
    found = read_proteins(tmp_path, notify=notices.append)
    assert [(p.id, p.description) for p in found] == [("kinase", "101"), ("lyase", "101")]
    assert notices == ["2 files call their protein 101; each takes its file's name"]


def test_namesakes_of_one_format_stay_apart(sample):
    assert len(read_proteins(sample("p1.fasta", "a/x.fa"), sample("p1.fasta", "b/x.fa"))) == 2


def test_missing_residues_have_unknown_states(sample, save, notices):
    structure = save("1abc.dssp", dssp(("A", [*range(2, 10), *range(14, 23)])))
    (protein,) = read_proteins(sample("p1.pssm"), structures=[structure], notify=notices.append)
    assert protein.observed == tuple(f"??{track[2:10]}????{track[14:23]}?" for track in BOTH)
    assert "cover 17 of the 24 residues" in notices[0]


@pytest.mark.parametrize("neighbours", ["", f">p2\n{OTHER}\n"])
def test_tags_and_a_mutation_are_allowed(neighbours, sample, save):
    variant = SEQUENCE[2:18] + "A" + SEQUENCE[19:]
    path = save("q.fa", f">q\nGSHHHHHH{variant}\n{neighbours}")
    observed = read_proteins(path, structures=[sample("p1.dssp")])[0].observed
    assert observed == Structure("?" * 8 + SS3[2:], "?" * 8 + BURIAL[2:])


def test_the_fullest_chain_is_taken_unless_one_is_named(sample, save):
    path = save("x.dssp", dssp(("A", range(12)), ("AB", range(24)), ("AC", range(6, 24))))
    assert [protein.id for protein in read_proteins(path)] == ["x_A", "x_AB", "x_AC"]
    query = sample("p1.fasta")
    assert read_proteins(query, structures=[path])[0].observed == BOTH
    assert read_proteins(query, structures=[f"{path}:AC"])[0].observed.ss3 == "?" * 6 + SS3[6:]
    with pytest.raises(InputError, match="no record or chain is called 'B'"):
        read_proteins(f"{path}:B")


@pytest.mark.parametrize("name", ["p1.ss2", "p1.dssp", "p1.ss", "p1.tsv"])
@pytest.mark.parametrize("query", ["p1", "q"])
def test_a_different_protein_is_refused_by_name(name, query, sample, save):
    path = save("query.fa", f">{query}\n{OTHER}W\n")
    with pytest.raises(InputError, match=f"{name}: p1 .* is a different protein from {query}"):
        read_proteins(path, structures=[sample(name)])


def test_a_different_protein_under_the_same_stem_is_refused(sample, save):
    with pytest.raises(InputError, match="different protein from q"):
        read_proteins(save("p1.fa", f">q\n{OTHER}\n"), sample("p1.ss2"))


def test_a_folder_of_states_may_hold_other_proteins(sample, save, tmp_path, notices):
    sample("p1.ss2", "1d/p1.ss2")
    save("1d/p2.fas", f">p2\n{OTHER}\n{'C' * 24}\n")
    found = read_proteins(sample("p1.fasta"), structures=[tmp_path / "1d"], notify=notices.append)
    assert found[0].predicted == SS3_ONLY
    assert "p2.fas" in notices[0]


def test_states_without_residues_need_their_sequences(sample):
    with pytest.raises(InputError, match="give the FASTA file"):
        read_proteins(sample("p1.ss"))
    with pytest.raises(InputError, match="holds no 1D states"):
        read_proteins(sample("p1.fasta"), structures=[sample("p1.pssm")])


def test_exact_burial_prevails_over_accpro_two_states(sample, save):
    crude = save("p1.acc", f">p1\n{'-' * 24}\n")
    files = [crude, sample("p1.ss"), sample("p1.acc20")]
    assert read_proteins(sample("p1.fasta"), *files)[0].predicted == BOTH
    assert read_proteins(sample("p1.fasta"), structures=files)[0].predicted == BOTH


def test_a_given_prediction_replaces_the_one_in_an_alignment(sample, save):
    coil = save("mine.fas", f">p1\n{SEQUENCE}\n{'C' * 24}\n")
    assert read_proteins(sample("p1.a3m"), structures=[coil])[0].predicted.ss3 == "-" * 24


def test_notices_are_bounded(save, tmp_path, notices):
    for number in range(40):
        save(f"{number}.fa", ">a\nM-K\n>a\nMKVL-\n" * 50)
    assert len(read_proteins(tmp_path, notify=notices.append)) == 4000
    assert len(notices) == 21
    assert notices[0].endswith("(and 99 more like it)")
