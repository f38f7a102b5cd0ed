"""Write the benchmark sets out as files that refalign and its peers can read.

| In benchmarks/work/ | What |
|---|---|
| dev.fa, train.fa | SCOP40 domains that have observed states: sequences, labelled in the header |
| dev.tsv, train.tsv | The same with their states: id, sccs, seq, ss8, acc |
| dev-reference.tsv, train-reference.tsv | TM-align's alignments among them: query, target, cigar |
| homstrad/ | An A3M, cut to 1,000 rows, for each HOMSTRAD family that has one full label |
| homstrad.fa, homstrad.tsv | Their master sequences; the table has their states |
"""

import csv
import gzip
import tarfile
from pathlib import Path

from .common import WORK, parser

ALIGNMENT_ROWS = 1000
COLUMNS = ("id", "sccs", "split", "seq", "ss8", "acc")


def read_rows(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def write_rows(path, columns, rows):
    lines = [columns, *([str(row[column]) for column in columns] for row in rows)]
    path.write_text("".join("\t".join(line) + "\n" for line in lines))


def write_set(name, rows):
    write_rows(WORK / f"{name}.tsv", COLUMNS, rows)
    records = (f">{row['id']} {row['sccs']}\n{row['seq']}\n" for row in rows)
    (WORK / f"{name}.fa").write_text("".join(records))


def write_scop(data, split):
    rows = [row for row in read_rows(data / "scop40_1d.tsv.gz") if row["split"] == split]
    write_set(split, rows)
    ids = {row["id"] for row in rows}
    # The source writes P for a pair of residues that lie close together.
    references = [
        {"query": row["id1"], "target": row["id2"], "cigar": row["cigar"].replace("P", "M")}
        for row in read_rows(data / "scop40_tmalign.tsv.gz")
        if row["id1"] in ids and row["id2"] in ids
    ]
    write_rows(WORK / f"{split}-reference.tsv", ("query", "target", "cigar"), references)


def write_homstrad(data):
    rows = [row for row in read_rows(data / "homstrad_1d.tsv.gz") if row["sccs"].count(".") == 3]
    labels = {row["id"]: row["sccs"] for row in rows}
    (WORK / "homstrad").mkdir(exist_ok=True)
    with tarfile.open(data / "homstrad_a3m.tar.gz") as archive:
        for member in archive:
            family = Path(member.name).stem
            if family in labels:
                # Two lines a row. The master takes the family's name.
                lines = archive.extractfile(member).read().decode().splitlines()
                lines = [f">{family} {labels[family]}", *lines[1 : 2 * ALIGNMENT_ROWS], ""]
                (WORK / "homstrad" / f"{family}.a3m").write_text("\n".join(lines))
    write_set("homstrad", rows)


def prepare(shared):
    """Write the sets, unless the last of them is there."""
    if not (WORK / "homstrad.fa").exists():
        write_scop(shared / "data", "dev")
        write_scop(shared / "data", "train")
        write_homstrad(shared / "data")


if __name__ == "__main__":
    prepare(parser(__doc__).parse_args().shared)
