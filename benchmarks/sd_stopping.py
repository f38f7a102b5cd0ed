"""How often the early stopping of ``cull`` errs, and unrelated pairs reach SD 5. Use PyPy."""

import itertools
import math
import random
import statistics

from refalign import audit, read_proteins, sd_score, sd_scores
from refalign.datasets.sd import sd_scheme
from refalign.datasets.shuffles import LOOKS, is_settled, shuffled_scores
from refalign.spec.sd import PAPER_THRESHOLD, summarise

from .common import WORK, parser, print_table
from .data import prepare

POOLS, POOL_SIZE = 30, 20_000
TRIALS = {0: 1000, 4: 300, 4.75: 50, 5.25: 50, 5.5: 1000, 6: 3000, 7: 10_000}  # for each pool


def decide(score, pool, rng):
    drawn = []
    for look in LOOKS:
        drawn += rng.choices(pool, k=look - len(drawn))
        result = summarise(score, drawn)
        if is_settled(result, PAPER_THRESHOLD):
            break
    return result


def resampled(proteins):
    """Give real pairs' shuffled scores a score of known SD, and let the rule draw from them."""
    rng = random.Random(0)
    pairs = [tuple(one.sequence for one in rng.sample(proteins, 2)) for _ in range(POOLS)]
    pools = shuffled_scores(pairs, range(1, POOL_SIZE + 1), sd_scheme(), seed=1)
    moments = [(statistics.fmean(pool), statistics.stdev(pool)) for pool in pools]
    rows = []
    for sd, trials in TRIALS.items():
        results = [
            decide(mean + sd * sigma, pool, rng)
            for pool, (mean, sigma) in zip(pools, moments)
            for _ in range(trials)
        ]
        wrong = sum((one.sd >= PAPER_THRESHOLD) != (sd >= PAPER_THRESHOLD) for one in results)
        shuffles = statistics.fmean(one.shuffles for one in results)
        rows.append([sd, f"{shuffles:.0f}", f"{wrong} of {len(results):,}"])
    print_table(["True SD", "Mean shuffles", "Wrong decisions"], rows)


def exhaustive(name, proteins):
    """Every pair at 100 shuffles, with another seed; then the leaders again at 2,000."""
    by_id = {protein.id: protein for protein in proteins}
    leaders = list(sd_scores(proteins, seed=1, min_sd=PAPER_THRESHOLD - 1))
    closer = [sd_score(by_id[one.a], by_id[one.b], shuffles=2000, seed=2) for one in leaders]
    clear = {
        (one.a, one.b)
        for one in itertools.chain(leaders, closer)
        if one.sd - 2 * one.error > PAPER_THRESHOLD
    }
    leaks = audit([by_id[a] for a, _ in clear], [by_id[b] for _, b in clear], criterion="sd").leaks
    missed = clear - {(leak.train.id, leak.test.id) for leak in leaks}
    above = sum(one.sd >= PAPER_THRESHOLD for one in closer)
    return [name, f"{math.comb(len(proteins), 2):,}", above, len(clear), len(missed)]


def by_chance(domains):
    """One domain of each fold, in two halves: no pair is related."""
    folds = list({one.description.rsplit(".", 2)[0]: one for one in domains}.values())
    found = audit(folds[::2], folds[1::2], criterion="sd", min_sd=4)
    sds = [leak.evidence.sd.sd for leak in found.leaks]
    counts = [sum(sd >= threshold for sd in sds) for threshold in (4, 5, 6)]
    print_table(["Unrelated pairs", "SD ≥ 4", "SD ≥ 5", "SD ≥ 6"], [[f"{found.pairs:,}", *counts]])


def main():
    shared = parser(__doc__).parse_args().shared
    data = shared / "data"
    prepare(shared)
    by_chance(read_proteins(WORK / "train.fa"))
    sets = {name: read_proteins(data / f"{name.lower()}.fa") for name in ("RS126", "CB513")}
    resampled(sets["CB513"])
    header = [
        "Set",
        "Pairs",
        "SD ≥ 5 at 2,000 shuffles",
        "By two errors or more",
        "Of those, missed",
    ]
    print_table(header, [exhaustive(*item) for item in sets.items()])


if __name__ == "__main__":
    main()
