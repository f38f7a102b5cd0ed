"""The claims of Przybylski & Rost (2004), each judged on the results of benchmarks.paper."""

from refalign.evaluate.ranking import roc_point

HEADER = ["Claim", "Paper", "Here", "Reproduced"]


def rising(claim, paper, values, form="{:.0%}"):
    """A claim that the values rise in the order given."""
    numbers = list(values.values())
    steps = [a < b for a, b in zip(numbers, numbers[1:])]
    return judged(claim, paper, listed(values, form), *steps)


def judged(claim, paper, here, *parts):
    return claim, paper, here, "yes" if all(parts) else "partly" if any(parts) else "**no**"


def listed(values, form):
    return ", ".join(f"{name} {form.format(value)}" for name, value in values.items())


def agreement_claims(agreement):
    def mean(rows, kind):
        total = sum(row.alignments for row in rows)
        return sum(row.alignments * getattr(row, kind) for row in rows) / total

    rows = agreement["Predicted with PSI-BLAST's homologues"]
    ahead = [row.predicted_predicted > row.observed_predicted for row in rows]
    yield judged(
        "Fig. 1: two predictions agree better than a prediction and an observation",
        "at every identity",
        f"in {sum(ahead)} of {len(rows)} ranges",
        *ahead,
    )
    close = [row for row in rows if row.identity_from >= 15]
    yield rising(
        "Fig. 1: above 15% identity, they agree better than two observations",
        "yes",
        {kind: mean(close, f"{kind}_{kind}") for kind in ("observed", "predicted")},
    )


def ranking_claims(ranks, curves, few):
    """``few`` is the number of false pairs at which the curves are compared."""

    def at_rank(rank, *names):
        return {name: next(r.coverage for r in ranks[name] if r.rank == rank) for name in names}

    def true(*names):
        return {name: sum(roc_point(curves[name], few)[1:]) for name in names}

    yield rising(
        "Fig. 2: profiles, dynamic programming and 1D states each add coverage at rank 10",
        "BLAST 23%, PSI-BLAST 35%, AGAPE over 50%",
        at_rank(10, "BLAST", "PSI-BLAST", "PSSM-SW", "P2P"),
    )
    yield rising(
        "Fig. 2: TOPITS, without a profile, passes PSI-BLAST by rank 50",
        "yes",
        at_rank(50, "PSI-BLAST", "TOPITS"),
    )
    for claim, paper, names in [
        (
            "Fig. 3: the same order holds in scoring",
            "yes",
            ("BLAST", "PSI-BLAST", "PSSM-SW", "P2P"),
        ),
        (
            "Fig. 3: z-scores serve TOPITS badly where errors are few",
            "yes",
            ("TOPITS", "PSI-BLAST"),
        ),
        (
            "The better of two directions beats one, and their product beats that",
            "153, 166, 180 at first rank",
            ("P2P", "P2P-best", "P2P-BiS"),
        ),
        (
            "Fig. 4: better 1D states find more",
            "yes",
            ("PSSM-SW", "P2P-single", "P2P", "O2O"),
        ),
    ]:
        yield rising(claim, paper, true(*names), "{}")
    both = true("P2O", "P2P")
    yield judged(
        "Fig. 3: predicted template states do at least as well as observed ones",
        "yes",
        listed(both, "{}"),
        both["P2P"] >= both["P2O"],
    )
    both = true("P2P", "O2O")
    yield judged(
        "Fig. 4: predictions find 90% or more of what observed states find",
        "90–96%",
        f"{both['P2P'] / both['O2O']:.0%}",
        both["P2P"] >= 0.9 * both["O2O"],
    )


def bounds_verdict(rows):
    ratio = {row.expected: row.ratio for row in rows}
    if max(ratio[0.01], ratio[0.1], ratio[1]) > 2:
        return "**too many**"
    return "yes" if ratio[1] >= 1 / 3 else "**too few**"


def background_claims(decoys):
    def ratios(name):
        return [row.ratio for row in decoys[name] if row.expected >= 0.01]

    def span(name):
        return f"{name} {min(ratios(name)):.2g}–{max(ratios(name)):.2g}×"

    def error(name):
        return max(max(ratio, 1 / ratio) if ratio else float("inf") for ratio in ratios(name))

    yield judged(
        "Table 1: fitted E-values are truer on decoys than PSI-BLAST's",
        "yes",
        f"{span('P2P')}, {span('PSI-BLAST')} the promise",
        error("P2P") < error("PSI-BLAST"),
    )
    yield judged(
        "Table 1: the product of two directions is too optimistic",
        "yes, with no cure known",
        f"{span('P2P-BiS')}; {span('P2P-Brown')}",
        min(ratios("P2P-BiS")) > 2,
    )


def quality_claims(quality):
    def superfamily(field, *names):
        return {name: getattr(quality[name][1], field) for name in names}

    yield rising(
        "Fig. 5: alignments within a superfamily cover more of the reference",
        "PSI-BLAST 13%, P2P 23%",
        superfamily("coverage", "PSI-BLAST", "PSSM-SW", "P2P"),
    )
    yield rising(
        "Fig. 5: and are more accurate",
        "PSI-BLAST 25%, P2P 28%",
        superfamily("accuracy", "PSI-BLAST", "P2P"),
    )
    yield rising(
        "Fig. 5: P2P overlaps the reference more than P2O does",
        "yes",
        superfamily("reference_overlap", "P2O", "P2P"),
    )
