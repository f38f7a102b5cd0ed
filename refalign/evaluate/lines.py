"""The lines of a text file."""

from __future__ import annotations

import gzip
import os
from typing import Union

Source = Union[str, "os.PathLike[str]"]


def read_lines(source: Source) -> tuple[str, list[str]]:
    name = os.fspath(source)
    with (gzip.open if name.endswith(".gz") else open)(name, "rt", encoding="utf-8-sig") as file:
        return name, file.read().splitlines()
