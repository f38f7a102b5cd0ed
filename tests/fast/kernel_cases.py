"""Random profiles, targets and rules for the global kernels and the bit planes."""

from refalign.spec.rules import ENDS, Rules


def random_rules(rng, mode):
    extend = rng.choice([0, 0, 1, 1, 2, 25])
    ends = frozenset(end for end in ENDS if mode == "global" and rng.random() < 0.5)
    return Rules(extend + rng.choice([0, 1, 3, 10, 250]), extend, mode, ends)


def random_profile(rng, letters, length):
    low, high = rng.choice([(-4, 11), (-1, 1), (0, 15), (-9, -1), (-400, 300), (-(2**70), 2**65)])
    return [[rng.randint(low, high) for _ in range(length)] for _ in range(letters)]


def random_targets(rng, letters, count, longest):
    return [bytes(rng.choices(range(letters), k=rng.randint(0, longest))) for _ in range(count)]
