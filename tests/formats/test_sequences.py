"""FASTA and tables as people write them."""

import gzip
import io
import os

import pytest

from refalign import InputError, Protein, Structure, read_matrix, read_proteins
from refalign.formats import annotated, fasta, read_table, text
from refalign.formats.residues import LONGEST_PROTEIN
from tests.formats.samples import BOTH, SEQUENCE, SS3_ONLY

DNA = "ATGGCCATTGTAATGGGCCGCTGAAAGGGTGCCCGATAG"


@pytest.mark.parametrize(
    "body",
    [
        SEQUENCE.lower(),
        SEQUENCE + "*",
        "        1 mkvlawcdef ghiklmnpqr\n       21 stvy\n//",
        "MKVLAWCDEF\u00a0GHIKLMNPQR 20\n\n; a remark\n# another\nSTVY\t",
    ],
)
@pytest.mark.parametrize("header", [">p1\n", "> p1 \n", "  >p1\n", ""])
def test_sequences_as_typed(header, body, read):
    assert read(header + body) == [Protein("p1", SEQUENCE)]


def test_headers_are_kept_whole(read):
    assert read(">sp|P1|Å_β 5'->3' nucléase >x\nUOJBZX\n\ufeff>b\nW") == [
        Protein("sp|P1|Å_β", "UOJBZX", "5'->3' nucléase >x"),
        Protein("b", "W"),
    ]


@pytest.mark.parametrize(
    ("content", "sequences", "notice"),
    [
        (">a\nMK\n>a\nWW\n>a\nP", ["MK", "WW", "P"], "line 3: the id a comes again"),
        (">a\n>b\nWW\n", ["WW"], "line 1: a has no residues"),
        (">a\nMK-V\n>b\nWW\n", ["MKV", "WW"], "line 1: removed the gaps from a"),
        (">a\nMK*V*\n", ["MK*V"], "a has a stop"),
        ("My proteins\n>a\nMK\n", ["MK"], "line 1: ignored text before"),
        (">\nMK\n", ["MK"], "has no name"),
        (b">caf\xe9\nMK\n", ["MK"], "not UTF-8"),
        (f">a\nMK\n>b\n{DNA}\n>c\nW", ["MK", DNA, "W"], "line 3: b looks like DNA"),
    ],
)
def test_nothing_changes_silently(content, sequences, notice, read, notices):
    assert [protein.sequence for protein in read(content)] == sequences
    assert len(notices) == 1
    assert notice in notices[0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (">a\nMKV\n\nMK1V\n", "line 4: '1' is not a residue"),
        (">a\nMKV>b\nWW\n", "line 2: '>' is not a residue.*own line"),
        (">a\nMet Lys Val Leu\n", "line 2: expected one-letter residues"),
        (">a\nMetLysValLeu\n", "line 2: expected one-letter residues"),
        (">a\nMKV\nSecond protein from mouse\nWW", "line 3: expected one-letter residues"),
        (f"{SEQUENCE}\n>b\nWW\n", "line 1: a sequence stands before the first header"),
        ("MKVLAW\nMKV\nWWCDE\n", "may be several sequences"),
        ("lysozyme\nMKVLAWCDEFGH\n", "may be a name"),
        ("this is not a sequence\n", "line 1: cannot tell the format"),
        (">a\n", "holds no residues"),
        (f"\n>a\n{DNA}\n", "line 2: a is DNA or RNA"),
        (f">a\n{DNA.lower().replace('t', 'u')}nn\n", "a is DNA or RNA"),
        ("@read\nACGT\n+\nIIII\n", "FASTQ"),
        (">P1;a\nlysozyme\nMKV*\n", "PIR"),
        ("LOCUS       NP_1\nORIGIN\n  1 mkv\n//\n", "GenBank"),
        ("   A  C\nA  1 -1\nC -1  1\n", "substitution matrix"),
        (">a\nMKV\n".encode("utf-16"), "not UTF-8"),
        (gzip.compress(b">a\nMKV\n")[:-9], "truncated or damaged gzip"),
        (">a\n" + "W" * (LONGEST_PROTEIN + 1), "the limit is 200,000"),
        ("id,seq\na,MKV,W\n", "line 2: 3 cells, where the header has 2"),
        ("id,seq,seq\na,MKV,W\n", "two columns are called seq"),
        ("id,seq,ss8\na,MKV,HH\n", "line 2: 2 states for 3 residues"),
        ("id,seq,ss8\na,MKV,#NAME?\n", "took ss8 for a formula"),
        ("id\tseq\tacc\na\tMKV\t1,2\n", "2 values of acc for 3 residues"),
        ("id\tseq\tacc\na\tMK\t0.1,0.9\n", "square ångströms"),
        ('id\tnote\tseq\na\t"x\tMK\nb\ty"\tWW\n', "unclosed quote"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_refusals_name_the_cause(content, message, read):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize(
    "protein", ["GATTACA", "CCNGACAGCT", "GAGAGS" * 30, "A" * 50, "GT" * 40, "CHEEECH", "H" * 40]
)
def test_short_and_simple_proteins_are_proteins(protein, read):
    assert read(f">a\n{protein}\n") == [Protein("a", protein)]


def test_a_histidine_tag_on_its_own_line_is_not_a_prediction(read):
    assert read(f">a\n{SEQUENCE}\nEHHHHHH\n")[0].sequence == SEQUENCE + "EHHHHHH"


def test_nucleotides_on_request(read):
    assert read(f">a\n{DNA}\n", nucleotides=True) == [Protein("a", DNA)]


@pytest.mark.parametrize("chunk", [1, 7, 50])
def test_records_and_lines_do_not_depend_on_the_chunks(chunk, monkeypatch, read):
    monkeypatch.setattr(text, "HEAD", chunk)
    monkeypatch.setattr(text, "CHUNK", chunk)
    content = "".join(f">p{n} a>b\nMKV\n{'W' * n}\n\n" for n in range(1, 30))
    assert read(content) == [Protein(f"p{n}", "MKV" + "W" * n, "a>b") for n in range(1, 30)]
    with pytest.raises(InputError, match="line 117"):
        read(content + "M?")


def test_a_pipe_is_read_once():
    out, into = os.pipe()
    os.write(into, gzip.compress(b">a\nMKV\n"))
    os.close(into)
    assert read_proteins(f"/dev/fd/{out}") == [Protein("a", "MKV")]
    os.close(out)


def test_a_missing_file_is_an_input_error(tmp_path):
    with pytest.raises(InputError, match=r"absent\.fa: No such file"):
        read_proteins(tmp_path / "absent.fa")


@pytest.mark.parametrize(
    "content",
    [
        'id,seq,ss8,acc\na,MKV,-HE,"1,99,-1"\n',
        'sep=;\nMy table;;;\n\n"ACC";"Sequence ";"SS8";"Entry";;\n1,99,-1;mkv;\'-HE;a;;\n;;;;;\n',
        "#id\tseq\tss8\tacc\n# a remark\na\tMKV\t HE\t[1.0, 99.5, -1]\n#id\tseq\tss8\tacc\n",
        "id   seq  ss8  burial\na    MKV  CGB  be?\n",
        '```\nid,seq,note,ss8,acc\na,MKV,"two\nlines",=-HE,1 99 -1\n```\n',
    ],
)
def test_tables_as_saved(content, read):
    assert read(content) == [Protein("a", "MKV", observed=Structure("-HE", "be?"))]


def test_states_alone_are_a_prediction_unless_one_stands_beside_them(read):
    states = Structure("-H", "??")
    assert read("id\tseq\tss3\na\tMK\t-H\nb\tW\tNA") == [
        Protein("a", "MK", predicted=states),
        Protein("b", "W"),
    ]
    assert read("id\tseq\tss3\tjnet_ss3\na\tMK\t-H\tEE") == [
        Protein("a", "MK", observed=states, predicted=Structure("EE", "??"))
    ]


@pytest.mark.parametrize("observed", [None, SS3_ONLY])
@pytest.mark.parametrize("predicted", [None, BOTH])
def test_a_written_table_reads_back(observed, predicted, read):
    proteins = [Protein('"a",', SEQUENCE, "", observed, predicted), Protein("#b", "W")]
    file = io.StringIO()
    annotated.write(proteins, file)
    assert read(file.getvalue()) == proteins


def test_written_fasta_reads_back(read):
    proteins = [Protein("a", SEQUENCE * 9, "two words"), Protein("b", "W")]
    file = io.StringIO()
    fasta.write(proteins, file)
    assert read(file.getvalue()) == proteins


def test_any_table_by_column_name(save):
    path = save("labels.csv", 'Labels\n\nID;Fold name\nd1;"a; b"\n\nd2; c \n')
    rows = [(4, {"id": "d1", "fold_name": "a; b"}), (6, {"id": "d2", "fold_name": "c"})]
    assert read_table(path, "Fold name").rows == rows
    with pytest.raises(InputError, match="no line names the column sccs"):
        read_table(path, "sccs")


def test_matrices_by_name_or_file(save):
    assert read_matrix("pam30").name == "PAM30"
    matrix = read_matrix(save("m", "\ufeff# mine\r\n  A C\r\nA 2 -1\r\nC -1 3\r\n"))
    assert (matrix.alphabet, matrix.scores) == ("AC", ((2, -1), (-1, 3)))
    with pytest.raises(InputError, match="choose from BLOSUM45"):
        read_matrix("BLOSUM63")
