"""Protein alignment and fold recognition in pure Python.

>>> import refalign
>>> refalign.score("WAAAW", "WW", mode="global")
9
>>> refalign.align("MKWC", "MWC", mode="global").cigar
'1M1I2M'
>>> refalign.scan("WCH", ["WCH", "AWCA", "PPP"])
[28, 20, 0]
"""

from __future__ import annotations

import importlib

__version__ = "0.1.0"

# Each public name and its module, which is imported on first use so that programs start quickly.
_HOMES = {
    "Alignment": "spec.alignment",
    "Hit": "search.results",
    "Library": "search.library",
    "Options": "search.options",
    "Result": "search.results",
    "build_library": "search.build",
    "open_library": "search.library",
    "search_proteins": "search.api",
    "InputError": "spec.errors",
    "Matrix": "spec.matrices",
    "Protein": "spec.protein",
    "Structure": "spec.structure",
    "align_proteins": "search.pair",
    "align": "search.pairwise",
    "make_matrix": "spec.matrices",
    "match_mismatch": "spec.matrices",
    "read_matrix": "formats",
    "read_proteins": "formats",
    "scan": "search.pairwise",
    "score": "search.pairwise",
    "sd_score": "datasets.sd",
    "sd_scores": "datasets.sd",
    "cull": "datasets.cull",
    "audit": "datasets.audit",
    "split": "datasets.split",
}

__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    value = globals()[name] = getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
