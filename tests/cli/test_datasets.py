import json
import subprocess
import sys

import pytest

from refalign import read_proteins, sd_score
from tests.conftest import ROOT
from tests.proteins import relative, unrelated, write_fasta

PROTEINS = [*unrelated(4, 30), relative(unrelated(1, 30)[0], "r0", 0.95)]


@pytest.fixture
def fasta(tmp_path):
    return write_fasta(tmp_path / "set.fa", PROTEINS)


def table(text):
    header, *rows = (line.split("\t") for line in text.splitlines())
    return [dict(zip(header, row)) for row in rows]


def test_sd(cli, fasta):
    whole = cli("sd", fasta, "-j", 1).out
    assert whole.startswith("a\tb\tscore\tmean\tsigma\tsd\tidentity\terror\thssp\n")
    assert len(table(whole)) == 10
    assert "".join(cli("sd", fasta, "-j", 1, "--shard", f"{k}/2").out for k in (1, 2)) == whole
    (row,) = json.loads(cli("sd", fasta, "-j", 1, "--min-sd", 5, "--format", "json").out)
    assert tuple(row.values()) == sd_score(PROTEINS[0], PROTEINS[4])[:-1]
    assert len(table(cli("sd", fasta, fasta, "-j", 1, "-n", 2, "--mode", "local").out)) == 25


def test_cull_says_why_each_record_went(cli, fasta, tmp_path):
    kept, log = tmp_path / "kept.fa", tmp_path / "log.tsv"
    said = cli("cull", fasta, "-j", 1, "--criterion", "sd", "-o", kept, "--log", log).err
    (row,) = table(log.read_text())
    assert {row["id"], row["partner"]} == {"u0", "r0"}
    assert float(row["sd"]) > 5
    assert [one.id for one in read_proteins(kept)] == [p.id for p in PROTEINS if p.id != row["id"]]
    assert "kept 4 of 5; removed 1 by sd" in said
    printed = cli("cull", fasta, "--criterion", "none", "--min-length", 31)
    assert "removed u0: reason length, detail 30" in printed.err
    assert printed.out.count(">") == 3


def test_no_output_replaces_an_input_or_another_output(cli, fasta, tmp_path):
    before = fasta.read_text()
    cli("cull", fasta, "--log", fasta, status=2)
    cli("cull", fasta, "--log", tmp_path / "x", "-o", tmp_path / "x", status=2)
    cli("split", fasta, "--parts", "set=1,rest=1", "--fasta", tmp_path, status=2)
    assert fasta.read_text() == before


def test_what_split_writes_passes_audit(cli, fasta, tmp_path):
    folder = tmp_path / "parts"
    rows = table(cli("split", fasta, "-j", 1, "--folds", 2, "--fasta", folder).out)
    assert [row["id"] for row in rows] == [one.id for one in PROTEINS]
    assert rows[0]["part"] == rows[4]["part"]
    clean = cli("audit", folder / "fold1.fa", folder / "fold2.fa", "-j", 1)
    assert table(clean.out) == []
    assert "expected by chance: 0.01" in clean.err


def test_audit_exits_1_on_a_leak(cli, tmp_path):
    train = write_fasta(tmp_path / "train.fa", PROTEINS[:4])
    test = write_fasta(tmp_path / "test.fa", PROTEINS[4:])
    (row,) = table(cli("audit", train, test, "-j", 1, status=1).out)
    assert (row["train"], row["test"], row["reason"]) == ("u0", "r0", "evalue")
    assert float(row["evalue"]) < 1e-6


@pytest.mark.parametrize("command", ["sd", "cull", "audit"])
def test_mpi_gives_the_same_bytes(cli, fasta, command):
    pytest.importorskip("mpi4py")
    launch = ["mpiexec", "-n", "3", sys.executable, "-m", "mpi4py.futures", "-m", "refalign"]
    arguments = [command, *[fasta] * (2 if command == "audit" else 1)]
    done = subprocess.run([*launch, *arguments, "--mpi"], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout == cli(*arguments, "-j", 1, status=done.returncode).out
