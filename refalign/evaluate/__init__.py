"""The measures of a search's quality, for any program's hits, and decoys to search."""

from .agreement import Agreement, state_agreement
from .background import FalseHits, decoy_hits, false_hits
from .decoys import make_decoys
from .hit_table import read_hits
from .hits import Hit
from .ids import read_ids
from .labels import Label, parse_label, read_labels
from .quality import Quality, alignment_quality
from .ranking import RankCoverage, RocPoint, Sensitivity, rank_coverage, roc_curve, sensitivity
from .split import Split, fold_unbiased_split
from .truth import Truth

__all__ = [
    "Agreement",
    "FalseHits",
    "Hit",
    "Label",
    "Quality",
    "RankCoverage",
    "RocPoint",
    "Sensitivity",
    "Split",
    "Truth",
    "alignment_quality",
    "decoy_hits",
    "false_hits",
    "fold_unbiased_split",
    "make_decoys",
    "parse_label",
    "rank_coverage",
    "read_hits",
    "read_ids",
    "read_labels",
    "roc_curve",
    "sensitivity",
    "state_agreement",
]
