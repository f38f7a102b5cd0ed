"""The names of the proteins that were searched."""

from __future__ import annotations

import os

from ..formats import Source, read_proteins
from ..formats.files import format_of, read_as
from ..formats.inputs import selection
from ..formats.text import open_text
from ..search.library import is_library, open_library


def read_ids(source: Source) -> list[str]:
    """From anything that ``search`` takes, or from a list with one id a line."""
    if os.path.isdir(source) or selection(os.fspath(source)):
        return [protein.id for protein in read_proteins(source)]
    if is_library(source):
        return [template.id for template in open_library(source).templates]
    with open_text(source) as text:
        lines = [line.strip() for line in text.head.splitlines()]
        if any(lines) and not any(mark in line for line in lines for mark in ">\t,; "):
            return [line.strip() for line in text.lines() if line.strip()]
        return [protein.id for protein in read_as(text, format_of(text), False).proteins]
