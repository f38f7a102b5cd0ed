import json
import subprocess
import sys
from pathlib import Path

import pytest

import refalign
from refalign.evaluate import read_ids
from tests.conftest import ROOT
from tests.proteins import unrelated, write_fasta

SW = "--method sw -j 1"
DNA = "ACGTTGCAAGCT" * 2


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("set").mkdir()
    write_fasta(Path("set.fa"), unrelated(4, 30))
    write_fasta(Path("set/one.fa"), unrelated(1, 30))
    Path("set/q.a3m").write_text(">q\nMKWCHE\n>r\nMKW-HE\n")
    Path("q.horiz").write_text("Pred: CHHHHC\n  AA: MKWCHE\n")
    Path("matrix").write_text("  A C\nA 1 0\nC 0 1\n")


@pytest.fixture
def library(cli):
    cli("build", "set/one.fa", "-o", "set.lib", *SW.split())


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (f"search set.fa set {SW} -o set/one.fa", "is an input"),
        (f"search set set.fa {SW} --format a3m -o set", "is an input"),
        (f"search set/q.a3m set.fa {SW} --query-1d q.horiz -o q.horiz", "is an input"),
        (f"search set.fa set.fa {SW} -o new/", "names a folder"),
        ("align MKW set/q.a3m:q -o set/q.a3m", "is an input"),
        ("align AC AC --matrix matrix -o matrix", "is an input"),
        ("predict set.fa -o set.fa", "is an input"),
        ("predict set -o set/one.fa", "is an input"),
        ("cull set --log set/one.fa", "is an input"),
        ("audit set set.fa -o set.fa", "is an input"),
        ("split set.fa --fasta parts -o parts/train.fa", "of its own"),
        ("audit - -", "only one"),
        ("build set.fa -o -", "a library is a file"),
        ("search  set.fa", "is empty"),
        ("golden -o ", "is empty"),
        ("split set.fa --fasta ", "is empty"),
        ("align mkw MKW", "capital letters"),
        ("align MKW MKW --query-1d q.horiz", "go with a file"),
        ("align set.fa MKW", "as in FILE:"),
        (f"align {DNA} {DNA}", "DNA or RNA"),
    ],
)
def test_a_slip_is_named_and_changes_no_file(cli, command, cause):
    before = contents()
    assert cause in cli(*command.split(" "), status=2).err
    assert contents() == before


@pytest.mark.usefixtures("library")
def test_a_library_is_neither_replaced_nor_taken_for_text(cli):
    assert "is a library" in cli("inspect", "set.fa", "-o", "set.lib", status=2).err
    assert "only be searched" in cli("cull", "set.lib", status=2).err


def test_standard_input_is_not_replaced():
    before = contents()
    with open("set.fa") as file:
        words = [sys.executable, "-m", "refalign", "inspect", "-", "-o", file.name]
        done = subprocess.run(words, stdin=file, env={"PYTHONPATH": str(ROOT)}, capture_output=True)
    assert b"is an input" in done.stderr
    assert contents() == before


def test_a_result_beside_the_inputs_can_be_written_again(cli):
    for _ in range(2):
        cli("search", "set/one.fa", "set", *SW.split(), "-o", "set/hits.txt")
    assert Path("set/hits.txt").read_text().startswith("Query")


def test_the_output_s_name_chooses_the_format_unless_one_is_given(cli):
    cli("align", "MKW", "MK W", "-o", "pair.JSON")
    assert json.loads(Path("pair.JSON").read_text())["cigar"] == "3M"
    cli("align", "MKW", "MKW", "-o", "pair.json", "--format", "pairwise")
    assert Path("pair.json").read_text().startswith("Score")
    cli("profile", "set/q.a3m", "-o", "copy.a3m")
    assert Path("copy.a3m").read_text().startswith(">q\n")
    with pytest.raises(refalign.InputError, match="choose from"):
        list(refalign.result_lines([], "csv"))


def test_an_output_s_permissions_are_respected(cli):
    old = Path("old.txt")
    old.touch(0o600)
    cli("align", "MKW", "MKW", "-o", old)
    assert old.stat().st_mode & 0o777 == 0o600
    old.chmod(0o444)
    assert "write-protected" in cli("align", "MKW", "MKW", "-o", old, status=2).err


def test_evaluate_takes_a_chosen_record_as_search_does():
    assert read_ids("set/q.a3m:q") == ["q"]


@pytest.mark.parametrize("name", ["aligned.fa", "aligned.afa"])
def test_a_data_set_in_aligned_fasta_keeps_every_row(cli, name):
    Path(name).write_text(">a\nPPGG-PPGG\n>b\nMKW-CHE--\n")
    kept = cli("cull", name, "-j", 1, "--criterion", "evalue")
    assert kept.out == ">a\nPPGGPPGG\n>b\nMKWCHE\n"
    assert "one protein" not in kept.err
    assert "b\tq\tidentical" in cli("audit", name, "set/q.a3m", "-j", 1, status=1).out
    assert "\nb\t" in cli("split", name, "-j", 1, "--folds", 2).out
    assert "\na\tb\t" in cli("sd", name, "-j", 1).out
    assert len(refalign.cull(name, criterion="none").kept) == 2
    assert len(refalign.audit(name, "set/q.a3m").leaks) == 1


def test_a_data_set_in_clustal_is_not_cut_to_its_first_row(cli):
    Path("rows.aln").write_text("CLUSTAL W\n\na PPGG-PPGG\nb MKW-CHE--\n")
    assert "this is an alignment" in cli("audit", "rows.aln", "set.fa", status=2).err
