"""The predictor's accuracy and speed: the table of docs/predictor.md. Run it under PyPy."""

import time

from refalign import read_proteins
from refalign.predict import predict

from . import data
from .common import WORK, parser, print_table


def row(name, proteins):
    started = time.process_time()
    predictions = [predict(protein) for protein in proteins]
    rate = sum(len(protein.sequence) for protein in proteins) / (time.process_time() - started)
    shares = []
    for track in range(2):
        observed = "".join(protein.observed[track] for protein in proteins)
        predicted = "".join(structure[track] for structure in predictions)
        right = sum(x == y for x, y in zip(observed, predicted))
        shares.append(f"{right / (len(observed) - observed.count('?')):.1%}")
    return [name, len(proteins), *shares, f"{round(rate, -3):,.0f}"]


def main():
    data.prepare(parser(__doc__).parse_args().shared)
    unseen = {row["id"] for row in data.read_rows(WORK / "homstrad.tsv") if row["split"] == "dev"}
    masters = [one for one in read_proteins(WORK / "homstrad.tsv") if one.id in unseen]
    families = [
        one._replace(alignment=read_proteins(WORK / "homstrad" / f"{one.id}.a3m")[0].alignment)
        for one in masters
    ]
    rows = [
        row("SCOP dev, one sequence", read_proteins(WORK / "dev.tsv")),
        row("HOMSTRAD dev, one sequence", masters),
        row("HOMSTRAD dev, alignment", families),
    ]
    print_table(["Input", "Proteins", "Q3", "Burial", "Residues a second"], rows)


if __name__ == "__main__":
    main()
