import os

import pytest

from refalign import Protein, Structure, predict_proteins, read_proteins
from refalign.predict import model, predict
from refalign.spec.features import features
from refalign.spec.network import run_network

PROTEIN_G = "MTYKLILNGKTLKGETTTEAVDAATAEKVFKQYANDNGVDGEWTYDDATKTFTVTE"


@pytest.mark.parametrize("name", [model.STRUCTURE, model.MATCHING])
def test_the_shipped_networks_run_as_defined(name):
    protein = Protein("p", "MKXWLE", alignment=["MKXWLE", "-R-FI-"])
    expected = run_network(model.shipped_network(name), features(protein))
    assert model.network_outputs(name, protein) == expected


def test_the_weights_are_under_a_megabyte():
    assert os.path.getsize(model.WEIGHTS) < 1_000_000


def test_accuracy_on_unseen_folds(shared):
    import gzip

    with gzip.open(shared / "data" / "scop40_1d.tsv.gz", "rt") as file:
        rows = [line.split("\t") for line in file if "\tdev\t" in line][::60]
    reduce = str.maketrans("GIBTS", "HHE--")
    pairs = [p for row in rows for p in zip(predict(row[3]).ss3, row[4].translate(reduce))]
    assert sum(x == y for x, y in pairs) / len(pairs) > 0.66


def test_given_states_are_not_copied_but_an_alignment_is_used():
    bare, strands = Protein("p", PROTEIN_G), Structure("E" * 56, "b" * 56)
    assert predict(bare._replace(observed=strands, predicted=strands)) == predict(PROTEIN_G.lower())
    assert predict(bare._replace(alignment=[PROTEIN_G, "P" * 56])) != predict(bare)
    prolines = [[9 if a == 14 else -4 for a in range(20)]] * 56
    assert predict(bare._replace(pssm=prolines)) != predict(bare)


@pytest.mark.parametrize("sequence", ["M", "XXXX", "UOBJZ*"])
def test_odd_sequences_get_a_state_for_each_residue(sequence):
    ss3, burial = predict(sequence)
    assert len(ss3) == len(burial) == len(sequence)
    assert set(ss3) <= set("HE-") and set(burial) <= set("be")


def test_the_command_writes_what_search_reads(cli, tmp_path):
    (tmp_path / "in.fa").write_text(f">g protein G\n{PROTEIN_G}\n>short\nMKW\n")
    cli("predict", tmp_path / "in.fa", "--format", "tsv", "-o", tmp_path / "out.tsv", "-j", 1)
    proteins = read_proteins(tmp_path / "out.tsv")
    assert [protein.predicted for protein in proteins] == list(predict_proteins(proteins))
    assert f"     ss3 {predict(PROTEIN_G).ss3}\n" in cli("predict", tmp_path / "in.fa").out
