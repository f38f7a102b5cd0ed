"""refalign check -- python for_emboss.py water|needle [CLASS TO LEAVE OUT ...]"""

import re
import subprocess
import sys

from serve import serve

PROGRAM = sys.argv[1]
SETTINGS = {"water": [("local", 0)], "needle": [("global", 0), ("global", 4)]}[PROGRAM]


def score(r):
    gap_open, gap_extend = r["gap_open"], r["gap_extend"]
    offered = (r["mode"], len(r["free_ends"])) in SETTINGS and r["matrix"] == "BLOSUM62"
    if not offered or gap_open > 100 or gap_extend > 10:
        return None
    options = f"-auto -stdout -sprotein -gapopen {gap_open} -gapextend {gap_extend}"
    if PROGRAM == "needle" and not r["free_ends"]:
        options += f" -endweight -endopen {gap_open} -endextend {gap_extend}"
    command = [PROGRAM, f"asis:{r['a']}", f"asis:{r['b']}", *options.split()]
    report = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    return {"score": float(re.search(r"# Score: (\S+)", report)[1])}


serve({"score": score}, max_length=3000, without=["empty-input", *sys.argv[2:]])
