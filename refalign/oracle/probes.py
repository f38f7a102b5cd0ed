"""The inputs of the golden alignment cases: the edges at which real aligners have broken."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence

from ..spec import gpssm
from ..spec.alphabet import AMINO_ACIDS
from ..spec.matrices import BUILT_IN, load_matrix, make_matrix
from .cases import NAMED_MATRICES, Request, make_request
from .generated import END_SETTINGS, Draw, dna, with_ambiguity_letters

MODES = ("local", "global")
EVERY_MODE: list[tuple[str, Sequence[str]]] = [("local", ())]
EVERY_MODE += [("global", ends) for ends in END_SETTINGS]

STRONG = "WCHYFP"
"""Residues whose matches pay for a gap soonest."""


def around(*powers_of_two: int) -> list[int]:
    return [power + offset for power in powers_of_two for offset in (-1, 0, 1)]


def all_ways(a: str, b: str, gap_open: int = 11, gap_extend: int = 1) -> Iterator[Request]:
    """Local and global, with either sequence first."""
    for mode, (x, y) in itertools.product(MODES, [(a, b), (b, a)]):
        yield make_request(x, y, gap_open, gap_extend, mode)


def known_traps() -> Iterator[Request]:
    """Small inputs for the kinds of bug that have been reported in released aligners."""
    for a, b in [
        ("WAAAW", "WW"),
        ("AAAW", "W"),
        ("AAAWK", "KK"),
        ("AKKHC", "AAC"),
        ("MKWC", "MWC"),
        ("PPWCPP", "GWCG"),
        ("AWC", "TWC"),
        ("AAAA", "AA"),
        ("WWW" + "G" * 10 + "WWW", "W" * 6),
        ("W" * 5 + "D" * 12 + "W" * 5, "W" * 5 + "L" * 12 + "W" * 5),
    ]:
        yield from all_ways(a, b)
    yield from all_ways("WFNVIDGE", "WFNDGE", 4, 4)
    yield from all_ways("VDF", "V", 4, 4)
    yield from all_ways("WAAW", "WW", 1, 5)
    yield from all_ways("WCHH", "WACHH", 5, 1)
    for cost in [*around(128, 256, 2**15, 2**16), 1000]:
        yield from all_ways("WAW", "WW", cost, 1)
        yield from all_ways("WWAAWW", "WWWW", cost, cost)


def ends() -> Iterator[Request]:
    pairs = [("PPWC", "WCGGG"), ("GGWCHGG", "WCH"), ("DDWCDD", "LLLWCL"), ("WW", "DD"), ("A", "A")]
    for pair in [*pairs, ("", "ACD"), ("", "")]:
        for (a, b), mode in itertools.product(dict.fromkeys([pair, pair[::-1]]), EVERY_MODE):
            yield make_request(a, b, 11, 1, *mode)
    long = "G" * 140 + "WCH" + "G" * 140
    for (a, b), mode in itertools.product([(long, "DWCHD"), ("DWCHD", long)], EVERY_MODE):
        yield make_request(a, b, 11, 1, *mode)


def matrix_entries() -> Iterator[Request]:
    """Every entry of every table. Ws hold the pairs in place, even in a local alignment."""
    for name in BUILT_IN:
        matrix = load_matrix(name)
        if name not in NAMED_MATRICES:
            matrix = matrix._replace(name="half-bit-80")
        for letter, mode in itertools.product(AMINO_ACIDS, MODES[: 1 + (name == "BLOSUM62")]):
            a, b = "W".join(["", *letter * 20, ""]), "W".join(["", *AMINO_ACIDS, ""])
            yield make_request(a, b, 11, 1, mode, matrix=matrix)
    matrix = with_ambiguity_letters()
    for x, y in itertools.product("BJZX*", ["ANDQEILW", "BJZX*"]):
        yield make_request(f"WWW{x * len(y)}WWW", f"WWW{y}WWW", matrix=matrix)


def gaps(draw: Draw) -> Iterator[Request]:
    """One gap of each length; an insertion that adjoins a deletion; a detour from the diagonal."""
    for length in [*range(1, 21), *around(32, 64, 128, 256)]:
        left, right = (draw.text(2 + length // 6, STRONG) for _ in range(2))
        yield from all_ways(left + draw.text(length, "GDKS") + right, left + right)
    for length in range(1, 15):
        left, right = (draw.text(5, STRONG) for _ in range(2))
        costs = (11, 1) if length > 10 else (2, 1)
        yield from all_ways(left + "D" * length + right, left + "L" * length + right, *costs)
    for length in [9, 17, 33, 65]:
        yield from all_ways(*detour(draw, length))


def detour(draw: Draw, length: int) -> tuple[str, str]:
    """Equally long sequences whose alignment leaves the diagonal by ``length``, and comes back."""
    left, middle, right = (draw.text(4 + length // 5, STRONG) for _ in range(3))
    return left + "G" * length + middle + right, left + middle + "S" * length + right


def unusual_costs(draw: Draw) -> Iterator[Request]:
    """Short gaps at every offset, where opening costs no more than extending, or either is free."""
    for costs in [(1, 1), (4, 4), (1, 5), (3, 4), (10, 0), (0, 2), (0, 0)]:
        for before, length in itertools.product([1, 3, 6], [2, 3, 5]):
            left, right = draw.text(before, STRONG), draw.text(draw.between(2, 6), STRONG)
            yield from all_ways(left + draw.text(length) + right, left + right, *costs)


def lanes(draw: Draw) -> Iterator[Request]:
    """Lengths around every lane count, in which the first and the last residue both matter."""
    for length in [*range(1, 41), *around(48, 64, 96, 128, 256)]:
        a = ("W" + draw.text(max(0, length - 2)) + "W")[:length]
        yield from all_ways(a, a[:3] + draw.relative(a[3:-3][:30]) + a[3:][-4:])
        if length < 70:
            yield make_request(a, a[::-1], 4, 4, draw.pick(MODES))
    for length in [*range(4, 131), 200, 250, *around(256), 500, 511, 512, 1000, 1023, 1024]:
        a, mode = draw.text(length - 3, "AGSDKL") + "CHW", MODES[length % 2]
        yield make_request(a, "CHW", mode=mode)
        yield make_request("CHW", a, mode=mode)


def word_widths() -> Iterator[Request]:
    """Scores at each end of each integer type. Unsigned lanes saturate early, by their bias."""
    for score in [*range(120, 133), *range(243, 259), 264]:
        alanines = 3 * score % 11  # W scores 11, and three As make 1 more than that
        a = "W" * ((score - 4 * alanines) // 11) + "A" * alanines
        yield from (make_request(a, a, mode=mode) for mode in MODES)
    for lowest in around(128, 256):
        yield make_request("W", "W" + "A" * (lowest + 1), mode="global")
        yield make_request("A" * (lowest + 1) + "W", "W", mode="global")
    for lowest in around(2**15, 2**16):
        length, rest = divmod(lowest + 11, 100)
        yield make_request("W", "W" + "A" * (length + 1), rest, 100, "global")
        yield make_request("W" + "A" * length, "W", 100 + rest, 100, "global")
    for score in around(2**15, 2**16, 2**24, 2**31, 2**32):
        step = 1 << (score + 1).bit_length() - 3
        rows = [[step, -step], [-step, step + score - 4 * step]]
        matrix = make_matrix("AC", rows, f"up-to-{score}")
        yield from (make_request("AACA", "AACA", 11, 1, mode, matrix=matrix) for mode in MODES)
        if score > 2**20:
            yield make_request("W", "WAA", score // 2 + 11, score - score // 2, "global")


def alignments() -> Iterator[Request]:
    draw = Draw("golden", "alignments")
    yield from known_traps()
    yield from ends()
    yield from matrix_entries()
    yield from gaps(draw)
    yield from unusual_costs(draw)
    yield from lanes(draw)
    yield from word_widths()
    for scheme, costs in [
        ((2, -3), (7, 2)),
        ((1, -4), (7, 1)),
        ((5, -4), (16, 4)),
        ((0, -1), (1, 1)),
    ]:
        for mode in EVERY_MODE + [(mode, ()) for mode in MODES * 8]:
            a, b = draw.pair(draw.between(2, 24), "ACGT")
            yield make_request(a, b, *costs, *mode, dna(*scheme))
    for longest in [3] * 200 + [8] * 500 + [20] * 300 + [50] * 40:
        yield draw.request("align", longest)
    for a, b in [("AAAA", "AA"), *(draw.pair(8, "AWC") for _ in range(10))]:
        yield make_request(a, b, 1.1, 0.1, "global")
        yield make_request(a, b, 2.5, 0.5)


def long_inputs() -> Iterator[Request]:
    """Long sequences, long gaps, and 16-bit saturation by a matrix that fits 8 bits."""
    draw = Draw("golden", "long")
    for length in [513, 1025, 2048, 2049, 4096, 4097, 10_001, 35_000, 65_537]:
        a = "W" + draw.text(length - 4, "AGSDKL") + "CHW"
        for request in all_ways(a, "WCHW"):
            yield {**request, "op": "align" if length < 5000 else "score"}
    for block in [512, 1024, 2048, 4096]:  # a gap that straddles the end of a block
        for request in all_ways("G" * (block - 6) + "WCHGGGGGGYWC", "WCHYWC"):
            yield {**request, "op": "score"}
    yield make_request(*detour(draw, 257), mode="global", op="score")
    a = draw.text(1100)
    yield make_request(a, a[:350] + a[-150:], op="score")
    yield make_request(a[:150] + a[-350:], a, mode="global", op="score")
    yield make_request(a, draw.relative(a[:700]) + a[700:], op="score")
    rows = [[127 if x == y == 0 else 1 if x == y else -127 for y in range(4)] for x in range(4)]
    steep = make_matrix("ACGT", rows, "steep")
    for score, mode in itertools.product([2**15, 2**16], MODES):
        a = "A" * (score // 127) + "C" * (score % 127)
        yield make_request(a, a, 11, 1, mode, matrix=steep, op="score")
    yield make_request("W" * 2979, "W" * 2979, op="score")


def batches() -> Iterator[Request]:
    """Every count of lanes, with one strong target among weak ones, and then random batches."""
    draw = Draw("golden", "batches")
    for count, mode in itertools.product([1, 2, 3, *around(4, 8, 16, 32, 64), 129], MODES):
        targets = [draw.text(draw.between(1, 6)) for _ in range(count)]
        targets[draw.below(count)] = "W" * 24
        yield make_request("W" * 24, targets, mode=mode, op="scan")
    for name, free in EVERY_MODE:
        yield make_request("WCH", ["WCH", "", "AWCA", "WCH"], 11, 1, name, free, op="scan")
    yield from (draw.request("scan", 10) for _ in range(40))


def ties() -> Iterator[Request]:
    draw = Draw("golden", "ties")
    for costs in [(11, 1), (1.1, 0.1), (0.3, 0.1), (0.7, 0.7)]:
        for a, b in [("AAAA", "AA"), ("A" * 12, "A" * 5), *(draw.pair(9, "AS") for _ in range(8))]:
            yield make_request(a, b, costs[0], costs[1], "global", op="count")
    yield from (draw.request("count", longest) for longest in [3] * 60 + [10] * 60)


def profiles() -> Iterator[Request]:
    draw = Draw("golden", "profiles")
    for op, longest in itertools.product(["pssm_score", "gpssm_scan"], [4, 12] * 30 + [40] * 5):
        yield draw.request(op, longest)
    # One pair at a time shows each entry of the structure term.
    for state in gpssm.STATES:
        yield {
            "op": "gpssm_scan",
            "pssm": [list(row) for row in gpssm.blosum62_pssm("W")],
            "a_states": [state],
            "targets": ["W"] * len(gpssm.STATES),
            "target_states": [[other] for other in gpssm.STATES],
            "gap_open": gpssm.RULES.gap_open,
            "gap_extend": gpssm.RULES.gap_extend,
            "mode": "local",
            "free_ends": [],
        }
