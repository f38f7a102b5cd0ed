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
import os

__version__ = "0.1.0"


def _read_homes() -> dict[str, str]:
    """Each public name and its module, from the ``from MODULE import NAME`` lines of the stub."""
    with open(os.path.join(os.path.dirname(__file__), "__init__.pyi"), encoding="utf-8") as stub:
        imports = [line.split() for line in stub if line.startswith("from ")]
    return {words[3]: words[1] for words in imports}


# A module is imported when one of its names is first used, so that programs start quickly.
_HOMES = _read_homes()

__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    value = globals()[name] = getattr(importlib.import_module(_HOMES[name], __name__), name)
    return value


def __dir__() -> list[str]:
    return __all__
