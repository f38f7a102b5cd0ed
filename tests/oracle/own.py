"""refalign's fast kernels and floating-point statistics, as a port with every operation."""

import refalign
from refalign.fast.pssm import pssm_from_alignment
from refalign.oracle import options_of
from refalign.oracle.reference import grids
from refalign.spec import combine, evd, sd
from refalign.spec.shuffle import Generator
from refalign.spec.structure import from_dssp
from refalign.spec.ties import Ties
from tests.oracle.wrong import sd_score

LIMITS = {
    "level": "exact",
    "min_score": -(2**53),
    "max_score": 2**53,
    "max_length": 100_000,
    "fractions": True,
}


def profile_scores(request):
    scheme, all_grids = grids(request)
    return refalign.scan(all_grids[0].profile, [g.b for g in all_grids], **scheme.rules._asdict())


def count(request):
    scheme, (grid,) = grids(request)
    ties = Ties(grid.profile, grid.b, grid.rules)
    return {"score": scheme.unscaled(ties.score), "count": ties.count()}


def words(request):
    generator = Generator(*request["keys"])
    return {"words": [generator.next() for _ in range(request["count"])]}


OPERATIONS = {
    "describe": lambda _: {"limits": LIMITS},
    "score": lambda _: None,  # refalign.score is the definition itself
    "align": lambda r: refalign.align(r["a"], r["b"], **options_of(r)),
    "scan": lambda r: refalign.scan(r["a"], r["targets"], **options_of(r)),
    "count": count,
    "pssm_score": lambda r: profile_scores(r)[0],
    "gpssm_scan": profile_scores,
    "pssm": lambda r: {"pssm": pssm_from_alignment(r["rows"])},
    "states": lambda r: from_dssp(r["sequence"], r["dssp"], r["areas"])._asdict(),
    "random": words,
    "shuffle": lambda r: {"shuffled": sd.shuffle(r["sequence"], r["k"], r["seed"])},
    "sd": lambda r: sd_score(r)._asdict(),
    "evd_p": lambda r: {"log_p": evd.Evd(r["lambda"], r["log_k"]).log_p(r["score"], r["size"])},
    "evd_fit": lambda r: dict(zip(("lambda", "log_k"), evd.fit_evd(r["scores"], r["sizes"]))),
    "product_p": lambda r: {"log_p": combine.log_product_p(r["log_p"], r["n"])},
    "brown_p": lambda r: {"log_p": combine.log_brown_p(r["log_p1"], r["log_p2"], r["correlation"])},
}


def own(request):
    return OPERATIONS[request["op"]](request)
