from refalign import sd_score
from refalign.datasets.sd import sd_scheme
from refalign.datasets.shuffles import LOOKS, settled_scores
from tests.proteins import relative, unrelated


def test_pairs_get_more_shuffles_the_nearer_they_are_to_the_threshold():
    one, other = unrelated(2, 30)
    near = relative(one, "near", 0.5)
    threshold = sd_score(one, near, shuffles=LOOKS[-1]).sd
    pairs = [(one.sequence, partner.sequence) for partner in (other, near, one)]
    low, close, high = settled_scores(pairs, threshold, sd_scheme(), seed=0)
    assert low.sd < close.sd == threshold < high.sd
    assert low.shuffles <= 16 <= high.shuffles < close.shuffles == LOOKS[-1]
    assert low.sd == sd_score(one, other, shuffles=low.shuffles).sd
