import itertools
import random
from collections import Counter

from refalign import Protein, Structure
from refalign.evaluate import fold_unbiased_split, make_decoys, parse_label
from refalign.predict import predict

PROTEIN = Protein(
    "p", "AACDEFGHIKLMNPQRSTVW", observed=Structure("-HHHH--EEE---HHHHHH-", "bbeebebebbeeebebebee")
)


def elements(protein):
    residues = zip(protein.observed.ss3, protein.sequence, protein.observed.burial)
    return [sorted(run) for _, run in itertools.groupby(residues, lambda residue: residue[0])]


def test_decoys_keep_their_elements_and_the_order_of_their_kinds():
    decoys = make_decoys([PROTEIN], copies=20)
    assert len({decoy.id for decoy in decoys}) == len({decoy.sequence for decoy in decoys}) == 20
    assert len({decoy.observed.ss3 for decoy in decoys}) > 1
    for decoy in decoys:
        assert sorted(elements(decoy)) == sorted(elements(PROTEIN))
        assert [run[0][0] for run in elements(decoy)] == list("-H-E-H-")


def test_a_decoy_depends_on_the_seed_but_not_on_its_neighbours():
    (alone,) = make_decoys([PROTEIN])
    assert make_decoys([PROTEIN._replace(sequence="W" * 20), PROTEIN], jobs=2)[1] == alone
    assert make_decoys([PROTEIN], seed=1) != [alone]


def split(codes, **options):
    proteins = [Protein(name, "A" * (29 if name == "short" else 30)) for name in codes]
    labels = {name: parse_label(code) for name, code in codes.items() if code}
    halves = fold_unbiased_split(proteins, labels, **options)
    return [[protein.id for protein in half] for half in halves]


def test_the_split_caps_folds_and_keeps_families_whole():
    generator = random.Random(1)
    codes = {
        f"p{n}": f"a.{int(generator.expovariate(0.1))}.1.{generator.randrange(4)}"
        for n in range(400)
    }
    train, test = split(codes, per_fold=6)
    folds = Counter(code.split(".")[1] for code in codes.values())
    drawn = Counter(codes[name].split(".")[1] for name in train + test)
    assert drawn == {fold: min(count, 6) for fold, count in folds.items()}
    assert {codes[name] for name in train}.isdisjoint(codes[name] for name in test)
    assert abs(len(train) - len(test)) <= 1
    assert split(dict(reversed(codes.items())), per_fold=6) == [train, test]
    assert split(codes, per_fold=6, seed=1) != [train, test]


def test_the_split_drops_biased_short_unlabelled_and_multidomain_proteins():
    codes = {kind: f"{kind}.1.1.1" for kind in "afghk"}
    codes.update(short="b.1.1.1", unlabelled="", double="c.1.1.1,d.1.1.1")
    assert sorted(split(codes)) == [["a"], ["g"]]


def test_an_unknown_family_holds_its_superfamily_together():
    codes = {"x": "a.1.1", "y": "a.1.1.1", "z": "a.1.1.2", "w": "a.1.2.1"}
    assert split(codes) == [["x", "y", "z"], ["w"]]


def test_a_bare_sequence_is_shuffled_by_its_predicted_elements():
    bare = PROTEIN._replace(observed=None)
    (decoy,) = make_decoys([bare])
    expected = elements(bare._replace(observed=predict(bare)))
    assert sorted(elements(decoy._replace(observed=decoy.predicted))) == sorted(expected)
