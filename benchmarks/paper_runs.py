"""The searches and alignments behind benchmarks.paper. Each is made once, and kept.

Whatever rests on the built-in predictor is kept in PREDICTED, and the rest in OBSERVED.
"""

import functools
import json
import math
import sys
from collections import defaultdict

from refalign import Protein, evaluate, read_proteins
from refalign.evaluate import Hit, Truth
from refalign.formats import fasta
from refalign.search.iterate import INCLUSION, aligned_row
from refalign.spec import combine

from . import peers
from .common import PYPY, REFALIGN, WORK, run

OBSERVED, PREDICTED = WORK / "paper" / "observed", WORK / "paper" / "predicted"
DEV, DEV_FASTA, REFERENCES = WORK / "dev.tsv", WORK / "dev.fa", WORK / "dev-reference.tsv"
ALIGNMENTS, HOMSTRAD = WORK / "homstrad", WORK / "homstrad.tsv"

# Fig. 2 needs each query's first 50 hits, and Table 1 those up to 1 by any way of combining.
EVALUES = {"homstrad": 100, "dev": 15, "decoys": 15}


def home(method):
    return OBSERVED if method in ("sw", "pssm-sw", "o2o") else PREDICTED


def once(path, *command_and_output):
    """Run a program that makes ``path``, unless it has already run to its end."""
    cost = path.with_name(f"{path.name}.seconds")
    if not cost.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        print(f"making {path.relative_to(WORK)}", file=sys.stderr, flush=True)
        cost.write_text(f"{run(*command_and_output).cpu:.1f}\n")
    return path


def made(path, *words):
    return once(path, [*REFALIGN, *words, "-o", path, "--quiet"])


def cpu_seconds():
    return sum(float(path.read_text()) for path in OBSERVED.parent.glob("*/*.seconds"))


def prediction(source):
    return made(PREDICTED / f"{source.name}.1d.tsv", "predict", source, "--format", "tsv")


def decoys(method):
    """Decoys of the dev set, shuffled by the kind of states that the method uses."""
    return made(home(method) / "decoys.tsv", "decoys", dev_proteins(method))


def dev_proteins(method):
    return DEV if home(method) == OBSERVED else prediction(DEV_FASTA)


@functools.cache
def unbiased(table):
    """Both halves of the fold-unbiased split, since nothing is trained here."""
    halves = evaluate.fold_unbiased_split(read_proteins(table), evaluate.read_labels(table))
    return halves.train + halves.test


def truth(table, queries=None, targets=None):
    return Truth(evaluate.read_labels(table), queries, targets)


def write_fasta(path, proteins):
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(path, "w") as file:
        fasta.write(proteins, file)
    return path


def decoy_queries():
    return write_fasta(OBSERVED / "queries.fa", unbiased(DEV))


@functools.cache
def both_ways(data_set, method):
    """The hits by each way of combining, from one search of a library."""
    if data_set == "homstrad":
        states = HOMSTRAD if home(method) == OBSERVED else prediction(ALIGNMENTS)
        queries, templates = ALIGNMENTS, [ALIGNMENTS, "--1d", states]
    else:
        states = dev_proteins(method)
        queries = DEV_FASTA if data_set == "dev" else decoy_queries()
        templates = [states if data_set == "dev" else decoys(method)]
    stem = home(method) / f"{data_set}-{method}"
    library = made(stem.with_suffix(".db"), "build", *templates, "--method", method)
    options = ["--query-1d", states, "--evalue", EVALUES[data_set], "--format", "json"]
    found = made(stem.with_suffix(".json"), "search", queries, library, *options)
    hits = defaultdict(list)
    for result in json.loads(found.read_text()):
        for hit in result["hits"]:
            for rule, log_p in combinations(hit, result["targets"]).items():
                names = result["query"]["id"], hit["target"]["id"]
                hits[rule].append(Hit(*names, result["targets"] * math.exp(log_p), -log_p))
    return hits


def combinations(hit, targets):
    """``fisher`` is taken for a P-value here, as the paper took it."""
    reported = hit["log10_evalue"] * math.log(10) - math.log(targets)
    if not hit["backward"]:
        return {"brown": reported}
    forward, backward = hit["forward"]["ln_p"], hit["backward"]["ln_p"]
    return {
        "brown": reported,
        "forward": forward,
        "best": combine.log_best_p(forward, backward),
        "fisher": combine.log_product_p(forward + backward, 2),
    }


@functools.cache
def one_way(method, predicted_from=ALIGNMENTS):
    """HOMSTRAD's profiles against its master sequences."""
    states = prediction(predicted_from)
    targets = states if method == "p2p" else HOMSTRAD
    options = ["--method", method, "--evalue", EVALUES["homstrad"], "--format", "tsv"]
    path = PREDICTED / f"{predicted_from.name}-{method}-forward.tsv"
    found = made(path, "search", ALIGNMENTS, targets, "--query-1d", states, *options)
    return evaluate.read_hits(found)


@functools.cache
def peer(name, alignments=False):
    recipe = None
    if name.startswith("decoys-"):
        targets = write_fasta(OBSERVED / "decoys.fa", read_proteins(decoys("o2o")))
        recipe = getattr(peers, name.removeprefix("decoys-")), decoy_queries(), targets
    return evaluate.read_hits(peers.search(name, recipe)[0], alignments)


@functools.cache
def dev_alignments():
    """A folder with an A3M for each dev domain: the hits that PSI-BLAST took into its profile."""
    sequences = {protein.id: protein.sequence for protein in read_proteins(DEV_FASTA)}
    rows = {name: [Protein(name, sequence)] for name, sequence in sequences.items()}
    for hit in peer("dev-psiblast", alignments=True):
        if hit.evalue <= INCLUSION and hit.query != hit.target:
            found = hit.alignment._replace(a=sequences[hit.query], b=sequences[hit.target])
            rows[hit.query].append(Protein(hit.target, aligned_row(found)))
    for name, its in rows.items():
        write_fasta(OBSERVED / "dev-homologues" / f"{name}.a3m", its)
    return OBSERVED / "dev-homologues"


@functools.cache
def references():
    return evaluate.read_hits(REFERENCES, alignments=True)


def reference_pairs_aligned(method):
    """With PSI-BLAST's homologues as profiles."""
    states = [DEV] if home(method) == OBSERVED else [DEV, prediction(dev_alignments())]
    path = home(method) / f"aligned-{method}.tsv"
    command = [PYPY, "-m", "benchmarks.paper_pairs", method, REFERENCES, dev_alignments(), *states]
    return evaluate.read_hits(once(path, command, path), alignments=True)
