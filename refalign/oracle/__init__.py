"""The test oracle: is another aligner right, and if not, why?

>>> import refalign
>>> request = make_request("WAAAW", "WW", mode="global", op="score")
>>> assert_answer(request, refalign.score("WAAAW", "WW", **options_of(request)))

``refalign.oracle.strategies`` needs Hypothesis, and writing the golden files needs mpmath.
Everything here needs neither.
"""

from .assertions import assert_answer, assert_conforms
from .bugs import BUG_CLASSES
from .cases import Case, make_request, options_of
from .conformance import check
from .diagnosis import Finding
from .golden import export_golden, golden_cases
from .reference import optimal_alignments, solve
from .report import Report

__all__ = [
    "BUG_CLASSES",
    "Case",
    "Finding",
    "Report",
    "assert_answer",
    "assert_conforms",
    "check",
    "export_golden",
    "golden_cases",
    "make_request",
    "optimal_alignments",
    "options_of",
    "solve",
]
