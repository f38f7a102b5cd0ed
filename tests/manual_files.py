"""The files that the manual tells its readers to bring, made up."""

import math

from refalign.formats.mkdssp import NAMES
from tests.proteins import random_protein, relative, unrelated, write_fasta

TORSIONS = {"H": (-60, -45), "E": (-120, 130), "-": (-80, 150)}


def make_files(folder):
    query = random_protein("query", 60)
    kin = [relative(query, f"kin{k}", 0.7) for k in range(6)]
    write_fasta(folder / "query.fa", [query])
    rows = [f">{one.id}\t100\t0.7\n{one.sequence}\n" for one in kin[3:]]
    (folder / "query.a3m").write_text(f"#60\t1\n>101\n{query.sequence}\n" + "".join(rows))
    for name in ("proteome.fa", "targets.fa"):
        write_fasta(folder / name, [kin[0], *unrelated(10)])
    write_fasta(folder / "train.fa", [query, *unrelated(12)])
    write_fasta(folder / "test.fa", [kin[1], *unrelated(3, prefix="t")])
    for name, proteins in ("structures", [kin[0], *unrelated(1)]), ("new", [kin[2]]):
        (folder / name).mkdir()
        for protein in proteins:
            (folder / name / f"{protein.id}.pdb").write_text(backbone(protein))


def backbone(protein):
    """A PDB file with ideal bonds, whose helices are real enough for DSSP."""
    c, n, ca = (-0.7, 1.13, 0), (0, 0, 0), (1.46, 0, 0)
    lines = []
    for number, (letter, state) in enumerate(zip(protein.sequence, protein.observed.ss3), 1):
        phi, psi = TORSIONS[state]
        c = place(c, n, ca, 1.52, 111, phi)
        atoms = {"N": n, "CA": ca, "C": c, "O": place(n, ca, c, 1.23, 120, psi + 180)}
        for atom, (x, y, z) in atoms.items():
            start = f"ATOM  {len(lines) + 1:5}  {atom:3} {NAMES[letter]} A{number:4}    "
            lines.append(f"{start}{x:8.3f}{y:8.3f}{z:8.3f}  1.00 20.00\n")
        n = place(n, ca, c, 1.33, 116, psi)
        ca = place(ca, c, n, 1.46, 122, 180)
    return "".join(lines) + "END\n"


def place(a, b, c, length, angle, torsion):
    """The atom that follows three others, by its bond's length, angle and torsion."""
    along = unit([y - x for x, y in zip(b, c)])
    normal = unit(cross([y - x for x, y in zip(a, b)], along))
    angle, torsion = math.radians(angle), math.radians(torsion)
    return [
        x
        + length * (math.sin(angle) * (math.cos(torsion) * v + math.sin(torsion) * w))
        - length * math.cos(angle) * u
        for x, u, v, w in zip(c, along, cross(normal, along), normal)
    ]


def cross(u, v):
    return [u[k - 2] * v[k - 1] - u[k - 1] * v[k - 2] for k in range(3)]


def unit(v):
    return [x / math.hypot(*v) for x in v]
