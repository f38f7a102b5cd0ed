import random

import pytest

from refalign.fast.letters import LetterProfile, Speller
from refalign.fast.paths import LARGEST_SCORE, within_limits
from refalign.predict.model import weights
from refalign.spec import letters
from refalign.spec.paths import pair_score


def positions(spread):
    rng, size = random.Random(spread), len(weights()["letters"][0])
    return [within_limits([rng.randint(-spread, spread) for _ in range(size)]) for _ in range(9)]


@pytest.mark.parametrize("spread", [0, 9, 30, 1000])
def test_packed_letters_equal_the_definition(spread):
    some, shipped = positions(spread), weights()
    for alphabet in shipped["letters"], shipped["residues"]:
        assert list(LetterProfile(some, alphabet)) == letters.letter_profile(some, alphabet)
    expected = [letters.nearest_letter(x, shipped["choosers"]) for x in some]
    assert list(map(Speller(shipped["choosers"]).nearest_letter, some)) == expected


def test_freak_positions_stay_within_the_lanes():
    some = [*positions(1000), *(within_limits([x] * 27) for x in (-999, 999))]
    assert max(abs(pair_score(x, y)) for x in some for y in some) <= LARGEST_SCORE
