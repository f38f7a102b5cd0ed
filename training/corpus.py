"""The proteins to learn from: the train folds and ``train_1d``, less any homologue of dev."""

import csv
import dataclasses
import gzip
import hashlib
import re
import subprocess
import tarfile
import tempfile
from pathlib import Path

import numpy as np

from refalign.spec.alphabet import AMINO_ACIDS
from refalign.spec.structure import MAXIMAL_ACCESSIBILITY, from_dssp

OTHER, GAP, ABSENT = 20, 21, 22
"""Codes after the amino acids: a rare letter, a gap, and beyond the ends of a homologue."""

DEEPEST = 400


@dataclasses.dataclass
class Example:
    id: str
    sequence: str
    sccs: str = ""
    states: np.ndarray | None = None
    """Observed secondary structure and burial at each position, as indices; −1 is unknown."""
    exposure: np.ndarray | None = None
    outside: np.ndarray | None = None
    """JNet's predictions of the states."""
    rows: np.ndarray | None = None
    """Homologues over the example's columns."""
    pssm: np.ndarray | None = None
    """PSI-BLAST's 20 scores and 20 percentages at each position."""

    def __post_init__(self):
        self.codes = coded(self.sequence)
        self.fold = ".".join(self.sccs.split(".")[:2])
        self.superfamily = ".".join(self.sccs.split(".")[:3])


def coded(row, letters=AMINO_ACIDS + "X-", default=OTHER):
    codes = np.full(256, default, np.int8)
    codes[list(letters.encode())] = range(len(letters))
    return codes[list(row.encode())]


def coded_row(row):
    codes = coded(row)
    codes[: len(row) - len(row.lstrip("-"))] = codes[len(row.rstrip("-")) :] = ABSENT
    return codes


def coded_states(ss3, burial):
    return np.stack([coded(ss3, "E-H", -1), coded(burial, "be", -1)], axis=1)


def part_of(sccs):
    """The data's own split, with a sixth of the train folds held out for choices and statistics."""
    bucket = hashlib.sha256(".".join(sccs.split(".")[:2]).encode()).digest()[0] % 10
    return "train" if bucket < 5 else "held out" if bucket == 5 else "dev"


def table(path):
    with gzip.open(path, "rt") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def archive(path):
    with tarfile.open(path) as tar:
        return {Path(m.name).stem: tar.extractfile(m).read().decode() for m in tar if m.isfile()}


def records(text):
    pairs = (record.split("\n", 1) for record in text[1:].split("\n>"))
    return [(header, body.replace("\n", "")) for header, body in pairs]


def observed(row):
    areas = [int(area) for area in row["acc"].split(",")]
    maxima = [MAXIMAL_ACCESSIBILITY.get(residue, np.nan) for residue in row["seq"]]
    states = coded_states(*from_dssp(row["seq"], row["ss8"], areas))
    exposure = np.sqrt(np.clip(np.divide(areas, maxima), 0, 1)).astype(np.float32)
    return Example(row["id"], row["seq"], row.get("sccs", ""), states, np.nan_to_num(exposure))


def aligned_pairs(cigar, kinds="MP", i=0, j=0):
    pairs = []
    for count, kind in re.findall(r"(\d+)(\D)", cigar):
        count = int(count)
        if kind in kinds:
            pairs += [(i + k, j + k) for k in range(count)]
        i, j = i + count * (kind != "D"), j + count * (kind != "I")
    return np.array(pairs, np.int16).reshape(-1, 2)


def homologues(queries, targets):
    """MMseqs2's hits at E ≤ 0.001, best first: query, target, identity and aligned pairs."""
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder) / name for name in ("queries.fa", "targets.fa", "hits", "work")]
        for file, examples in zip(files, (queries, targets)):
            file.write_text("".join(f">{k}\n{e.sequence}\n" for k, e in enumerate(examples)))
        options = "-s 6 -e 0.001 -a --threads 1 -v 1 --max-seqs 1000 --format-output"
        columns = "query,target,fident,qstart,tstart,cigar"
        subprocess.run(["mmseqs", "easy-search", *files, *options.split(), columns], check=True)
        lines = [line.split() for line in files[2].read_text().splitlines()]
    hits = []
    for q, t, identity, i, j, cigar in lines:
        pairs = aligned_pairs(cigar, "M", int(i) - 1, int(j) - 1)
        hits.append((queries[int(q)], targets[int(t)], float(identity), pairs))
    return hits


def _domains(data):
    known = {row["id"]: observed(row) for row in table(data / "scop40_1d.tsv.gz")}
    with gzip.open(data / "scop40.fa.gz", "rt") as file:
        domains = [Example(h.split()[0], s, h.split()[1]) for h, s in records(file.read())]
    return [known.get(domain.id, domain) for domain in domains]


def _families(data):
    alignments, random = archive(data / "homstrad_a3m.tar.gz"), np.random.default_rng(0)
    for row in table(data / "homstrad_1d.tsv.gz"):
        family = observed(row)
        rows = [re.sub("[a-z.]", "", body) for _, body in records(alignments[family.id])]
        kept = [0, *1 + random.permutation(len(rows) - 1)[:DEEPEST]]
        family.rows = np.stack([coded_row(rows[k]) for k in kept])
        yield family


def _jpred(data):
    files = archive(data / "jpred4_pssm.tar.gz")
    for row in table(data / "jpred4_1d.tsv.gz"):
        lines = [line for line in files[row["id"]].splitlines() if re.match(r" *\d+ [A-Z] ", line)]
        pssm = np.array([re.findall(r"-?\d+", line)[1:41] for line in lines], np.int8)
        burial = row["jnet_sol25"].replace("-", "e").replace("B", "b")
        if len(pssm) == len(row["seq"]):
            example = Example("jpred " + row["id"], row["seq"], row["sccs"], pssm=pssm)
            example.states = coded_states(row["ss3"], "?" * len(pssm))
            example.outside = coded_states(row["jnet_ss3"], burial)
            yield example


def _lend(source, example, identity, pairs):
    """Give an example the profile of a close homologue, unless it has one."""
    there, here = pairs.T
    length = len(example.sequence)
    if source.rows is not None and example.rows is None and len(pairs) > 0.6 * length:
        example.rows = np.full((len(source.rows), length), ABSENT, np.int8)
        example.rows[:, here[0] : here[-1]] = GAP
        example.rows[:, here] = source.rows[:, there]
    if source.pssm is not None and identity > 0.6 and len(pairs) > 0.9 * length:
        nearest = there[np.searchsorted(here, np.arange(length)).clip(max=len(here) - 1)]
        example.pssm, example.outside = source.pssm[nearest], source.outside[nearest]


@dataclasses.dataclass
class Corpus:
    domains: list
    """Labelled with their superfamily."""
    others: list
    """Good for 1D structure and profiles only."""
    held_out: list
    held_out_families: list
    references: dict
    """The close pairs of TM-align, by the two domains' ids."""


def load_corpus(data):
    def parts(example):
        return {part_of(sccs) for sccs in example.sccs.split(",")}

    domains, families, jpred = _domains(data), list(_families(data)), list(_jpred(data))
    chains = [observed(row) for row in table(data / "train_1d.tsv.gz") if row["id"][0] != "d"]
    held_out = [e for e in domains if parts(e) == {"held out"}]
    held_out_families = [e for e in families if parts(e) == {"held out"}]
    dev_families = [e for e in families if "dev" in parts(e)]
    dev_domains = [e for e in domains if "dev" in parts(e)]
    domains, families, jpred = (
        [e for e in group if parts(e) == {"train"}] for group in (domains, families, jpred)
    )
    hits = homologues(dev_families + held_out, domains + families + jpred + chains)
    hits += homologues(families + jpred, dev_domains)
    barred = {example.id for hit in hits for example in hit[:2]}
    domains, families, jpred, chains = (
        [e for e in group if e.id not in barred and len(e.sequence) >= 20]
        for group in (domains, families, jpred, chains)
    )
    for hit in sorted(homologues(families + jpred, domains + chains), key=lambda hit: -hit[2]):
        _lend(*hit)
    references = {
        (row["id1"], row["id2"]): aligned_pairs(row["cigar"], "P")
        for row in table(data / "scop40_tmalign.tsv.gz")
        if row["split"] == "train"
    }
    return Corpus(domains, families + jpred + chains, held_out, held_out_families, references)
