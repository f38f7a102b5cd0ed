"""The definition equals psiblast, and the fast twin equals the definition."""

import random
import shutil
import subprocess

import pytest

from refalign import InputError, read_proteins
from refalign.fast import pssm as fast
from refalign.spec import pssm as spec
from refalign.spec.alphabet import AMINO_ACIDS


def family(generator, longest=70):
    """Near and far copies, fragments, short and long gaps, and rare letters."""
    length = generator.randint(longest // 3, longest)
    rows = [generator.choices(AMINO_ACIDS + "X", k=length)]
    for _ in range(generator.randint(1, 14)):
        rate = generator.choice([0, 0.03, 0.06, 0.3, 0.7])
        row = [
            generator.choice(AMINO_ACIDS + "XXBZJU") if generator.random() < rate else letter
            for letter in generator.choice(rows)
        ]
        for _ in range(generator.randint(0, 2)):
            start = generator.randint(-5, length)
            for i in range(max(0, start), min(length, start + generator.choice([1, 9, 10, 16]))):
                row[i] = "-"
        rows.append(row)
    return ["".join(row) for row in rows]


def test_the_twin_equals_the_definition():
    generator = random.Random(1)
    erased = 0
    for _ in range(120):
        rows = family(generator, generator.choice([3, 70]))
        cells = spec.cells_of(rows)
        purged = spec.purged(cells)
        assert ["".join(fast.SYMBOLS[c] for c in row) for row in fast.purged(cells)] == purged
        assert fast.pssm_from_alignment(rows) == spec.pssm_from_alignment(rows)
        erased += purged != cells
    assert erased > 60


@pytest.mark.skipif(not shutil.which("psiblast"), reason="needs psiblast")
def test_every_cell_equals_psiblast(tmp_path):
    generator = random.Random(2)
    (tmp_path / "subject").write_text(">s\nMKVLAWCDE\n")
    for _ in range(12):
        rows = [row for row in family(generator, 120) if row.strip("-")]
        (tmp_path / "msa").write_text("".join(f">s{n}\n{row}\n" for n, row in enumerate(rows)))
        command = "psiblast -in_msa msa -subject subject -comp_based_stats 0 -out_ascii_pssm out"
        subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
        theirs = read_proteins(tmp_path / "out")[0].pssm
        assert spec.pssm_from_alignment(rows) == [list(row) for row in theirs]


@pytest.mark.parametrize("module", [spec, fast])
def test_odd_alignments(module):
    build = module.pssm_from_alignment
    assert build(["m-kw", "LARF"]) == build(["MKW", "LRF"])
    assert build(["MKW"]) == build(["MKW", "MKW", "---"])
    assert build(["XX", "AC"]) == [[-1] * 20] * 2
    assert len(build(["W", "X", "*"])) == 1
    for rows in [], ["MK", "M"], ["MK", "M?"]:
        with pytest.raises(InputError):
            build(rows)


def test_thinning_keeps_the_query_and_a_sample_that_ignores_order():
    generator = random.Random(3)
    query, *rest = ("".join(generator.choices(AMINO_ACIDS, k=9)) for _ in range(300))
    kept = spec.thin([query, *rest, *rest, query], 50)
    assert kept == [query, *(row for row in rest if row in kept)]
    assert len(kept) == 50
    assert set(spec.thin([query, *reversed(rest)], 50)) == set(kept)
    assert spec.thin([query, query], 50) == [query, query]
