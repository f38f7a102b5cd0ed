"""refalign check -- python for_parasail.py scalar|scan_sat|striped_sat [CLASS TO LEAVE OUT ...]"""

import sys

import parasail
from serve import serve

KERNEL = "" if sys.argv[1] == "scalar" else f"_{sys.argv[1]}"
SUFFIXES = {(True, False): "b", (False, True): "e", (True, True): "x"}


def score(r):
    name = "sw" if r["mode"] == "local" else "sg" if r["free_ends"] else "nw"
    for ours, theirs in ("a", "q"), ("b", "d"):
        free = f"{ours}-start" in r["free_ends"], f"{ours}-end" in r["free_ends"]
        name += f"_{theirs}{SUFFIXES[free]}" if any(free) else ""
    function = getattr(parasail, name.replace("_qx_dx", "") + KERNEL, None)
    matrix = parasail.matrix_create(r["alphabet"], 0, 0)
    for x, row in enumerate(r["scores"]):
        for y, value in enumerate(row):
            matrix.set_value(y, x, value)  # its vector code reads rows by b
    result = function and function(r["a"], r["b"], r["gap_open"], r["gap_extend"], matrix)
    return {"score": result.score} if function and not result.saturated else None


serve({"score": score}, without=["empty-input", *sys.argv[2:]])
