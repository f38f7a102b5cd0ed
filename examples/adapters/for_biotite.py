"""refalign check -- python for_biotite.py [CLASS TO LEAVE OUT ...]"""

import sys

import numpy as np
from biotite.sequence import GeneralSequence, LetterAlphabet
from biotite.sequence.align import SubstitutionMatrix, align_optimal
from serve import path_answer, serve, steps_of


def align(r):
    if len(r["free_ends"]) not in (0, 4):
        return None
    letters = LetterAlphabet(r["alphabet"])
    a, b = (GeneralSequence(letters, r[key]) for key in "ab")
    matrix = SubstitutionMatrix(letters, letters, np.array(r["scores"]))
    costs, local = (-r["gap_open"], -r["gap_extend"]), r["mode"] == "local"
    found = align_optimal(a, b, matrix, costs, not r["free_ends"], local, max_number=1)[0]
    starts = found.trace[0].tolist() if local and len(found.trace) else (0, 0)
    return path_answer(int(found.score), *starts, steps_of(found.trace), r["free_ends"])


serve({"score": align, "align": align}, without=["empty-input", *sys.argv[1:]])
