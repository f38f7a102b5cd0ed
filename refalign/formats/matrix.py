"""Substitution matrices in NCBI's layout."""

from __future__ import annotations

import os

from ..spec.matrices import BUILT_IN, Matrix, load_matrix, parse_matrix
from .text import Source, Text, open_text


def read(text: Text) -> Matrix:
    return parse_matrix("".join(text.chunks()), text.name)


def read_matrix(name_or_path: Source) -> Matrix:
    """A built-in matrix by its name, or the matrix in a file."""
    name = os.fspath(name_or_path)
    is_file = name == "-" or os.path.dirname(name) or os.path.exists(name)
    if name in BUILT_IN or not is_file:
        return load_matrix(name)
    with open_text(name) as text:
        return read(text)
