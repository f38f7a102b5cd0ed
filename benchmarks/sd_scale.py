"""Memory and time of ``cull`` as sets grow, and an ``audit`` of 5,000 unrelated sequences.

The unrelated ones are shuffled stretches of UniProt proteins, and keep any bias of composition.
"""

import random
import tempfile
from pathlib import Path

from refalign import read_proteins
from refalign.spec.alphabet import AMINO_ACIDS

from .common import REFALIGN, parser, print_table, run


def unrelated(proteins, count, longest, rng):
    stretches = [protein.sequence[:longest] for protein in rng.sample(proteins, count)]
    return ["".join(rng.sample(stretch, len(stretch))) for stretch in stretches]


def one_family(count, length, rng):
    parent = rng.choices(AMINO_ACIDS, k=length)
    return [
        "".join(rng.choice(AMINO_ACIDS) if rng.random() < 0.1 else x for x in parent)
        for _ in range(count)
    ]


def write(path, sequences):
    path.write_text("".join(f">{path.stem}{k}\n{one}\n" for k, one in enumerate(sequences)))
    return path


def main():
    data = parser(__doc__).parse_args().shared / "data"
    proteins, rng, rows = read_proteins(data / "background_uniprot20k.fa.gz"), random.Random(0), []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def measure(job, pairs, *words):
            cost = run([*REFALIGN, *words, "-q", "-j", 1])  # fails if an audit finds a leak
            rows.append([job, f"{pairs:,}", f"{cost.cpu:.0f}", f"{cost.megabytes:.0f}"])

        for count in (500, 2000):
            sets = {"unrelated": unrelated(proteins, count, 60, rng)}
            sets["of one family"] = one_family(count, 60, rng)
            for kind, sequences in sets.items():
                path, pairs = write(folder / "set.fa", sequences), count * (count - 1) // 2
                measure(f"`cull`, {count:,} sequences of 60, {kind}", pairs, "cull", path)
        sequences = unrelated(proteins, 5000, 300, rng)
        paths = write(folder / "a.fa", sequences[:4500]), write(folder / "b.fa", sequences[4500:])
        measure(
            "`audit`, 4,500 against 500 unrelated of up to 300: no leak",
            4500 * 500,
            "audit",
            *paths,
        )
    print_table(["Job", "Pairs", "CPU s", "Peak MB"], rows)


if __name__ == "__main__":
    main()
