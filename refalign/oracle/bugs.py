"""The classes of bug that a case can probe and a failure can be blamed on."""

from __future__ import annotations

# Where the evidence cannot tell two classes apart, the earlier one is named.
WRONG_VALUES = {
    "pair-scores": "A pair of residues is scored wrongly, or the recurrence itself is wrong.",
    "global-mode": "Global alignment is wrong where local alignment is right.",
    "local-ends": "A local alignment does not start afresh at 0, or does not end in the best cell.",
    "gap-cost": "A gap is missed or mispriced.",
    "gap-extension": "A gap's second and later residues are missed or mispriced.",
    "first-row-and-column": "Leading gaps are free or mispriced.",
    "too-few-states": "One score a cell is too few: it drops a gap that would win later.",
    "adjoining-gaps": "An insertion cannot adjoin a deletion, or the two are charged as one gap.",
    "lazy-f-lanes": "A gap along a is not carried through every lane of a striped vector.",
    "long-gap": "A gap of 16 residues or more is lost, as by a band or an X-drop.",
    "lane-edges": "Inputs that fill more than one vector go wrong: look at padding and remainders.",
    "long-input": "A length or position overflows its buffer or its integer.",
    "free-ends": "The wrong end or the wrong sequence is freed.",
    "empty-overlap": "At least one pair is forced, though free ends allow an alignment of none.",
    "empty-input": "An empty sequence causes a crash, or a sentinel is returned as the score.",
    "single-residue": "A sequence of one residue is mishandled: the main loop never runs.",
    "open-equals-extend": "With open = extend, the striped lazy-F loop stops too soon.",
    "open-below-extend": "With open < extend, one gap is charged as several openings.",
    "zero-cost": "A gap cost of 0 is mishandled, perhaps taken for a missing option.",
    "other-matrix": "The request's matrix is ignored, or the port's table of that name differs.",
    "asymmetric-matrix": "The matrix is transposed: its rows are the letters of a.",
    "ambiguity-letters": "B, J, Z, X or * is not scored by the request's matrix.",
    "saturation-8": "The score sticks or wraps at 127 or 255, less any bias.",
    "saturation-16": "The score sticks or wraps at 32767 or 65535.",
    "saturation-32": "The score is rounded past 2^24, as in a float, or overflows 32 bits.",
    "bottom-overflow-8": "Scores fall below the range of 8 bits.",
    "bottom-overflow-16": "Scores fall below the range of 16 bits, or below 'minus infinity'.",
    "bottom-overflow-32": "Scores fall below -2^24, or below the range of 32 bits.",
    "penalty-overflow": "A large cost or matrix entry, or 'minus infinity' less a cost, wraps.",
    "tie-count": "Co-optimal alignments are miscounted.",
    "fractions": "Fractional costs are truncated, or rounding hides equally good paths.",
    "position-scores": "The PSSM is read by the wrong position or column, or X is not -1.",
    "structure-term": "The 1D structure term is off, or wrongly weighted.",
    "unknown-state": "An unknown 1D state is not scored as a letter of its own.",
    "batch-dependence": "A target's score depends on the other targets.",
    "state-assignment": "A DSSP letter is reduced wrongly, or the 15% burial limit is misplaced.",
    "pssm": "The PSSM is not PSI-BLAST's: look at the purge, the weights and the pseudocounts.",
    "shuffle": "The random numbers, or the order in which they are used, differ.",
    "formula": "The formula is wrong for ordinary arguments.",
    "cancellation": "1 - exp(-y) loses its digits for small y: use expm1.",
    "underflow": "A number leaves the range of a float: work with logarithms throughout.",
}

# These are told by what is wrong with the answer, whatever the input.
SYMPTOMS = {
    "gap-convention": "A gap of length k costs open + (k - 1)*extend here; the port differs.",
    "traceback-ends-early": "The score is right, but the start of the alignment is missing.",
    "traceback-gap-state": "The score is right, but the path earns less: the traceback may forget "
    "that it is inside a gap.",
    "cigar": "The CIGAR is malformed, has I and D swapped, or misjudges = and X.",
    "coordinates": "A start or end is shifted or unset. They count from 0, and exclude the end.",
    "tied-ends": "Of equally good starts or ends, not the tie rule's is chosen: vector and scalar "
    "code often disagree here.",
    "tie-rule": "The alignment is optimal, but its steps are not the tie rule's.",
    "variance": "The standard deviation is not the sample's, with n - 1 in the denominator.",
    "stale-state": "The answer depends on earlier requests: memory is read before it is set.",
    "protocol": 'Each request needs one line of JSON with its id, at least "unsupported": true.',
    "hang": "The port loops, or does not flush its output after each answer.",
}

BUG_CLASSES = {**WRONG_VALUES, **SYMPTOMS}
