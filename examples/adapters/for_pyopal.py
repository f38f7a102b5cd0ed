"""refalign check -- python for_pyopal.py [CLASS TO LEAVE OUT ...]"""

import sys

import pyopal
from scoring_matrices import ScoringMatrix
from serve import serve

GLOBAL = {(): "nw", ("b-start", "b-end"): "hw", ("a-start", "a-end", "b-start", "b-end"): "ov"}


def scan(r):
    algorithm = "sw" if r["mode"] == "local" else GLOBAL.get(tuple(r["free_ends"]))
    if algorithm is None:
        return None
    matrix = ScoringMatrix(r["scores"], alphabet=r["alphabet"])
    aligner = pyopal.Aligner(matrix, r["gap_open"], r["gap_extend"])
    database = pyopal.Database(r["targets"], aligner.alphabet)
    try:
        return {
            "scores": [hit.score for hit in aligner.align(r["a"], database, algorithm=algorithm)]
        }
    except OverflowError:
        return None


serve({"scan": scan}, alphabet="ARNDCQEGHILKMFPSTWYVBJZX", without=["empty-input", *sys.argv[1:]])
