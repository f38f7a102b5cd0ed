# The public names, one a line. Type checkers read this file, and so does __init__.py.

from .datasets.audit import audit as audit
from .datasets.cull import cull as cull
from .datasets.sd import sd_score as sd_score
from .datasets.sd import sd_scores as sd_scores
from .datasets.split import split as split
from .formats import read_matrix as read_matrix
from .formats import read_proteins as read_proteins
from .report.cull_page import cull_page as cull_page
from .report.evalue import explain_evalue as explain_evalue
from .report.formats import result_lines as result_lines
from .report.sd_page import sd_page as sd_page
from .report.working import explain_alignment as explain_alignment
from .search.api import search_proteins as search_proteins
from .search.build import build_library as build_library
from .search.entry import Entry as Entry
from .search.library import Library as Library
from .search.library import open_library as open_library
from .search.options import Options as Options
from .search.pair import align_proteins as align_proteins
from .search.pairwise import align as align
from .search.pairwise import scan as scan
from .search.pairwise import score as score
from .search.predictions import predict_proteins as predict_proteins
from .search.results import Hit as Hit
from .search.results import Result as Result
from .spec.alignment import Alignment as Alignment
from .spec.errors import InputError as InputError
from .spec.matrices import Matrix as Matrix
from .spec.matrices import make_matrix as make_matrix
from .spec.matrices import match_mismatch as match_mismatch
from .spec.protein import Protein as Protein
from .spec.structure import Structure as Structure

__version__: str
from .search.inspection import inspect as inspect
from .search.profiling import make_profile as make_profile
