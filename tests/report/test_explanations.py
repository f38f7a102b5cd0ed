"""What ``--explain`` prints must be enough to redo the sums by hand."""

import math
import random
import re

import mpmath
import pytest

import refalign
from refalign.report.evalue import evalue_lines, explain_evalue
from refalign.report.text import Style
from refalign.report.working import explain_alignment, explanation_lines
from refalign.spec import gpssm
from refalign.spec.rules import ENDS
from tests.proteins import joined, random_protein, relative, unrelated, write_fasta

QUERY = random_protein("query", 50)


def numbers(steps):
    """Each step's last number, and all that it names, such as λ."""
    return {
        step.name: {
            **{
                name: float(x) for name, x in re.findall(r"(\w) = ([\d.e+-]+)(?:,|$)", step.working)
            },
            "value": float(step.working.split()[-1]),
        }
        for step in steps
    }


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    path = tmp_path_factory.mktemp("explained") / "library"
    refalign.build_library([relative(QUERY, "kin", 0.45), *unrelated(8, 30)], path, method="o2o")
    return path


@pytest.mark.parametrize("rule", ["forward", "brown", "best", "fisher"])
def test_each_step_follows_from_the_printed_numbers(library, rule):
    (result,) = refalign.search_proteins(QUERY, library, combine=rule)
    if result.correlation:
        assert result.correlation == 1  # too few templates to measure it
    assert len(result.hits) > 3
    for hit in result.hits:
        steps = numbers(explain_evalue(result, hit))
        size = steps["Score"]["m"] * steps["Score"]["n"]

        def tail(given, size=size):
            return -math.expm1(-given["K"] * size * math.exp(-given["λ"] * given["S"]))

        p = tail({**steps["Score"], **steps["Chance"]})
        assert steps["Forward P"]["value"] == pytest.approx(p, rel=0.01, abs=0)
        if rule != "forward":
            p2 = tail(steps["Backward score"])
            assert steps["Backward P"]["value"] == pytest.approx(p2, rel=0.01, abs=0)
            if rule == "best":
                p = min(1, 2 * p, 2 * p2)
            else:
                c = steps["Correlation"]["value"]
                p = float(mpmath.gammainc(2 / c, -math.log(p * p2) / c, regularized=True))
        assert hit.evalue == pytest.approx(9 * p, rel=0.01, abs=0)
        assert steps["E-value"]["value"] == pytest.approx(hit.evalue, rel=0.06, abs=0)
        assert "Reported E" not in steps
        assert ("Rank" in steps) == (rule == "fisher")


def test_the_default_method_s_steps_reach_its_evalue():
    (result,) = refalign.search_proteins(QUERY, [relative(QUERY, "kin", 0.6), *unrelated(2, 30)])
    steps = explain_evalue(result, result.hits[0])
    assert [step.name for step in steps] == ["Score", "Chance", "Forward P", "E-value"]
    assert "all alignments" in steps[0].meaning
    assert numbers(steps)["E-value"]["value"] == pytest.approx(result.hits[0].evalue, 0.06, abs=0)


def test_a_further_alignment_that_is_held_back_says_so():
    twice = joined("twice", QUERY, relative(QUERY, "again", 0.8))
    (result,) = refalign.search_proteins(QUERY, [twice], method="sw")
    held = result.hits[1]._replace(log_evalue=math.log(0.002))
    assert explain_evalue(result, held)[-1][:2] == ("Reported E", "E = 0.002")
    assert max(map(len, evalue_lines(result, held, Style(50)))) <= 50


def test_search_explains_only_in_formats_for_people(cli, tmp_path):
    path = write_fasta(tmp_path / "q.fa", [QUERY])
    command = "search", path, path, "-m", "sw", "-j1", "--explain"
    assert re.search(r"λ = .*E = P × 1 target", cli(*command).out, re.DOTALL)
    assert "--explain" in cli(*command, "--format", "tsv", status=2).err


@pytest.mark.parametrize("seed", range(40))
def test_the_columns_and_the_marked_cells_add_up_to_the_score(seed):
    rng = random.Random(seed)
    a, b = (random_protein(f"{name}{seed}", rng.randint(1, 12)) for name in "ab")
    options = rng.choice([{}, {"gap_open": 1.5, "gap_extend": 0.25}, {"gap_open": 0}])
    if seed % 2:
        options.update(mode="global", free_ends=rng.sample(ENDS, rng.randint(0, 4)))
    pair = refalign.align_proteins(a, b, **options)
    columns, scale = explain_alignment(pair), pair.method.scale
    totals = [sum(c.score for c in columns[:k]) / scale for k in range(len(columns) + 1)]
    assert totals[-1] == pair.alignment.score
    for width in (None, 30):
        lines = list(explanation_lines(pair, Style(width)))
        marked = re.findall(r"\[([-\d.]+)\]", "\n".join(lines))
        assert sorted(map(float, marked)) == sorted(totals)
    assert max(map(len, lines)) <= 30


def test_the_parts_are_the_two_terms_of_the_gpssm():
    other = random_protein("other", 45)
    pair = refalign.align_proteins(QUERY, other, mode="global")
    for column in explain_alignment(pair):
        if column.step == "M":
            i, j = column.i - 1, column.j - 1
            f, y = ("".join(t[k] for t in one.observed) for one, k in [(QUERY, i), (other, j)])
            blosum = refalign.score(QUERY.sequence[i], other.sequence[j], mode="global")
            assert column[3:] == (15 * blosum, gpssm.structure_score(f, y), 0)
    text = "\n".join(explanation_lines(pair, Style()))
    assert "structure" in text and "shown for up to 40" in text and "[" not in text


def test_align_explains(cli):
    lines = cli("align", "MKWC", "MWC", "--mode", "global", "--explain").out.splitlines()
    assert "C   .  -14   -9  [14]" in lines
    assert "--explain" in cli("align", "W", "W", "--explain", "--format=json", status=2).err
