"""Align each pair that has a reference, in both orders. benchmarks.paper runs this under PyPy."""

import argparse

from refalign import read_proteins
from refalign.evaluate import read_hits
from refalign.search.methods import pssm_of
from refalign.search.pair import align_proteins


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("method", "references", "proteins"):
        parser.add_argument(name)
    parser.add_argument("structures", nargs="*")
    args = parser.parse_args()
    proteins = {
        protein.id: protein._replace(pssm=pssm_of(protein))
        for protein in read_proteins(args.proteins, structures=args.structures)
    }
    print("query", "target", "query_start", "target_start", "cigar", sep="\t")
    for hit in read_hits(args.references, alignments=True):
        for a, b in (hit.query, hit.target), (hit.target, hit.query):
            found = align_proteins(proteins[a], proteins[b], method=args.method).alignment
            print(a, b, found.a_start + 1, found.b_start + 1, found.cigar, sep="\t")


if __name__ == "__main__":
    main()
