"""refalign check -- python for_biopython.py"""

import numpy as np
from Bio.Align import PairwiseAligner, substitution_matrices
from serve import path_answer, serve, steps_of

END_GAPS = {"a-start": "left_deletion", "a-end": "right_deletion"}
END_GAPS |= {"b-start": "left_insertion", "b-end": "right_insertion"}


def aligner(r):
    matrix = substitution_matrices.Array(r["alphabet"], 2, np.array(r["scores"], float))
    costs = {"open_gap_score": -r["gap_open"], "extend_gap_score": -r["gap_extend"]}
    free = {f"{END_GAPS[end]}_score": 0 for end in r["free_ends"]}
    return PairwiseAligner(mode=r["mode"], substitution_matrix=matrix, **costs, **free)


def align(r):
    found = next(aligner(r).align(r["a"], r["b"]), None)
    if found is None:
        return path_answer(0, 0, 0, "")
    starts = found.coordinates[:, 0].tolist()
    return path_answer(found.score, *starts, steps_of(found.indices.T), r["free_ends"])


operations = {"score": lambda r: {"score": aligner(r).score(r["a"], r["b"])}, "align": align}
serve(operations, fractions=True, without=["empty-input"])
