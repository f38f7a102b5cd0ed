import itertools
import math

import pytest

from refalign import InputError, Protein, make_matrix, read_proteins, score, sd_score, sd_scores
from refalign.datasets import sd, shuffles
from refalign.datasets.sd import sd_scheme
from refalign.spec import sd as definition
from tests.proteins import relative, unrelated

LOPSIDED = make_matrix(
    "ACDEFGHIKLMNPQRSTVWY", [[(x * 3 - y) % 5 - 2.5 for y in range(20)] for x in range(20)]
)

# Exact scores, and SD scores from 20,000 shuffles by another program.
RS126 = {
    ("4cms", "5er2e"): (1491, 15.41),
    ("1fdlh", "1mcpl"): (1006, 12.28),
    ("2gbp", "8abp"): (1301, 9.26),
    ("1ovoa", "1tgsi"): (306, 9.11),
    ("1cdta", "3ebx"): (311, 7.94),
    ("3cln", "4cpv"): (533, 7.88),
    ("2lhb", "4sdha"): (637, 7.49),
    ("1paz", "2pcy"): (463, 6.52),
    ("2rspa", "5hvpa"): (447, 5.74),
    ("1gdj", "2lhb"): (626, 5.18),
    ("1azu", "2pcy"): (450, 5.15),
    ("1bbpa", "1rbp"): (694, 5.07),
    ("1eca", "2lhb"): (582, 5.06),
    ("1wsya", "9pap"): (869, 4.93),
    ("1lmb3", "2or1l"): (302, 4.89),
    ("1ovoa", "6hir"): (239, 4.76),
    ("1fkf", "3pgm"): (500, 4.28),
    ("1paz", "1rbp"): (520, 4.19),
    ("2fxb", "5cytr"): (349, 4.16),
    ("1fc2c", "2wrpr"): (218, 4.01),
}
REMOVED = {"1mcpl", "1tgsi", "2lhb", "2pcy", "3ebx", "4cms", "4cpv", "5hvpa", "8abp"}


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"mode": "local"},
        {"matrix": "PAM250", "gap_open": 8.5, "gap_extend": 1, "free_ends": ["a-start"]},
        {"matrix": LOPSIDED, "shift": 0},
        {"gap_open": 1, "gap_extend": 3},
    ],
)
def test_equal_to_the_definition(options):
    proteins = unrelated(6, 8)[::-1]
    proteins.append(proteins[0]._replace(id="twin"))
    scheme = sd_scheme(**options)
    rows = list(sd_scores(proteins, shuffles=5, seed=3, **options))
    for row, (a, b) in itertools.zip_longest(rows, itertools.combinations(proteins, 2)):
        expected = definition.sd_score(a.sequence, b.sequence, *scheme, shuffles=5, seed=3)
        assert row[:2] == (a.id, b.id)
        assert row[2:5] == tuple(map(scheme.unscaled, expected[:3]))
        assert (row.sd, row.error) == (expected.sd, expected.error)


def test_a_pair_depends_on_its_sequences_and_the_seed_alone():
    proteins = unrelated(14, 10)
    forward = {row[:2]: row[2:] for row in sd_scores(proteins, shuffles=4)}
    assert {row[1::-1]: row[2:] for row in sd_scores(proteins[::-1], shuffles=4)} == forward
    a, b = proteins[3], proteins[9]
    alone = sd_score(b.sequence.lower(), a.sequence, shuffles=4)
    assert alone[2:-1] == forward[a.id, b.id][:-1]
    assert alone.mean == sum(alone.shuffled) / 4
    assert sd_score(a, b, shuffles=4, seed=1).shuffled != alone.shuffled


@pytest.mark.parametrize("second", [None, unrelated(3, 5, "v")])
def test_strips_shards_and_workers_change_nothing(monkeypatch, second):
    proteins = unrelated(23, 5)
    whole = list(sd_scores(proteins, second, shuffles=3))
    pairs = itertools.product(proteins, second) if second else itertools.combinations(proteins, 2)
    assert [row[:2] for row in whole] == [(a.id, b.id) for a, b in pairs]
    assert list(sd_scores(proteins, second, shuffles=3, jobs=2)) == whole
    monkeypatch.setattr(sd, "PAIRS_HELD", 1)
    monkeypatch.setattr(shuffles, "RESIDUES_AT_ONCE", 1)
    for parts in (1, 3, 40):
        shards = [
            sd_scores(proteins, second, shuffles=3, shard=(k + 1, parts)) for k in range(parts)
        ]
        assert list(itertools.chain(*shards)) == whole


def test_zero_variance_and_identical_sequences():
    assert sd_score("AAAAAA", "AAAAAA")[2:6] == (48, 48, 0, 0)
    assert definition.summarise(9, [7] * 100).sd == pytest.approx(20)
    (one,) = unrelated(1)
    found = sd_score(one, one)
    assert found.sigma > 0
    assert found.sd > 15
    assert (found.identity, found.hssp) == (100, pytest.approx(100 - 290.15 * 60**-0.562))


def test_the_local_mode_scores_as_score_does():
    (one,) = unrelated(1)
    other = relative(one, "r", 0.6)
    assert sd_score(one, other, mode="local", shuffles=2).score == score(one, other)


def test_bad_input_is_refused_before_any_work():
    with pytest.raises(InputError, match="at least 2 shuffles"):
        sd_scores(unrelated(2), shuffles=1)
    with pytest.raises(InputError, match="two sequences"):
        sd_scores(unrelated(1))
    with pytest.raises(InputError, match="odd: '1' at position 2"):
        sd_scores([Protein("odd", "A1"), Protein("b", "AA")])


def test_a_long_job_is_announced_before_its_first_result():
    said = []

    def stop(message):
        said.append(message)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        next(sd_scores(unrelated(50), shuffles=10**6, notify=stop))
    assert "1,225 pairs will take roughly" in said[0]


def test_rs126(shared):
    chains = {protein.id: protein for protein in read_proteins(shared / "data" / "rs126.fa")}
    found = {pair: sd_score(*map(chains.get, pair)) for pair in RS126}
    for pair, (raw, sd_value) in RS126.items():
        assert found[pair].score == raw
        assert abs(found[pair].sd - sd_value) < 3.5 * found[pair].error
    pepsins = found["4cms", "5er2e"]
    assert abs(pepsins.sd - 15.9) < 2 * math.hypot(pepsins.error, pepsins.error)
    clearest = list(RS126)[:9]
    assert set(itertools.chain(*clearest)) >= REMOVED
    assert all(found[pair].sd > 5 for pair in clearest)
    assert all(sd_score(*map(chains.get, pair), shuffles=2000).sd > 5 for pair in clearest[-2:])
