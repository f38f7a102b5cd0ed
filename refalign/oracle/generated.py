"""Seeded random requests, drawn so that gaps, ties and overlaps are common."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from ..spec import gpssm
from ..spec.alphabet import AMINO_ACIDS
from ..spec.matrices import Matrix, load_matrix, make_matrix, match_mismatch
from ..spec.rules import ENDS
from ..spec.shuffle import Generator
from .cases import NAMED_MATRICES, Request, make_request

Item = TypeVar("Item")

END_SETTINGS = [ends for size in range(5) for ends in itertools.combinations(ENDS, size)]


def dna(match: int, mismatch: int) -> Matrix:
    return match_mismatch("ACGT", match, mismatch)._replace(name=f"dna{match:+}{mismatch:+}")


def with_ambiguity_letters() -> Matrix:
    """BLOSUM62, under a name that no port will look up."""
    return load_matrix("BLOSUM62")._replace(name="ambiguity-letters")


class Draw(Generator):
    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def between(self, lowest: int, highest: int) -> int:
        return lowest + self.below(highest - lowest + 1)

    def text(self, length: int, letters: str = AMINO_ACIDS) -> str:
        return "".join([self.pick(letters) for _ in range(length)])

    def relative(self, sequence: str, letters: str = AMINO_ACIDS) -> str:
        """A copy with some substitutions, and some stretches put in, left out or replaced."""
        sequence = "".join([x if self.below(6) else self.pick(letters) for x in sequence])
        for _ in range(self.between(1, 2 + len(sequence) // 25)):
            at, longest = self.between(0, len(sequence)), self.pick([2, 5, 1 + len(sequence) // 2])
            lost, gained = (self.between(1, longest) for _ in range(2))
            lost, gained = self.pick([(lost, 0), (0, gained), (lost, gained)])
            sequence = sequence[:at] + self.text(gained, letters) + sequence[at + lost :]
        return sequence

    def pair(self, length: int, letters: str = AMINO_ACIDS) -> tuple[str, str]:
        """Related, overlapping, equal or unrelated sequences, over all letters or just a few."""
        letters = self.pick([letters, letters, self.text(self.between(2, 4), letters)])
        a, other = self.text(length, letters), self.text(self.between(1, length), letters)
        related, cut = self.relative(a, letters) or other, self.below(length)
        b = self.pick([related] * 6 + [other] * 3 + [related[cut:] + other, other + a[:cut], a])
        return self.pick([(a, b), (b, a)])

    def costs(self) -> tuple[int, int]:
        low, high = sorted([self.between(1, 6), self.between(1, 14)])
        ordinary = [(11, 1)] * 6 + [(high, low), (high, 1), (high + low, low)] * 3
        large = self.pick([100, 127, 128, 255, 256, 300, 1000]) + self.below(3)
        zero = self.pick([(high, 0), (high, 0), (0, low), (0, 0)])
        return self.pick([*ordinary, (low, low), (low, low), (low, high), zero, (large, low)])

    def mode(self) -> tuple[str, Sequence[str]]:
        free = ("global", self.pick(END_SETTINGS))
        return self.pick([("local", ()), ("local", ()), ("global", ()), free, free])

    def matrix(self) -> tuple[Matrix, str]:
        """A matrix, and the letters to use with it. A name always stands for the same table."""
        kind = self.below(12)
        if kind == 0:
            return dna(self.between(1, 5), -self.between(0, 6)), "ACGT"
        if kind == 1:
            number = self.below(20)
            entry = Draw("matrix", number).between
            rows = [[entry(-6, 4) + 4 * (x == y) for y in range(4)] for x in range(4)]
            return make_matrix("ACGT", rows, f"asymmetric-{number}"), "ACGT"
        if kind == 2:
            return with_ambiguity_letters(), AMINO_ACIDS + "BJZX*" * 2
        return load_matrix(self.pick(NAMED_MATRICES) if kind == 3 else "BLOSUM62"), AMINO_ACIDS

    def request(self, op: str, longest: int) -> Request:
        """One of the ``ALIGNING_OPS``, on sequences of up to about ``longest`` residues."""
        matrix, letters = self.matrix()
        if op in ("pssm_score", "gpssm_scan"):
            letters = gpssm.PSSM_LETTERS
        a, b = self.pair(self.between(1, longest), letters)
        others = [self.relative(a, letters) for _ in range(self.pick([0, 1, 2, 4]))]
        if op == "scan" and longest < 20 and not self.below(4):
            others += [self.relative(b, letters) for _ in range(self.between(4, 70))]
        targets = [b, *filter(None, others)]
        if op in ("pssm_score", "gpssm_scan"):
            return self._profile_request(op, a, targets)
        return make_request(
            a, targets if op == "scan" else b, *self.costs(), *self.mode(), matrix, op
        )

    def _profile_request(self, op: str, a: str, targets: list[str]) -> Request:
        pssm = [[score + self.between(-2, 2) for score in row] for row in gpssm.blosum62_pssm(a)]
        inputs: dict[str, Any] = {"b": targets[0]}
        costs, (mode, ends) = self.costs(), self.mode()
        if op == "gpssm_scan":
            states = [self.states(len(sequence)) for sequence in [a, *targets]]
            inputs = {"a_states": states[0], "targets": targets, "target_states": states[1:]}
            costs = gpssm.RULES.gap_open, gpssm.RULES.gap_extend
        rules = {"gap_open": costs[0], "gap_extend": costs[1], "mode": mode}
        return {"op": op, "pssm": pssm, **inputs, **rules, "free_ends": list(ends)}

    def states(self, length: int) -> list[str]:
        choices = self.pick([gpssm.KNOWN_STATES] * 4 + [gpssm.STATES, ["??"]])
        return [self.pick(choices) for _ in range(length)]


def random_requests(seed: int) -> Iterator[Request]:
    """Most are small, since small cases are cheap and most bugs show in them."""
    draw = Draw("check", seed)
    ops = ["score"] * 8 + ["align"] * 6 + ["scan"] * 2 + ["count", "pssm_score", "gpssm_scan"]
    sizes = [6] * 50 + [14] * 80 + [40] * 55 + [120] * 13 + [330] * 2
    while True:
        op, longest = draw.pick(ops), draw.pick(sizes)
        yield draw.request(op, longest if op in ("score", "align") else min(longest, 40))
