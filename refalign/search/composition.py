"""A likely hit must also beat shuffles of its own target, which share its composition."""

from __future__ import annotations

import math

from ..fast.scan import Targets, score_table
from ..spec.evd import Evd, composition_correction
from ..spec.shuffle import Generator
from .calibration import shuffled_letters
from .entry import Entry
from .scanner import Ranking, Scanner

CHECKED = 0.1  # an E-value, in either direction; the fit holds for weaker hits
PHASE_IN = 7
"""Nats beyond that, over which the correction grows to its whole. All at once, it would put
relatives behind the weaker false hits that go unchecked."""
SHUFFLES = 6


def checked(scanner: Scanner, query: Entry, ranking: Ranking) -> Ranking:
    """The ranking, corrected in both directions for the pairs whose shuffles score high."""
    forward, backward = list(ranking.log_p_forward), list(ranking.log_p_backward or [])
    limit = math.log(CHECKED / len(forward))
    margins = [limit - min(pair) for pair in zip(forward, backward or forward)]
    likely = [t for t, margin in enumerate(margins) if margin > 0]
    shuffles = Targets([one for t in likely for one in _shuffles(scanner, scanner.targets[t])])
    (scores,) = score_table([scanner.method.profile(query)], shuffles, scanner.method.rules)
    corrections = {}
    for k, t in enumerate(likely):
        size = len(query.sequence) * scanner.lengths[t]
        own = scores[k * SHUFFLES : (k + 1) * SHUFFLES]
        whole = composition_correction(ranking.evd, own, size)
        corrections[t] = correction = whole.in_part(min(1, margins[t] / PHASE_IN))
        forward[t] = correction.applied_to(ranking.evd).log_p(ranking.scores[t], size)
        if ranking.backward_scores:
            evd = correction.applied_to(Evd(*scanner.targets[t].calibration))
            backward[t] = evd.log_p(ranking.backward_scores[t], size)
    return ranking._replace(
        log_p_forward=forward, log_p_backward=backward or None, corrections=corrections
    )


def _shuffles(scanner: Scanner, target: Entry) -> list[bytes]:
    generator, with_states = Generator("shuffle", scanner.seed), scanner.method.target_states
    return [
        shuffled_letters(target, slice(None), generator, bool(with_states)) for _ in range(SHUFFLES)
    ]
