"""Every timing in the manual, beside its peers. Run it under CPython on an idle machine.

It needs PyPy, GNU time, Biopython, parasail, pyopal, BLAST+, HMMER and HH-suite, and takes about an
hour. Each part is also a benchmark of its own.
"""

import subprocess
import sys

from .common import ROOT, parser

PARTS = ("kernel", "commands", "scaling", "reading", "sd_speed", "sensitivity")

if __name__ == "__main__":
    shared = parser(__doc__).parse_args().shared
    for part in PARTS:
        print(f"## {part}\n", flush=True)
        command = [sys.executable, "-m", f"benchmarks.{part}", "--shared", shared]
        subprocess.run(command, cwd=ROOT, check=True)
