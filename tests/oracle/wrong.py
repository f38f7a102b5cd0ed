"""Ports with one deliberate bug each. They share no aligning code with the package."""

import math
import re

import refalign
from refalign.oracle import optimal_alignments, options_of, solve
from refalign.spec import combine, evd, sd
from refalign.spec.rules import Rules

LOW = -(10**9)


def gap(request, length):
    return request["gap_open"] + (length - 1) * request["gap_extend"] if length else 0


def pair_scores(request):
    index = request["alphabet"].index
    columns = [index(y) for y in request["b"]]
    return [[request["scores"][index(x)][y] for y in columns] for x in request["a"]]


def gotoh(request, bug=None, keep=int):
    """The right score without a bug. ``keep`` is what storing a score does to it."""
    m, n, pairs = len(request["a"]), len(request["b"]), pair_scores(request)
    opening, extension = request["gap_open"], request["gap_extend"]
    local, free = request["mode"] == "local", set(request["free_ends"])
    if bug == "reopening":
        extension = min(opening, extension)
    if bug == "free first row":
        free |= {"a-start", "b-start"}
    best, above = LOW, None
    for i in range(m + 1):
        row = []
        for j in range(n + 1):
            pair = down = right = LOW
            if i and j:
                pair = keep(max(above[j - 1]) + pairs[i - 1][j - 1])
            if local or ((not i or "a-start" in free) and not j) or (not i and "b-start" in free):
                pair = max(pair, 0)
            turn = LOW if bug == "no adjoining" else 0
            if i:
                x, y, z = above[j]
                down = keep(max(max(x, z + turn) - opening, y - extension))
            if j:
                x, y, z = row[-1]
                right = keep(max(max(x, y + turn) - opening, z - extension))
            cell = [pair, down, right]
            if bug == "one state" and opening >= extension:
                winner = cell.index(max(cell))
                cell = [score if state == winner else LOW for state, score in enumerate(cell)]
            row.append(cell)
            at_end = ((i == m or "a-end" in free) and j == n) or (i == m and "b-end" in free)
            if (local or at_end) and not (bug == "forced pair" and m and n and not i * j):
                best = max(best, *cell)
        above = row
    return best


def striped(request, bug=None, lanes=4):
    """Farrar's local alignment. Vertical gaps cross from lane to lane in the lazy-F loop."""
    opening, extension = request["gap_open"], request["gap_extend"]
    if request["mode"] != "local" or opening < extension or not request["a"]:
        return None
    m, pairs = len(request["a"]), pair_scores(request)
    depth = -(-m // lanes)
    size, best = depth * lanes, 0
    h, e = [0] * size, [LOW] * size
    for j in range(len(request["b"])):
        diagonal, f = [0, *h], [LOW] * lanes
        e = [max(x - opening, y - extension) for x, y in zip(h, e)]
        for i in range(size):
            h[i] = max(0, diagonal[i] + (pairs[i][j] if i < m else LOW), e[i], f[i // depth])
            f[i // depth] = max(h[i] - opening, f[i // depth] - extension)
        for step in range(depth * (1 if bug == "one pass" else lanes)):
            f = f if step % depth else [LOW, *f[:-1]]
            rows = range(step % depth, size, depth)
            for i, score in zip(rows, f):
                h[i] = max(h[i], score)
            f = [score - extension for score in f]
            if bug == "early exit" and all(x <= h[i] - opening for i, x in zip(rows, f)):
                break
        best = max(best, *h)
    return best


def changed(**changes):
    """An aligner that misreads some of the request."""
    return lambda r: gotoh({**r, **{key: change(r) for key, change in changes.items()}})


def other_sequence(request):
    return [{"a": "b", "b": "a"}[end[0]] + end[1:] for end in request["free_ends"]]


def aligned(request):
    return refalign.align(request["a"], request["b"], **options_of(request))


def answer_of(path, **changes):
    starts = {"a_start": path.a_start, "b_start": path.b_start}
    return {"score": path.score, **starts, "cigar": path.cigar, **changes}


def ends_early(request):
    path = aligned(request)
    lost = re.match("M(I+|D+)M", path.steps)
    if not lost or request["mode"] != "local":
        return path
    head = path._replace(steps=lost[0][:-1])
    return path._replace(a_start=head.a_end, b_start=head.b_end, steps=path.steps[lost.end() - 1 :])


def forgets_gap_state(request):
    """Follow each cell's best state, even in the middle of a gap."""
    if request["mode"] != "global" or request["free_ends"]:
        return None
    path, steps = aligned(request), ""
    a, b = request["a"], request["b"]
    while a or b:
        steps = aligned({**request, "a": a, "b": b}).steps[-1] + steps
        a, b = a[: len(a) - (steps[0] != "D")], b[: len(b) - (steps[0] != "I")]
    return path._replace(steps=steps)


def misjudges_matches(request):
    """Compare the letters as if there had been no gap."""
    path = aligned(request)
    equal = (x == y for x, y in zip(path.a[path.a_start :], path.b[path.b_start :]))
    marks = [step if step != "M" else "=" if next(equal) else "X" for step in path.steps]
    return answer_of(path, cigar="".join(f"1{mark}" for mark in marks))


def other_tie(same_ends):
    def choose(request):
        paths = optimal_alignments(request)
        first = next(paths)
        second = next(paths, first)
        ends = [(p.a_start, p.b_start, p.a_end, p.b_end) for p in (first, second)]
        return second if (ends[0] == ends[1]) == same_ends else first

    return choose


def counts_in_floats(request):
    """Count global ties by comparing floating-point sums for equality."""
    if request["mode"] != "global" or request["free_ends"]:
        return None
    m, n, pairs = len(request["a"]), len(request["b"]), pair_scores(request)
    table = {(0, 0): {"M": (0, 1)}}

    def best(options):
        top = max(score for score, _ in options)
        return top, sum(count for score, count in options if score == top)

    for i, j in [(i, j) for i in range(m + 1) for j in range(n + 1)][1:]:
        table[i, j] = cell = {}
        for step, source in ("M", (i - 1, j - 1)), ("I", (i - 1, j)), ("D", (i, j - 1)):
            options = []
            for state, (score, count) in table.get(source, {}).items():
                cost = request["gap_extend" if state == step else "gap_open"]
                options.append((score + (pairs[i - 1][j - 1] if step == "M" else -cost), count))
            if options:
                cell[step] = best(options)
    return dict(zip(("score", "count"), best(table[m, n].values())))


def without_structure(request):
    targets = [["??"] * len(target) for target in request["targets"]]
    blank = {"a_states": ["??"] * len(request["pssm"]), "target_states": targets}
    return solve({**request, **blank}).expected


def neighbour_turns_structure_off(request):
    lacking = [set(states) == {"??"} for states in request["target_states"]]
    return (
        without_structure(request) if any(lacking) and not all(lacking) else solve(request).expected
    )


def log_or_nothing(p):
    return {"log_p": math.log(p) if p > 0 else -math.inf}


def expected_hits(r):
    return r["size"] * math.exp(r["log_k"] - r["lambda"] * r["score"])


def plain_product(r):
    terms = [(-r["log_p"]) ** i / math.factorial(i) for i in range(r["n"])]
    return log_or_nothing(math.exp(r["log_p"]) * sum(terms)) if r["n"] < 10 else None


def sd_score(r):
    rules = Rules(r["gap_open"], r["gap_extend"], r["mode"], frozenset(r["free_ends"]))
    return sd.sd_score(r["a"], r["b"], options_of(r)["matrix"], rules, r["shuffles"], r["seed"])


def population_variance(r):
    right = sd_score(r)
    sigma = right.sigma * math.sqrt(1 - 1 / r["shuffles"])
    return right._replace(sigma=sigma, sd=(right.score - right.mean) / sigma)._asdict()


def fit_without_sizes(r):
    return dict(zip(("lambda", "log_k"), evd.fit_evd(r["scores"], [1] * len(r["sizes"]))))


def floor_of_8_bits(score):
    return max(score, -128) if score > LOW // 2 else score


def port(op, function, **limits):
    """Short inputs keep the tests quick, and a port that has but one operation."""
    limits = {"max_length": 24, **limits}
    operations = {op: function, "describe": lambda _: {"limits": limits}}
    return lambda request: operations.get(request["op"], lambda _: None)(request)


# The class that the report must name first, and the port.
WRONG = [
    ("open-equals-extend", port("score", lambda r: striped(r, "early exit"))),
    ("lazy-f-lanes", port("score", lambda r: striped(r, "one pass"))),
    ("saturation-8", port("score", lambda r: gotoh(r, keep=lambda s: min(s, 127)))),
    ("saturation-8", port("score", lambda r: gotoh(r, keep=lambda s: min(s, 255)))),
    ("saturation-16", port("score", lambda r: gotoh(r, keep=lambda s: min(s, 32767)))),
    ("saturation-16", port("score", lambda r: gotoh(r, keep=lambda s: min(s, 65535)))),
    ("bottom-overflow-8", port("score", lambda r: gotoh(r, keep=floor_of_8_bits))),
    ("bottom-overflow-16", port("score", lambda r: max(gotoh(r), -32768))),
    ("penalty-overflow", port("score", changed(gap_open=lambda r: r["gap_open"] % 256))),
    ("open-below-extend", port("score", lambda r: gotoh(r, "reopening"))),
    ("too-few-states", port("score", lambda r: gotoh(r, "one state"))),
    ("gap-convention", port("score", changed(gap_open=lambda r: gap(r, 2)))),
    ("adjoining-gaps", port("score", lambda r: gotoh(r, "no adjoining"))),
    ("free-ends", port("score", changed(free_ends=other_sequence))),
    ("empty-overlap", port("score", lambda r: gotoh(r, "forced pair"))),
    ("first-row-and-column", port("score", lambda r: gotoh(r, "free first row"))),
    ("empty-input", port("score", lambda r: gotoh(r) if r["a"] and r["b"] else LOW)),
    ("asymmetric-matrix", port("score", changed(scores=lambda r: list(zip(*r["scores"]))))),
    ("zero-cost", port("score", changed(gap_extend=lambda r: r["gap_extend"] or 1))),
    ("traceback-ends-early", port("align", ends_early, max_length=10)),
    ("traceback-gap-state", port("align", forgets_gap_state, max_length=10)),
    ("cigar", port("align", misjudges_matches, max_length=10)),
    ("coordinates", port("align", lambda r: answer_of(aligned(r), b_start=0), max_length=10)),
    ("tied-ends", port("align", other_tie(same_ends=False), level="exact", max_length=6)),
    ("tie-rule", port("align", other_tie(same_ends=True), level="exact", max_length=6)),
    ("fractions", port("count", counts_in_floats, fractions=True)),
    ("batch-dependence", port("gpssm_scan", neighbour_turns_structure_off)),
    ("structure-term", port("gpssm_scan", without_structure)),
    ("cancellation", port("evd_p", lambda r: log_or_nothing(1 - math.exp(-expected_hits(r))))),
    ("underflow", port("evd_p", lambda r: log_or_nothing(-math.expm1(-expected_hits(r))))),
    ("underflow", port("product_p", plain_product)),
    ("formula", port("evd_fit", fit_without_sizes)),
    (
        "formula",
        port("brown_p", lambda r: {"log_p": combine.log_brown_p(r["log_p1"], r["log_p2"], 2)}),
    ),
    ("variance", port("sd", population_variance)),
]
