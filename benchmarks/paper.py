"""Redo Figs. 1 to 5 and Table 1 of Przybylski & Rost (2004), and refresh docs/paper.md.

Needs matplotlib, PyPy, BLAST+ and HH-suite.
"""

import io
import re
import shutil

from matplotlib.artist import setp
from PIL import Image

from refalign import evaluate, read_proteins
from refalign.evaluate import figures
from refalign.evaluate.truth import FALSE

from . import data, paper_claims
from . import paper_runs as runs
from .common import ROOT, WORK, parser
from .paper_runs import DEV, HOMSTRAD

PAGE, PICTURES = ROOT / "docs" / "paper.md", ROOT / "docs" / "figures"
FEW_FALSE_PAIRS = 200
THRESHOLDS = (0.001, 0.01, 0.1, 1)
SUFFIXES = {"forward": "", "best": "-best", "fisher": "-BiS", "brown": "-Brown"}

COMPARED = ("BLAST", "PSI-BLAST", "TOPITS", "PSSM-SW", "P2O", "P2P", "P2P-BiS", "HHsearch")
BY_STATES = ("PSSM-SW", "P2P-single", "P2P", "O2O")
CALIBRATED = ("BLAST", "PSI-BLAST", "P2P", "P2P-BiS", "P2P-Brown", "O2O", "O2O-BiS", "O2O-Brown")
COLOURS = {
    "BLAST": "#bbbbbb", "PSI-BLAST": "#000000", "TOPITS": "#CC79A7", "PSSM-SW": "#E69F00",
    "P2O": "#009E73", "P2P-single": "#56B4E9", "P2P": "#0072B2", "P2P-BiS": "#D55E00",
    "O2O": "#882255", "HHsearch": "#999933",
}  # fmt: skip


def variants(data_set, *methods):
    return {
        method.upper() + suffix: runs.both_ways(data_set, method)[rule]
        for method in methods
        for rule, suffix in SUFFIXES.items()
    }


def blasts(data_set):
    return {
        "BLAST": runs.peer(f"{data_set}-blastp"),
        "PSI-BLAST": runs.peer(f"{data_set}-psiblast"),
    }


def homstrad_hits():
    return {
        **blasts("homstrad"),
        "HHsearch": runs.peer("homstrad-hhsearch"),
        "TOPITS": runs.one_way("topits"),
        **variants("homstrad", "pssm-sw"),
        "P2P-single": runs.one_way("p2p", WORK / "homstrad.fa"),
        "P2O": runs.one_way("p2o"),
        **variants("homstrad", "p2p", "o2o"),
    }


def only(names, methods):
    return {name: methods[name] for name in names}


def figure_1():
    sources = {
        "Predicted from one sequence": runs.DEV_FASTA,
        "Predicted with PSI-BLAST's homologues": runs.dev_alignments(),
    }
    agreement = {
        title: evaluate.state_agreement(
            read_proteins(DEV, structures=[runs.prediction(source)]), runs.references()
        )
        for title, source in sources.items()
    }
    save(figures.plot_agreement(agreement), "agreement")
    return paper_claims.agreement_claims(agreement)


def mislabelled_families():
    """A family that BLAST plainly finds in another fold holds a domain that its label omits."""
    lengths = {protein.id: len(protein.sequence) for protein in read_proteins(HOMSTRAD)}
    truth = runs.truth(HOMSTRAD)
    return {
        max(sorted(hit[:2]), key=lengths.get)
        for hit in runs.peer("homstrad-blastp")
        if hit.evalue < 1e-10 and truth.level(*hit[:2]) == FALSE
    }


def figures_2_to_4():
    ids = {protein.id for protein in runs.unbiased(HOMSTRAD)} - mislabelled_families()
    truth, methods = runs.truth(HOMSTRAD, ids, ids), homstrad_hits()
    ranks = {name: evaluate.rank_coverage(methods[name], truth) for name in COMPARED}
    curves = {name: evaluate.roc_curve(hits, truth) for name, hits in methods.items()}
    save(figures.plot_ranks(ranks), "ranks")
    save(figures.plot_roc(only(COMPARED, curves)), "roc")
    save(figures.plot_roc(only(BY_STATES, curves)), "states")
    return paper_claims.ranking_claims(ranks, curves, FEW_FALSE_PAIRS)


def figure_5():
    methods = {
        "BLAST": runs.peer("dev-blastp", alignments=True),
        "PSI-BLAST": runs.peer("dev-psiblast", alignments=True),
        **{m.upper(): runs.reference_pairs_aligned(m) for m in ("pssm-sw", "p2o", "p2p", "o2o")},
    }
    # Only pairs that PSI-BLAST aligns: were the rest counted, accuracy would reward silence.
    reported = {hit[:2] for hit in methods["PSI-BLAST"]}
    references, truth = runs.references(), runs.truth(DEV)
    quality, common = {}, {}
    for name, hits in methods.items():
        quality[name] = evaluate.alignment_quality(hits, references, truth)
        shared = [hit for hit in hits if hit[:2] in reported]
        common[name] = evaluate.alignment_quality(shared, references, truth)
    save(figures.plot_quality(quality), "alignments")
    rows = [[name, *(f"{row.accuracy:.0%}" for row in common[name])] for name in list(common)[1:]]
    rows.append(["Alignments", *(f"{row.aligned:,}" for row in common["PSI-BLAST"])])
    fill("accuracy", ["Method", "Family", "Superfamily", "Fold"], rows)
    return paper_claims.quality_claims(quality)


def table_1():
    queries, truth = [protein.id for protein in runs.unbiased(DEV)], runs.truth(DEV)
    on_decoys, on_real = (
        {**blasts(data_set), **variants(data_set, "p2p", "o2o")} for data_set in ("decoys", "dev")
    )
    decoys = {n: evaluate.decoy_hits(on_decoys[n], queries, THRESHOLDS) for n in CALIBRATED}
    real = {n: evaluate.false_hits(on_real[n], truth, THRESHOLDS) for n in CALIBRATED}
    origins = {f"decoy1_{name}": label for name, label in truth.targets.items()}
    by_origin = evaluate.Truth({**truth.queries, **origins}, queries, origins)
    foreign = {n: evaluate.false_hits(on_decoys[n], by_origin, THRESHOLDS) for n in CALIBRATED}
    for table, methods in ("decoys", decoys), ("foreign decoys", foreign), ("real", real):
        rows = [
            [name, *(f"{row.observed:.3f}" for row in its), paper_claims.bounds_verdict(its)]
            for name, its in methods.items()
        ]
        fill(table, ["Method", *(f"E ≤ {e}" for e in THRESHOLDS), "Within bounds"], rows)
    return paper_claims.background_claims(decoys)


def sensitivity_table():
    unseen = [row["id"] for row in data.read_rows(HOMSTRAD) if row["split"] == "dev"]
    everything, dev = runs.truth(HOMSTRAD), runs.truth(HOMSTRAD, unseen)
    rows = []
    for name, hits in homstrad_hits().items():
        found = evaluate.sensitivity(hits, everything)
        shares = *found[2:5], evaluate.sensitivity(hits, dev).superfamily
        # The two products put one query's hits in the same order.
        if not name.endswith("-Brown"):
            rows.append([name, *(f"{share:.3f}" for share in shares)])
    fill(
        "sensitivity", ["Method", "Family", "Superfamily", "Fold", "Superfamily, dev queries"], rows
    )


def save(figure, name):
    """A method has one colour in all figures. A palette makes the file a third of the size."""
    legend = figure.legends[0]
    for place, (text, key) in enumerate(zip(legend.get_texts(), legend.legend_handles)):
        if colour := COLOURS.get(text.get_text()):
            key.set_color(colour)
            for axes in figure.axes:
                setp((axes.containers or axes.lines)[place], color=colour)
    PICTURES.mkdir(exist_ok=True)
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=110)
    small = Image.open(picture).convert("RGB").quantize(128, Image.Quantize.MAXCOVERAGE)
    small.save(PICTURES / f"paper-{name}.png", optimize=True)


def fill(name, header, rows):
    """Replace the table that follows a marker in the page."""
    lines = [header, ["---"] * len(header), *rows]
    table = "".join(f"| {' | '.join(line)} |\n" for line in lines)
    marker = f"<!-- {name} -->\n"
    before, after = PAGE.read_text("utf-8").split(marker)
    PAGE.write_text(before + marker + table + re.sub(r"^(\|.*\n)*", "", after), "utf-8")
    print(table, flush=True)


def main():
    arguments = parser(__doc__)
    arguments.add_argument(
        "--redo",
        choices=("predicted", "all"),
        help="forget refalign's kept results: those that rest on the predictor, or all",
    )
    args = arguments.parse_args()
    if args.redo:
        stale = runs.PREDICTED if args.redo == "predicted" else runs.PREDICTED.parent
        shutil.rmtree(stale, ignore_errors=True)
    data.prepare(args.shared)
    sensitivity_table()
    claims = [*figure_1(), *figures_2_to_4(), *figure_5(), *table_1()]
    fill("claims", paper_claims.HEADER, claims)
    print(f"refalign's commands took {runs.cpu_seconds() / 60:.1f} CPU minutes")


if __name__ == "__main__":
    main()
