import gzip
import io
import json
import os
import pty
import shutil
import signal
import subprocess
import sys
import time

import pytest

from refalign import read_proteins
from tests.conftest import ROOT
from tests.proteins import random_protein, relative, unrelated, write_fasta, write_table

QUERY = random_protein("query", 70)
NEAR = relative(QUERY, "sp|P1|near", 0.85)
GAPPED = NEAR._replace(
    id="gapped", sequence=NEAR.sequence[:30] + "PPP" + NEAR.sequence[30:50] + NEAR.sequence[52:]
)
COMMAND = [sys.executable, "-m", "refalign"]


@pytest.fixture
def files(tmp_path):
    targets = [GAPPED._replace(description="tab\there \x1b[31m é"), NEAR, *unrelated(6)]
    return write_fasta(tmp_path / "q.fa", [QUERY]), write_fasta(tmp_path / "t.fa", targets)


@pytest.fixture
def long_search(tmp_path):
    many = write_fasta(tmp_path / "many.fa", unrelated(20, 200) * 1000)
    few = write_fasta(tmp_path / "few.fa", unrelated(10, 10))
    return [*COMMAND, "search", many, few, "-m", "sw", "-j", "2"]


def test_the_table_is_plain_text(cli, files):
    lines = cli("search", *files, "-m", "sw", "-e", "0.001").out.splitlines()
    assert lines[1] == "2 of 8 targets reported, by sw"
    assert [line.split()[0] for line in lines[3:6]] == ["Target", "sp|P1|near", "gapped"]
    assert lines[5].endswith("tab here  [31m é")


def test_the_formats_agree(cli, files):
    def output(name):
        return cli("search", *files, "-m", "sw", "-e", "0.001", "--format", name).out

    hit = json.loads(output("json"))[0]["hits"][1]
    blast = output("blast-tab").splitlines()[1].split("\t")
    header, _, row = (line.split("\t") for line in output("tsv").splitlines())
    assert dict(zip(header, row))["cigar"] == hit["cigar"] == "30M3D20M2I18M"
    assert blast[:2] + blast[3:4] + blast[5:10] == [
        "query",
        "gapped",
        "73",
        "2",
        "1",
        "70",
        "1",
        "71",
    ]
    assert float(blast[10]) == pytest.approx(hit["evalue"], rel=0.01)
    assert output("a3m").splitlines()[5] == hit["b_aligned"].replace("PPP", "ppp")
    assert f"gapped  1 {hit['b_aligned'][:60]} 58" in output("pairwise")


def test_biopython_parses_blast_tab(cli, files):
    search_io = pytest.importorskip("Bio.SearchIO")
    text = cli("search", *files, "-m", "sw", "--format", "blast-tab").out
    hsp = search_io.read(io.StringIO(text), "blast-tab")["gapped"][0]
    assert (hsp.query_range, hsp.hit_range, hsp.gapopen_num) == ((0, 70), (0, 71), 2)


@pytest.mark.skipif(not shutil.which("hhmake"), reason="needs HH-suite")
def test_hhmake_takes_the_a3m(cli, files, tmp_path):
    cli("search", *files, "-m", "sw", "--format", "a3m", "-o", tmp_path / "hits.a3m")
    subprocess.run(["hhmake", "-v", "0", "-i", "hits.a3m"], cwd=tmp_path, check=True)
    model = (tmp_path / "hits.hhm").read_text(errors="replace")
    assert "LENG  70 match states" in model
    assert "out of 3 sequences" in model


def test_several_a3m_files_stay_inside_their_folder(cli, files, tmp_path):
    queries = write_fasta(
        tmp_path / "two.fa", [QUERY._replace(id="../x"), NEAR._replace(id="../X")]
    )
    arguments = "search", queries, files[1], "-m", "sw", "--format", "a3m"
    assert "folder" in cli(*arguments, status=2).err
    cli(*arguments, "-o", f"{tmp_path}/out/")
    assert sorted(os.listdir(tmp_path / "out")) == ["_._X_2.a3m", "_._x.a3m"]
    assert read_proteins(tmp_path / "out" / "_._x.a3m")[0].sequence == QUERY.sequence


def test_tables_gzip_and_standard_input(cli, refalign_command, tmp_path):
    table = write_table(tmp_path / "t.tsv", [QUERY, NEAR])
    (tmp_path / "t.gz").write_bytes(gzip.compress(table.read_bytes()))
    options = "-m", "o2o", "--format", "pairwise"
    piped = refalign_command("search", "-", tmp_path / "t.gz", *options, stdin=table.read_text())
    assert piped.stdout == cli("search", table, table, *options).out
    assert QUERY.observed.burial[:60] in piped.stdout


def test_each_side_has_its_own_format(cli, tmp_path):
    rows = write_fasta(tmp_path / "rows.afa", [QUERY, NEAR])
    arguments = "search", rows, rows, "-m", "sw", "--format", "blast-tab"
    assert cli(*arguments, "--target-format", "fasta").out.count("query\t") == 3
    assert cli(*arguments, "--input-format", "fasta").out.count("\tquery\t") == 2
    assert cli(*arguments).out.count("\n") == 1


def test_shards_concatenate(cli, files):
    arguments = "search", files[1], files[1], "-m", "sw", "--format", "tsv", "-j", "1"
    for parts in 3, 11:
        shards = [cli(*arguments, "--shard", f"{k}/{parts}").out for k in range(1, parts + 1)]
        assert "".join(shards) == cli(*arguments).out


def test_fisher_s_figure_is_not_called_an_e_value(cli, files, tmp_path):
    cli("build", files[1], "-m", "sw", "-o", tmp_path / "lib")
    for name in "table", "tsv", "json":
        text = cli(
            "search", files[0], tmp_path / "lib", "--combine", "fisher", "--format", name
        ).out
        assert "gapped" in text
        assert "evalue" not in text.lower().replace("-", "")


def test_every_interpreter_gives_the_same_bytes(cli, tmp_path):
    other = shutil.which("python3.9" if sys.implementation.name == "pypy" else "pypy3")
    if not other or subprocess.run([other, "-V"], capture_output=True).returncode:
        pytest.skip("needs the other interpreter")
    table = write_table(tmp_path / "t.tsv", [QUERY, NEAR, *unrelated(4)])
    arguments = ["search", table, table, "-m", "o2o", "--format", "json"]
    theirs = subprocess.check_output([other, "-m", "refalign", *arguments], cwd=ROOT, text=True)
    assert theirs == cli(*arguments).out


def test_mpi_gives_the_same_bytes(cli, files):
    pytest.importorskip("mpi4py")
    launch = ["mpiexec", "-n", "3", sys.executable, "-m", "mpi4py.futures", "-m", "refalign"]
    library = files[0].with_name("lib")
    subprocess.run(
        [*launch, "build", files[1], "-m", "sw", "-o", library, "--mpi"], cwd=ROOT, check=True
    )
    cli("build", files[1], "-m", "sw", "-o", files[0].with_name("alone"), "-j", "1")
    assert library.read_bytes() == files[0].with_name("alone").read_bytes()
    arguments = ["search", files[1], library, "--format", "json"]
    over_mpi = subprocess.check_output([*launch, *arguments, "--mpi"], cwd=ROOT, text=True)
    assert over_mpi == cli(*arguments, "-j", "1").out


def test_a_failed_search_leaves_the_old_output(cli, files, tmp_path):
    (tmp_path / "out").write_text("old")
    assert "observed" in cli("search", *files, "-m", "o2o", "-o", tmp_path / "out", status=2).err
    assert "input" in cli("search", *files, "-m", "sw", "-o", files[1], status=2).err
    assert "No such file" in cli("search", "absent.fa", files[1], status=2).err
    assert (tmp_path / "out").read_text() == "old"


def test_a_closed_pipe_ends_quietly(long_search):
    with subprocess.Popen(long_search, cwd=ROOT, stdout=-1, stderr=-1) as process:
        process.stdout.readline()
        process.stdout.close()
        assert b"Traceback" not in process.stderr.read()
    assert process.returncode == 141


def test_ctrl_c_leaves_no_file_and_no_process(long_search, tmp_path):
    terminal, its_end = pty.openpty()
    command = [*long_search, "-o", tmp_path / "out"]
    process = subprocess.Popen(command, cwd=ROOT, stderr=its_end, start_new_session=True)
    shown = b""
    while b"searching: 0%" not in shown:
        shown += os.read(terminal, 1000)
    time.sleep(0.5)
    os.killpg(process.pid, signal.SIGINT)
    assert process.wait(30) == 130
    assert os.read(terminal, 10_000).endswith(b"refalign: interrupted\r\n")
    assert sorted(os.listdir(tmp_path)) == ["few.fa", "many.fa"]
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)


def test_align_takes_sequences_or_files(cli, files):
    pair = json.loads(cli("align", "MKWC", "MWC", "--mode", "global", "--format", "json").out)
    assert (pair["score"], pair["extended_cigar"], pair["method"]) == (14, "1=1I2=", "sw")
    assert "100% identical" in cli("align", files[0], QUERY.sequence).out
    assert "not 8" in cli("align", *files, status=2).err


def test_align_uses_the_structure_that_it_is_given(cli, tmp_path):
    a, b = write_table(tmp_path / "a.tsv", [QUERY]), write_table(tmp_path / "b.tsv", [NEAR])
    assert "(o2o, local)" in cli("align", a, b).out
    assert "(sw, local)" in cli("align", a, b, "--gap-open", "10").out
