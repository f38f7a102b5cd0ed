import json
import random

import pytest

from refalign import read_proteins

CODES = {"a": "a.1.1.1", "b": "a.1.1.1", "c": "a.1.1.2", "d": "b.1.1.1"}
HITS = """query target evalue cigar
a a 0 40M
a b 1e-5 40M
a d 0.05 9M
a c 2 20M
b a 1e-5 40M
b c 0.1 9M
c c 0 40M
d d 0 40M
"""


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    generator = random.Random(0)
    sequences = {name: "".join(generator.choices("ACDEFGHIKLMNPQRSTVWY", k=40)) for name in CODES}
    states = "\t".join(["-HHHHHH-EE" * 4, "be" * 20, "-HHHHH--EE" * 4, "be" * 20])
    rows = [f"{name}\t{CODES[name]}\t{sequences[name]}\t{states}\n" for name in CODES]
    header = "id\tsccs\tseq\tss8\tburial\tpredicted_ss3\tpredicted_burial\n"
    texts = {
        "set.tsv": header + "".join(rows),
        "set.fa": "".join(f">{name} {CODES[name]}\n{sequences[name]}\n" for name in CODES),
        "hits.txt": HITS,
        "references.tsv": "query\ttarget\tcigar\na\tc\t40M\n",
        "a.txt": "a\n",
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    return tmp_path


LABELLED = ("hits.txt", "--labels", "set.fa")


def table(printed):
    return [line.replace("\t", " ") for line in printed.out.splitlines()]


def test_sensitivity_as_a_table_and_as_json(cli):
    assert table(cli("evaluate", "sensitivity", *LABELLED)) == [
        "name queries targets family superfamily fold pooled",
        "hits 4 4 1 0.3333 NA 0",
    ]
    (row,) = json.loads(cli("evaluate", "sensitivity", *LABELLED, "--format", "json").out)
    assert (row["superfamily"], row["fold"]) == (1 / 3, None)


@pytest.mark.parametrize(
    ("words", "row"),
    [
        (["ranks", *LABELLED, "--at", "3,1"], "hits 1 2 0 0 0.3333"),
        (["roc", *LABELLED], "hits 1 2 2 0"),
        (["evalues", *LABELLED], "hits 0.1 0.25 2.5 1"),
        (["evalues", "hits.txt", "--decoys", "--queries", "set.tsv"], "hits 1 1.75 1.75 7"),
        (["sensitivity", *LABELLED, "--queries", "a.txt"], "hits 1 4 1 0 NA 0"),
        (
            ["alignments", *LABELLED, "--references", "references.tsv"],
            "hits superfamily 2 1 0.25 1 0.25 1",
        ),
        (["agreement", "set.tsv", "--references", "references.tsv"], "set 5 10 1 1 0.9 1"),
    ],
)
@pytest.mark.parametrize("plot", [[], ["--plot", "figure.png"]])
def test_each_measure(cli, files, words, row, plot):
    if plot:
        pytest.importorskip("matplotlib")
    assert row in table(cli("evaluate", *words, *plot))
    assert (files / "figure.png").exists() == bool(plot)


def test_a_files_name_is_no_formula_in_the_legend(cli, files):
    pytest.importorskip("matplotlib")
    (files / "_$x^$.txt").write_text(HITS)
    cli("evaluate", "ranks", "_$x^$.txt", *LABELLED, "--plot", "figure.svg")
    assert "_$x^$" in (files / "figure.svg").read_text().replace("\\", "")


def test_our_own_hits_are_judged_alike_in_both_formats(cli):
    for form in ("tsv", "blast-tab"):
        cli("search", "set.fa", "set.fa", "-m", "sw", "-j", 1, "--format", form, "-o", form)
    _, first, second = table(cli("evaluate", "sensitivity", "tsv", "blast-tab", *LABELLED[1:]))
    assert first.split()[1:] == second.split()[1:]


def test_labels_of_proteins_that_were_never_searched_are_not_counted_silently(cli, files):
    (files / "one.txt").write_text("query target evalue\na b 1\n")
    printed = cli("evaluate", "sensitivity", "one.txt", "--labels", "set.fa", status=2)
    assert "one.txt: 3 of the 4 labelled proteins are not among the queries" in printed.err
    (files / "more.txt").write_text(HITS + "a stranger 1 1M\n")
    printed = cli("evaluate", "sensitivity", "more.txt", "--labels", "set.fa")
    assert "1 targets, such as stranger, have no label" in printed.err
    (files / "foreign.txt").write_text("query target evalue\nx y 1\n")
    assert "no label" in cli("evaluate", "roc", "foreign.txt", *LABELLED[1:], status=2).err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["evaluate", "roc", "hits.txt"], "--labels is needed"),
        (["evaluate", "evalues", "hits.txt", "--decoys"], "--decoys goes with --queries"),
        (["evaluate", "roc", *LABELLED, "-o", "hits.txt"], "may not replace"),
        (["evaluate", "split", "set.fa", "--train", "set.fa", "--test", "x"], "may not replace"),
        (["evaluate", "split", "set.fa", "--train", "x", "--test", "./x"], "a file of its own"),
        (["decoys", "set.tsv", "-o", "set.tsv"], "may not replace"),
    ],
)
def test_mistakes_are_named(cli, words, message):
    assert message in cli(*words, status=2).err


def test_split_writes_both_sets(cli):
    printed = cli("evaluate", "split", "set.tsv", "--train", "train.tsv", "--test", "test.fa")
    assert table(printed)[1:] == ["train 2 1 1 1 2 0 0", "test 2 2 2 2 0 0 0"]
    assert [(p.id, bool(p.observed)) for p in read_proteins("train.tsv")] == [("a", 1), ("b", 1)]
    assert [(p.id, p.description) for p in read_proteins("test.fa")] == list(CODES.items())[2:]


def test_decoys_are_the_same_in_every_format(cli):
    words = ("decoys", "set.tsv", "--copies", 2, "-j", 1)
    cli(*words, "-o", "decoys.tsv")
    cli(*words, "-o", "decoys.fa")
    decoys = read_proteins("decoys.tsv")
    assert [decoy.id for decoy in decoys[:3]] == ["decoy1_a", "decoy2_a", "decoy1_b"]
    assert read_proteins("decoys.fa") == [d._replace(observed=None, predicted=None) for d in decoys]
    records = json.loads(cli(*words, "--format", "json").out)
    assert [record["observed"]["ss3"] for record in records] == [d.observed.ss3 for d in decoys]
