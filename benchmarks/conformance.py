"""Other aligners under ``refalign check``, and the time that a check of the C example takes.

Needs Biopython, parasail, pyopal, Biotite and EMBOSS; a peer that is missing is left out.
"""

import importlib.metadata
import shutil
import subprocess
import sys

from benchmarks import common
from refalign.oracle import check
from refalign.oracle.cases import residues

EXAMPLES = common.ROOT / "examples"

# Each package, its adapter's arguments, and the classes that it merely defines otherwise.
PARASAIL = ["open-below-extend", "empty-overlap"]
PEERS = [
    ("biopython", [], []),
    ("parasail", ["scalar"], [*PARASAIL, "asymmetric-matrix"]),
    ("parasail", ["scan_sat"], PARASAIL),
    ("parasail", ["striped_sat"], PARASAIL),
    ("pyopal", [], ["open-below-extend", "empty-overlap"]),
    ("biotite", [], ["adjoining-gaps", "empty-overlap", "open-below-extend"]),
    ("emboss", ["water"], ["open-below-extend"]),
    ("emboss", ["needle"], []),
]


def version(package):
    if package == "emboss":
        command = ["embossversion", "-auto"]
        return shutil.which(command[0]) and subprocess.check_output(command, text=True).strip()
    try:
        return importlib.metadata.version(package)
    except importlib.metadata.PackageNotFoundError:
        return None


def example(finding):
    r = finding.request
    second = ", ".join(r.get("targets") or [r["b"]])
    pair = f"{r['a']}, {second}" if residues(r) < 40 else f"{residues(r)} residues"
    options = [r["mode"], pair, f"{r['gap_open']}/{r['gap_extend']}", *r["free_ends"]]
    options += [r["matrix"]] * (r["matrix"] != "BLOSUM62")
    return " ".join(options), score(finding.expected), score(finding.answer)


def score(answer):
    return "a crash" if answer is None else answer.get("scores", [answer.get("score")])[0]


def main():
    parser = common.parser(__doc__)
    parser.add_argument("--cases", type=int, default=1000, help="generated cases for each peer")
    parser.add_argument("--only", help="one package")
    args = parser.parse_args()
    summary, details = [], []
    for package, arguments, differences in PEERS:
        found = version(package)
        if not found or args.only not in (None, package):
            continue
        name = " ".join([package, *arguments])
        command = [sys.executable, EXAMPLES / "adapters" / f"for_{package}.py", *arguments]
        report = check(command, cases=args.cases)
        details += [
            [name, "definition", f.bug, *example(f)]
            for f in report.findings
            if f.bug in differences
        ]
        if differences:
            report = check([*command, *differences], cases=args.cases)
        details += [[name, "fault", f.bug, *example(f)] for f in report.findings]
        counts = report.total("passed"), report.total("failed")
        summary.append([name, found, report.level, *counts, "pass" if report.conforms else "fail"])
    common.print_table(["Peer", "Version", "Level", "Passed", "Failed", "Verdict"], summary)
    common.print_table(["Peer", "Kind", "Class", "Smallest input", "Right", "Given"], details)
    if not args.only:
        port = common.WORK / "port"
        subprocess.run(["cc", "-O2", "-o", port, EXAMPLES / "port.c"], check=True)
        pythons = {"CPython": sys.executable, "PyPy": common.PYPY}
        costs = {
            n: common.run([p, "-m", "refalign", "check", "--", port]) for n, p in pythons.items()
        }
        rows = [[name, f"{cost.cpu:.1f}", f"{cost.wall:.1f}"] for name, cost in costs.items()]
        common.print_table(["Default check of the C port", "CPU s", "Wall s"], rows)


if __name__ == "__main__":
    main()
