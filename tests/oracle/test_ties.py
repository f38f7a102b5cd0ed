import random

from refalign.spec.dp import optimal_alignment
from refalign.spec.enumeration import all_alignments
from refalign.spec.rules import ENDS, Rules
from refalign.spec.ties import Ties


def test_the_ties_are_the_best_of_all_paths():
    rng = random.Random(0)
    for _ in range(500):
        m = rng.randint(0, 3)
        profile = [[rng.randint(-2, 2) for _ in range(m)] for _ in range(2)]
        b = [rng.randrange(2) for _ in range(rng.randint(0, 4))]
        ends = frozenset(rng.sample(ENDS, rng.randint(0, 4)))
        mode = rng.choice([("local",), ("global", ends)])
        rules = Rules(rng.randint(0, 2), rng.randint(0, 2), *mode)
        paths = list(all_alignments(profile, b, rules))
        score = max(path.score for path in paths)
        best = [path for path in paths if path.score == score]
        expected = [p for p in best if p.steps] + [p for p in best if not p.steps][:1]
        ties = Ties(profile, b, rules)
        assert sorted(ties) == sorted(expected)
        assert ties.count() == len(expected)
        assert next(iter(ties)) == optimal_alignment(profile, b, rules)


def test_counting_does_not_list():
    delannoy_30 = 9642641465118083682429
    assert Ties([[0] * 30], [0] * 30, Rules(0, 0, "global")).count() == delannoy_30
