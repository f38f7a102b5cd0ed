"""Text to records and back. Each format is a module with ``read(text)``, and some ``write``."""

from .detect import FORMATS
from .files import read_file
from .inputs import read_proteins
from .matrix import read_matrix
from .table import read_table
from .text import Source

__all__ = [
    "FORMATS",
    "Source",
    "read_file",
    "read_matrix",
    "read_proteins",
    "read_table",
]
