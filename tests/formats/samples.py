"""One made-up protein in every format, with what each file must be read as."""

import math
from typing import NamedTuple

from refalign.spec.alphabet import AMINO_ACIDS
from refalign.spec.gpssm import blosum62_pssm
from refalign.spec.structure import Structure

SEQUENCE = "MKVLAWCDEFGHIKLMNPQRSTVY"
SS8 = "-HHHHHGGGTS-EEEEB-PPEEE-"
SS3 = "-HHHHHHHH---EEEEE---EEE-"
CHE = SS3.replace("-", "C")
BURIAL = "eebbbebeebeebebbeeeeebbe"
AREAS = [5 if state == "b" else 70 for state in BURIAL]
ROWS = [SEQUENCE, "--ILSWC-EYGHVKLMDPQRST--", "LRALAFCDDFAHIRLLNPERTTIY"]
SCORES = [tuple(row) for row in blosum62_pssm(SEQUENCE)]
SCORES[5] = (-10, -11, *SCORES[5][2:])

BOTH = Structure(SS3, BURIAL)
SS3_ONLY = Structure(SS3, "?" * 24)
BURIAL_ONLY = Structure("?" * 24, BURIAL)

# With a column in which the query has a gap.
GAPPED = [row[:4] + inserted + row[4:] for row, inserted in zip(ROWS, "-G-")]
NAMES = ["p1", "p2", "p3"]
THREE = {
    letter: "ALA ARG ASN ASP CYS GLN GLU GLY HIS ILE LEU LYS MET PHE PRO SER THR TRP TYR VAL"[
        4 * index : 4 * index + 3
    ]
    for index, letter in enumerate(AMINO_ACIDS)
}


class Sample(NamedTuple):
    format: str
    text: str
    tracks: dict


def lines(*parts):
    return "".join(
        f"{line}\n" for part in parts for line in ([part] if type(part) is str else part)
    )


def records(names, rows):
    return lines(f">{name}\n{row}" for name, row in zip(names, rows))


def per_residue(layout, *tracks):
    return [layout.format(i, *values) for i, values in enumerate(zip(SEQUENCE, *tracks), 1)]


def block(start, end):
    return [f"{name:12}{row[start:end]}" for name, row in zip(NAMES, GAPPED)]


def pssm(width):
    numbers = ["".join(f"{score:{width}}" for score in row) for row in SCORES]
    return lines(
        "\nLast position-specific scoring matrix computed, weighted observed percentages",
        " " * 9 + "".join(f"{a:>{width}}" for a in AMINO_ACIDS) + "   " + "   ".join(AMINO_ACIDS),
        per_residue("{:5} {}  {} " + "   0" * 20 + "  0.00 0.00", numbers),
        "\n                      K         Lambda\nStandard Ungapped    0.1340     0.3176",
    )


def hmmer3(name="p1"):
    """Each state emits its residue with probability 0.62, and any other with 0.02."""
    costs = [
        "  ".join(f"{-math.log(0.62 if a == residue else 0.02):.5f}" for a in sorted(AMINO_ACIDS))
        for residue in SEQUENCE
    ]
    inserts = f"\n{' ' * 10}{'  '.join(['2.99573'] * 20)}\n{' ' * 10}{'0.69315  ' * 6}*"
    return lines(
        f"HMMER3/f [3.3]\nNAME  {name}\nLENG  24\nALPH  amino\nCONS  yes\nCS    yes",
        "HMM          " + "        ".join(sorted(AMINO_ACIDS)),
        "            m->m     m->i     m->d     i->m     i->i     d->m     d->d" + inserts,
        per_residue("{0:7}   {2}  {0:5} {1} - - {3}" + inserts, costs, SS8),
        "//",
    )


def hhm(name="p1"):
    """The model of a single sequence."""
    costs = ["\t".join("*0"[a == residue] for a in sorted(AMINO_ACIDS)) for residue in SEQUENCE]
    return lines(
        f"HHsearch 1.5\nNAME  {name}\nLENG  24 match states, 24 columns\nNEFF  1.0\nSEQ",
        f">ss_pred\n{CHE[:20]}\n{CHE[20:]}\n>Consensus\n{'x' * 24}\n>{name}\n{SEQUENCE}\n#",
        "NULL   " + "4322\t" * 20,
        "HMM    " + "\t".join(sorted(AMINO_ACIDS)),
        "       M->M\tM->I\tM->D\tI->M\tI->I\tD->M\tD->D\tNeff\tNeff_I\tNeff_D",
        "       0\t*\t*\t0\t*\t0\t*\t*\t*\t*",
        per_residue("{1} {0:<4} {2}\t{0}\n       0\t*\t*\t*\t*\t*\t*\t1000\t0\t0\n", costs),
        "//",
    )


def dssp(*chains):
    """Each chain is a name and the positions that it has."""
    rows = [
        f"{i + 1:5}{i + 1:5} {name if len(name) == 1 else '>'} {SEQUENCE[i].replace('C', 'a')}"
        f"  {SS8[i].replace('-', ' ')}{'0   0 ':>17}{AREAS[i]:4}      0, 0.0{name:>12}"
        for name, positions in chains
        for i in positions
    ]
    return lines(
        "==== Secondary Structure Definition by the program DSSP ====",
        f"{len(rows):5}  1  0  0  0 TOTAL NUMBER OF RESIDUES, NUMBER OF CHAINS",
        "  #  RESIDUE AA STRUCTURE BP1 BP2  ACC     N-H-->O   AUTHCHAIN",
        rows[:9],
        "   99        !              0   0    0      0, 0.0",
        rows[9:],
    )


def loop(category, items, rows):
    return lines("#\nloop_", (f"_{category}.{item}" for item in items.split()), rows)


ATOM_ITEMS = (
    "group_PDB label_atom_id label_comp_id label_asym_id label_seq_id Cartn_x Cartn_y Cartn_z"
    " B_iso_or_equiv auth_asym_id pdbx_PDB_model_num"
)
ATOMS = [
    f"ATOM {atom} {THREE[residue]} A {i} 0.0 0.0 0.0 {50 if i < 4 else 90} AA 1"
    for i, residue in enumerate(SEQUENCE, 1)
    for atom in ("N", "CA", "C", "O")
]
MMCIF = "data_p1\n_struct.title\n;A title on\n_two.lines\n;\n_exptl.method 'X-RAY DIFFRACTION'\n"
MMCIF += loop("atom_site", ATOM_ITEMS, [*ATOMS, 'HETATM "O5\'" HOH B . 0 0 0 9 AA 1'])
SUMMARY = loop(
    "dssp_struct_summary",
    "label_asym_id label_seq_id secondary_structure accessibility",
    per_residue("A {0} {2} {3}", SS8.replace("-", "."), AREAS),
)
RANGES = "_struct_conf_type.id STRN\n_struct_conf_type.criteria DSSP\n" + loop(
    "struct_conf",
    "conf_type_id beg_label_asym_id beg_label_seq_id end_label_seq_id",
    [
        *("HELX_RH_AL_P A 2 6", "HELX_RH_3T_P A 7 9", "TURN_TY1_P A 10 10"),
        *("STRN A 13 17", "HELX_LH_PP_P A 19 20", "STRN A 21 23"),
    ],
)

CHANCES = [{"H": "0.8 0.1 0.1", "E": "0.1 0.8 0.1", "-": "0.1 0.1 0.8"}[state] for state in SS3]
PERCENTAGES = [10 if state == "b" else 15 for state in BURIAL]
ALIGNED = {"alignment": ROWS}

SAMPLES = {
    "p1.fasta": Sample("fasta", f">p1 a protein\n{SEQUENCE[:12]}\n{SEQUENCE[12:]}\n", {}),
    "p1.tsv": Sample(
        "table",
        f"id\tseq\tss8\tacc\np1\t{SEQUENCE}\t{SS8}\t{','.join(map(str, AREAS))}\n",
        {"observed": BOTH},
    ),
    "p1.txt": Sample(
        "rcsb-ss",
        records(["p1:sequence", "p1:secstr"], [SEQUENCE, SS8.replace("-", " ")]),
        {"observed": SS3_ONLY},
    ),
    "p1.a3m": Sample(
        "a3m",
        records(
            ["ss_dssp", "sa_dssp", "ss_pred", "ss_conf", *NAMES],
            [
                *(SS8.replace("-", "C"), BURIAL.upper().replace("E", "C"), CHE, "9" * 24),
                *(ROWS[0], ROWS[1][:4] + "gg\n" + ROWS[1][4:], ROWS[2]),
            ],
        ),
        {**ALIGNED, "observed": BOTH, "predicted": SS3_ONLY},
    ),
    "p1.a2m": Sample(
        "a2m", records(NAMES, [r[:4] + c + r[4:] for r, c in zip(ROWS, ".g.")]), ALIGNED
    ),
    "p1.afa": Sample("afa", records(NAMES, GAPPED), ALIGNED),
    "p1.aln": Sample(
        "clustal",
        lines("CLUSTAL W (1.83)\n", block(0, 15), f"{'':14}:* :*\n", block(15, 25)),
        ALIGNED,
    ),
    "p1.sto": Sample(
        "stockholm",
        lines(
            "# STOCKHOLM 1.0\n",
            *(block(0, 15), f"#=GR p1 SS  {SS8[:4]}.{SS8[4:14]}\n"),
            *(block(15, 25), f"#=GR p1 SS  {SS8[14:]}\n//"),
        ),
        {**ALIGNED, "observed": SS3_ONLY},
    ),
    "p1.pssm": Sample("pssm", pssm(4), {"pssm": SCORES}),
    "p1.mat": Sample("pssm", pssm(3), {"pssm": SCORES}),
    "p1.hhm": Sample("hhm", hhm(), {"pssm": ..., "predicted": SS3_ONLY}),
    "p1.hmm": Sample("hmmer3", hmmer3(), {"pssm": ..., "observed": SS3_ONLY}),
    "p1.ss2": Sample(
        "psipred",
        lines("# PSIPRED VFORMAT\n", per_residue("{:4} {} {}   0.333  0.333  0.333", CHE)),
        {"predicted": SS3_ONLY},
    ),
    "p1.horiz": Sample(
        "psipred",
        f"# PSIPRED HFORMAT\n\nConf: {'9' * 24}\nPred: {CHE}\n  AA: {SEQUENCE}\n{10:16}{20:10}\n",
        {"predicted": SS3_ONLY},
    ),
    "p1.fas": Sample("s4pred", lines(">p1", SEQUENCE, CHE, "0.5 " * 24), {"predicted": SS3_ONLY}),
    "p1.profRdb": Sample(
        "profphd",
        lines(
            "# Perl-RDB\n# VALUE    PROT_NRES : 24\nNo\tAA\tOHEL\tPHEL\tPREL",
            per_residue("{}\t{}\tL\t{}\t{}", SS3.replace("-", "L"), PERCENTAGES),
        ),
        {"predicted": BOTH},
    ),
    "p1.profAscii": Sample(
        "profphd",
        lines(
            f"# PROF predictions for query\n   AA       |{SEQUENCE}|\n   OBS_sec  |{' ' * 24}|",
            f"   PROF_sec |{SS3.replace('-', ' ')}|\n   P_3_acc  |i{BURIAL[1:]}|",
        ),
        {"predicted": Structure(SS3, "?" + BURIAL[1:])},
    ),
    "p1.csv": Sample(
        "netsurfp",
        lines("id, seq, n, rsa, asa, q3", per_residue(">p1,{1},{0},0.2,{2}.5,{3}", AREAS, CHE)),
        {"predicted": BOTH},
    ),
    "p1.netsurfp.txt": Sample(
        "netsurfp",
        lines("# Column 1: Class", per_residue("E {1} p1 {0} 0.2 {2} 0.0 {3}", AREAS, CHANCES)),
        {"predicted": BOTH},
    ),
    "p1.ss": Sample("scratch", records(["p1"], [CHE]), {"predicted": SS3_ONLY}),
    "p1.acc": Sample(
        "scratch", records(["p1"], [BURIAL.replace("b", "-")]), {"predicted": BURIAL_ONLY}
    ),
    "p1.acc20": Sample(
        "scratch", records(["p1"], [" ".join(map(str, PERCENTAGES))]), {"predicted": BURIAL_ONLY}
    ),
    "p1.dssp": Sample("dssp", dssp(("A", range(24))), {"observed": BOTH}),
    "p1.cif": Sample("mmcif", MMCIF + SUMMARY, {"observed": BOTH}),
    "p1.mmcif": Sample("mmcif", MMCIF + RANGES, {"observed": SS3_ONLY}),
}
