import random
import shutil
import subprocess

import pytest

from refalign import InputError, read_proteins
from refalign.evaluate import Hit, parse_label, read_hits, read_labels


@pytest.fixture
def file(tmp_path):
    def write(text, name="input.txt"):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return write


def blast(*hits):
    lines = (f"q\t{target}\t50\t4\t1\t1\t2\t5\t3\t5\t{evalue}\t20.5\n" for target, evalue in hits)
    return "".join(lines)


def found(path):
    return [(hit.target, hit.evalue) for hit in read_hits(path)]


@pytest.mark.parametrize(
    "text",
    [
        blast(("t", "1e-3")),
        blast(("t", "1e-3")).replace("\t", ","),
        blast(("t", "1e-3")).replace("\t", "   "),
        blast(("t", '"0,001"')).replace("\t", ";"),
        "\ufeff# BLASTP\r\n\r\n" + blast(("t", "1e-3")).replace("\n", "\r\n"),
        "# Fields: subject acc.ver, query acc.ver, bit score, evalue\nt\tq\t20.5\t0.001\n",
        '"Query","Target","E-value","Bit score"\n"q","t",1E-03,20.5\n,,,\n',
        "query\ttarget\tscore\tevalue\nq\tt\t20.5\t0.001\nquery\ttarget\tscore\tevalue\n",
        "My search\nquery;target;evalue;bits\nq;t;0,001;20,5\n",
        "query\ttarget\tscore\tbits\tevalue\nq\tt\t77\t20.5\t0.001\n",
    ],
)
def test_the_same_hit_in_many_layouts(file, text):
    assert read_hits(file(text)) == [Hit("q", "t", 0.001, 20.5)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (">q\nMKV\n", "line 1: 1 cells, where BLAST's table has 12"),
        (
            "# Fields: query id, evalue\nq\t1\n",
            "line 2: the table needs the columns query and target",
        ),
        ("query\ttarget\nq\tt\n", "line 2: the table needs a column evalue or score"),
        ("# comment\n" + blast(("t", 1)) + "q\tu\t50\n", "line 3: 3 cells"),
        (blast(("t", 1), ("u", "n/a")), "line 2: expected a number"),
        (blast(("t", "nan")), "not 'nan'"),
        (blast(("", 1)), "the cell target is empty"),
        (blast(("t", -1)), "cannot be negative"),
    ],
)
def test_bad_hits_name_their_line(file, text, message):
    with pytest.raises(InputError, match=message):
        read_hits(file(text))


def test_alignments_come_from_rows_or_a_cigar(file):
    rows = file(blast(("t", 1)).replace("\n", "\tMKWC\tM-WA\n"), "rows")
    cigar = file("query target qstart tstart cigar\nq t 2 3 1=1I1=1X\n", "cigar")
    for path in rows, cigar:
        (hit,) = read_hits(path, alignments=True)
        assert list(hit.alignment.pairs()) == [(1, 2), (3, 3), (4, 4)]
    with pytest.raises(InputError, match="6 std qseq sseq"):
        read_hits(file(blast(("t", 1))), alignments=True)
    with pytest.raises(InputError, match="line 2: '3P' is not a CIGAR"):
        read_hits(file("query target cigar\nq t 3P\n"), alignments=True)


def test_only_the_last_round_is_kept(file):
    first = blast(("q", 1e-50), ("dropped", 1e-9), ("t", 0.5), ("t", 40), ("u", 2))
    last = [("q", 1e-60), ("u", 1e-4), ("u", 9), ("t", 3)]
    assert found(file(first + first + blast(*last) + "\nSearch has CONVERGED!\n")) == last


def test_an_unsorted_list_is_not_taken_for_rounds(file):
    generator = random.Random(0)
    for _ in range(50):
        hits = [(f"t{n}", generator.random()) for n in range(generator.randrange(1, 8))]
        assert found(file(blast(*hits))) == hits
    hits = [("t", 1e-9), ("u", 1e-3), ("t", 2), ("u", 5)]
    assert found(file(blast(*hits))) == hits


@pytest.mark.skipif(not shutil.which("psiblast"), reason="needs psiblast")
def test_rounds_are_those_that_psiblast_marks(shared, file):
    fasta = file(">".join((shared / "data/cb513.fa").read_text().split(">")[:16]), "queries.fa")
    database = ["-db", fasta.parent / "db"]
    targets = ["-in", shared / "data/cb513.fa", "-dbtype", "prot", "-out", database[1]]
    subprocess.run(["makeblastdb", *targets], check=True, capture_output=True)
    command = ["psiblast", "-query", fasta, *database, "-num_iterations", "3", "-outfmt", "7"]
    text = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    last = {}
    for block in text.split("# Iteration:")[1:]:
        rows = [line.split("\t") for line in block.splitlines() if "\t" in line]
        last[rows[0][0]] = [(row[0], row[1], float(row[10])) for row in rows]
    assert text.count("# Iteration:") > len(last) == 15
    marked = [hit for hits in last.values() for hit in hits]
    assert [hit[:3] for hit in read_hits(file(text))] == marked


@pytest.mark.parametrize(
    ("text", "name", "code"),
    [
        (">d1x a.1.1.1 (A:) Lysozyme 3.2.1.17\nMKV\n", "d1x", "a.1.1.1"),
        (">d1x/a.1.1.1\nMKV\n", "d1x/a.1.1.1", "a.1.1.1"),
        ("\ufeffid,Label\r\nd1x,a.1.1.1\r\n", "d1x", "a.1.1.1"),
        ('"d1x";"a.1.1.1, b.2.2.2"\n', "d1x", "a.1.1.1,b.2.2.2"),
        (",sccs,id\n0,a.1.1.1,d1x\n1,NA,d2y\n", "d1x", "a.1.1.1"),
        ("x a.1.1.1\nx b.2.2.2\nx a.1.1.1\n", "x", "a.1.1.1,b.2.2.2"),
        ("# SCOPe 2.08\nd1x\t1dlw\tA:\ta.1.1.1\t14982\tcl=46456,cf=46457\n", "d1x", "a.1.1.1"),
        ("101mA00 v4_2_0 1.10.490.10 0-153:A\n", "101mA00", "1.10.490.10"),
        ("1oaiA00   1  10  8  10  2  1  1  1  1  59 1.000\n", "1oaiA00", "1.10.8.10.2"),
    ],
)
def test_labels_as_their_sources_write_them(file, text, name, code):
    assert read_labels(file(text)) == {name: parse_label(code)}


def test_an_ec_number_is_no_label(file):
    with pytest.raises(InputError, match="no id is followed by a label"):
        read_labels(file(">P00698 Lysozyme EC 3.2.1.17\nMKV\n"))


def test_a_mistyped_label_names_its_line(file):
    with pytest.raises(InputError, match="line 3: 'a-1-1' is no label"):
        read_labels(file("id,label\nx,a.1.1.1\ny,a-1-1\n"))


def test_an_id_with_blanks_is_the_same_in_every_table(file):
    proteins = file("id,seq,sccs\nmy protein,MKWCHE,a.1.1.1\n")
    assert [protein.id for protein in read_proteins(proteins)] == ["my_protein"]
    assert list(read_labels(proteins)) == ["my_protein"]
    assert found(file("query,target,evalue\nq,my protein,1\n")) == [("my_protein", 1)]


def test_a_label_without_an_id_names_its_line(file):
    with pytest.raises(InputError, match="line 3: the cell id is empty"):
        read_labels(file("id,label\nx,a.1.1.1\n,a.1.1.2\n"))


@pytest.mark.parametrize(
    ("rows", "notices"),
    [
        ("", ["holds no hits"]),
        ("q\tt\t1,250\n", ["line 2: the comma in 1,250 is read as a decimal point"]),
        ("q\tt\t0,250\nq\tu\t12,5\n", []),
    ],
)
def test_a_doubtful_table_of_hits_gets_a_notice(file, rows, notices):
    path, heard = file("query\ttarget\tscore\n" + rows), []
    read_hits(path, notify=heard.append)
    assert [notice.removeprefix(str(path)).lstrip(", ") for notice in heard] == notices
