"""`inspect` and `profile`."""

import json

import pytest

from refalign.spec.pssm import pssm_from_alignment
from tests.formats.samples import ROWS, SAMPLES, SEQUENCE, SS3


@pytest.fixture
def sample(save):
    return lambda name: save(name, SAMPLES[name].text)


def test_inspect_reads_standard_input(refalign_command):
    done = refalign_command("inspect", "-", "--format", "json", stdin=SAMPLES["p1.a3m"].text)
    summary = json.loads(done.stdout)
    assert (summary["format"], summary["records"], summary["proteins"]) == ("a3m", 3, 1)
    assert (summary["first"]["id"], summary["first"]["sequence"]) == ("p1", SEQUENCE)
    assert summary["tracks"]["observed_burial"] == 1
    assert summary["tracks"]["predicted_burial"] == 0


def test_inspect_shows_states_and_what_was_ignored(cli, save, sample):
    path = save("x.fa", f">p1\n{SEQUENCE}\n>empty\n")
    lines = [
        " ".join(s.split()) for s in cli("inspect", path, "--1d", sample("p1.ss2")).out.split("\n")
    ]
    assert f"predicted_ss3 {SS3}" in lines
    assert f"notice {path}, line 3: empty has no residues, and is left out" in lines


def test_inspect_describes_a_library(cli, sample, tmp_path):
    library = tmp_path / "x.lib"
    cli("build", sample("p1.fasta"), "-o", library, "--method", "sw", "--jobs", "1")
    summary = json.loads(cli("inspect", library, "--format", "json").out)
    assert (summary["format"], summary["records"]) == ("library", 1)
    assert "method sw" in summary["notices"][0]


def test_profile_writes_a_pssm_that_reads_back(cli, sample, read):
    written = cli("profile", sample("p1.sto")).out
    assert [list(row) for row in read(written)[0].pssm] == pssm_from_alignment(ROWS)
    tryptophan = written.splitlines()[3 + SEQUENCE.index("W")].split()
    assert len(tryptophan) == 44
    assert sum(map(int, tryptophan[22:42])) == 100


def test_profile_adds_the_1d_term(cli, sample):
    written = cli("profile", sample("p1.pssm"), "--1d", sample("p1.dssp")).out
    header, *rows = (line.split("\t") for line in written.splitlines())
    tryptophan = dict(zip(header, rows[SEQUENCE.index("W")]))
    assert (len(header), len(rows)) == (124, 24)
    assert (tryptophan["ss3"], tryptophan["burial"]) == ("H", "e")
    assert float(tryptophan["W:He"]) == pytest.approx(0.6 * 11 + 0.4 * (4.2 - 0.1))


def test_profile_refuses_unaligned_sequences(cli, save):
    assert "not aligned" in cli("profile", save("x.fa", ">a\nMKV\n>b\nWW\n"), status=2).err
    assert "without gaps" in cli("profile", save("x.fa", ">a\nMKV\n>b\nWWW\n")).err


def test_profile_says_when_it_thins(cli, sample):
    assert "using 2 of the 3 rows" in cli("profile", sample("p1.afa"), "--max-rows", "2").err
