"""Loading and exporting the golden files, which ship in ``vectors/``."""

from __future__ import annotations

import functools
import json
import os
from collections.abc import Mapping
from pathlib import Path

from .cases import Case

FOLDER = Path(__file__).parent / "vectors"
VERSION = 1
NAMES = (
    "alignments",
    "batches",
    "ties",
    "profiles",
    "pssms",
    "states",
    "shuffles",
    "statistics",
    "long",
)


def shipped(name: str) -> bytes:
    return (FOLDER / f"{name}.json").read_bytes()


@functools.cache
def golden_cases(*names: str) -> tuple[Case, ...]:
    """The cases of the named files, or of all, with each matrix written into its requests."""
    cases = []
    for name in names or NAMES:
        file = json.loads(shipped(name))
        for table in file["matrices"].values():
            table["scores"] = tuple(map(tuple, table["scores"]))
        for case in file["cases"]:
            request = {**case["request"], **file["matrices"].get(case["request"].get("matrix"), {})}
            cases.append(Case(request, case["expected"], case["flags"], case.get("range", (0, 0))))
    return tuple(cases)


def export_golden(folder: str | os.PathLike[str]) -> list[Path]:
    """Copy the files and their schema into a folder, and return their paths."""
    return write_files(folder, {name: shipped(name) for name in (*NAMES, "schema")})


def write_files(folder: str | os.PathLike[str], contents: Mapping[str, bytes]) -> list[Path]:
    Path(folder).mkdir(parents=True, exist_ok=True)
    paths = [Path(folder, f"{name}.json") for name in contents]
    for path, content in zip(paths, contents.values()):
        path.write_bytes(content)
    return paths
