"""Reading and profiles beside Biopython and psiblast. Run under CPython; refalign runs in PyPy."""

import gzip
import random
import subprocess
import sys
import tarfile

from refalign.formats import read_proteins

from . import common

# Each program prints its own CPU time, from before its imports, and the records that it read.
TIMED = "import sys, time; t = time.process_time(); {}; print(time.process_time() - t, len(found))"
READ = "from refalign.formats import read_proteins; found = read_proteins(sys.argv[1])"
SEQIO = "from Bio import SeqIO; found = list(SeqIO.parse(sys.argv[1], 'fasta'))"
PROFILE = f"{READ}; from refalign.fast.pssm import *; pssm_from_alignment(thin(found[0].alignment))"


def timed(python, code, path):
    output = common.WORK / "timed.txt"
    cost = common.run([python, "-c", TIMED.format(code), path], output)
    seconds, records = output.read_text().split()
    return float(seconds), int(records), cost.megabytes


def write_rows(path, rows):
    path.write_text("".join(f">s{number}\n{row}\n" for number, row in enumerate(rows)))
    return path


def psiblast_command(alignment, folder):
    subject = write_rows(folder / "subject.fa", ["MKVLAWCDE"])
    return [
        *("psiblast", "-in_msa", alignment, "-subject", subject, "-comp_based_stats", "0"),
        *("-out_ascii_pssm", folder / "psiblast.pssm"),
    ]


def homstrad(shared):
    """Each family's alignment, in the order of their names."""
    path = common.WORK / "family.a3m"
    with tarfile.open(shared / "data" / "homstrad_a3m.tar.gz") as archive:
        texts = {m.name: archive.extractfile(m).read() for m in archive if m.isfile()}
    for name in sorted(texts):
        path.write_bytes(texts[name])
        yield read_proteins(path)[0].alignment


def fasta_speed(shared, sizes):
    text = gzip.decompress((shared / "data" / "background_uniprot20k.fa.gz").read_bytes()).decode()
    records = [record.partition("\n") for record in ("\n" + text.rstrip()).split("\n>")[1:]]
    path, table = common.WORK / "reading.fa", []
    for size in sizes:
        with open(path, "w") as file:
            for number in range(size):
                header, _, lines = records[number % len(records)]
                sequence = lines.replace("\n", "")
                wrapped = "\n".join(sequence[i : i + 60] for i in range(0, len(sequence), 60))
                file.write(f">{number}|{header}\n{wrapped}\n")
        ours, count, memory = timed(common.PYPY, READ, path)
        theirs, their_count, their_memory = timed(sys.executable, SEQIO, path)
        assert count == their_count == size
        table.append(
            [
                f"{size:,} ({path.stat().st_size / 2**20:.0f} MB)",
                f"{ours:.2f} s, {memory:.0f} MB",
                f"{theirs:.2f} s, {their_memory:.0f} MB",
                f"{theirs / ours:.1f}×",
            ]
        )
    path.unlink()
    common.print_table(["UniProt records", "refalign", "Biopython's SeqIO", "Speed-up"], table)


def deepened(rows, depth):
    """Real rows, and then copies of them with a fifth of their residues redrawn from the column."""
    generator = random.Random(0)
    rows = list(rows[:depth])
    real = rows[:]
    while len(rows) < depth:
        row = list(generator.choice(real))
        for i in generator.sample(range(len(row)), len(row) // 5):
            letter = generator.choice(real)[i]
            if "-" not in (letter, row[i]):
                row[i] = letter
        rows.append("".join(row))
    return rows


def profile_speed(families):
    deep = sorted((rows for rows in families if len(rows) >= 1000), key=lambda rows: len(rows[0]))
    table = []
    for rows in deep[len(deep) // 10], deep[len(deep) // 2], deep[-1 - len(deep) // 10]:
        path = write_rows(common.WORK / "rows.afa", rows[:1000])
        ours = common.run([*common.REFALIGN, "profile", path]).cpu
        theirs = common.run(psiblast_command(path, common.WORK)).cpu
        table.append([len(rows[0]), f"{ours:.2f} s", f"{theirs:.2f} s", f"{ours / theirs:.2f}"])
    common.print_table(["Columns (1,000 rows)", "`profile`", "psiblast", "Ratio"], table)
    path = write_rows(common.WORK / "rows.a3m", deepened(deep[len(deep) // 2], 100_000))
    seconds = [f"{timed(common.PYPY, code, path)[0]:.2f} s" for code in (READ, PROFILE)]
    common.print_table(["Rows", "Reading", "Reading, thinning and PSSM"], [["100,000", *seconds]])


def agreement(families):
    ours_path, cells, different = common.WORK / "ours.pssm", 0, 0
    for rows in families:
        path = write_rows(common.WORK / "rows.afa", rows)
        common.run([*common.REFALIGN, "profile", path], ours_path)
        subprocess.run(psiblast_command(path, common.WORK), check=True, capture_output=True)
        ours, theirs = (
            read_proteins(p)[0].pssm for p in (ours_path, common.WORK / "psiblast.pssm")
        )
        assert len(ours) == len(theirs) == len(rows[0])
        cells += 20 * len(ours)
        different += sum(x != y for a, b in zip(ours, theirs) for x, y in zip(a, b))
    header = ["HOMSTRAD alignments", "Scores", "Different from psiblast's"]
    common.print_table(header, [[len(families), f"{cells:,}", different]])


def main():
    parser = common.parser(__doc__)
    parser.add_argument("--records", type=int, nargs="*", default=[20_000, 200_000, 1_000_000])
    parser.add_argument("--families", type=int, default=100, help="to compare with psiblast")
    args = parser.parse_args()
    fasta_speed(args.shared, args.records)
    families = [rows for rows in homstrad(args.shared) if len(rows) > 1]
    profile_speed(families)
    agreement([families[k * len(families) // args.families] for k in range(args.families)])


if __name__ == "__main__":
    main()
