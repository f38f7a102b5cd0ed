"""Made-up proteins with helices, strands and loops, and relatives of them."""

import random

from refalign import Protein, Structure
from refalign.spec.alphabet import AMINO_ACIDS, BACKGROUND


def random_protein(name, length=60):
    rng, ss3 = random.Random(name), ""
    while len(ss3) < length:
        ss3 += rng.choice("HE") * rng.randint(4, 10) + "-" * rng.randint(2, 6)
    sequence = "".join(rng.choices(AMINO_ACIDS, BACKGROUND, k=length))
    burial = "".join(rng.choices("bee", k=length))
    return Protein(name, sequence, "", Structure(ss3[:length], burial))


def unrelated(count, length=60, prefix="u"):
    return [random_protein(f"{prefix}{k}", length + k % 20) for k in range(count)]


def relative(protein, name, identity):
    rng = random.Random(name)
    letters = [x if rng.random() < identity else rng.choice(AMINO_ACIDS) for x in protein.sequence]
    return protein._replace(id=name, sequence="".join(letters))


def joined(name, *parts):
    tracks = ("".join(track) for track in zip(*(part.observed for part in parts)))
    return Protein(name, "".join(part.sequence for part in parts), "", Structure(*tracks))


def write_fasta(path, proteins):
    text = "".join(f">{one.id} {one.description}\n{one.sequence}\n" for one in proteins)
    path.write_text(text, encoding="utf-8")
    return path


def write_table(path, proteins):
    lines = ["id\tseq\tss8\tacc"]
    for one in proteins:
        areas = ",".join("0" if state == "b" else "80" for state in one.observed.burial)
        lines.append(f"{one.id}\t{one.sequence}\t{one.observed.ss3}\t{areas}")
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path
