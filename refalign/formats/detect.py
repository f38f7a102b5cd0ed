"""Tell a file's format from its content and its name."""

from __future__ import annotations

import re
from typing import NamedTuple

from . import annotated, clustal, fasta, netsurfp, table
from .residues import COMMENTS, GAPS, letters
from .text import Text

SEQUENCES, TABLE, ALIGNMENT, PROFILE, STATES = range(5)
"""What a format holds. Of files that pair up, the first in this order names the protein."""


class Format(NamedTuple):
    module: str
    holds: int


FORMATS = {
    "fasta": Format("fasta", SEQUENCES),
    "table": Format("annotated", TABLE),
    "rcsb-ss": Format("rcsb_ss", STATES),
    "a3m": Format("a3m", ALIGNMENT),
    "a2m": Format("a3m", ALIGNMENT),
    "afa": Format("afa", ALIGNMENT),
    "clustal": Format("clustal", ALIGNMENT),
    "stockholm": Format("stockholm", ALIGNMENT),
    "pssm": Format("pssm", PROFILE),
    "hhm": Format("hhm", PROFILE),
    "hmmer3": Format("hmmer3", PROFILE),
    "psipred": Format("psipred", STATES),
    "s4pred": Format("s4pred", STATES),
    "profphd": Format("profphd", STATES),
    "netsurfp": Format("netsurfp", STATES),
    "scratch": Format("scratch", STATES),
    "dssp": Format("dssp", STATES),
    "mmcif": Format("mmcif", STATES),
    "pdb": Format("pdb", STATES),
}
MATRIX = "matrix"

# A line that only this format has, above any FASTA header. The first match wins.
SIGNATURES = (
    ("stockholm", r"(?i:#\s*STOCKHOLM \d)"),
    ("hhm", r"HHsearch \d"),
    ("hmmer3", r"HMMER3"),
    ("dssp", r"==== Secondary Structure Def|\*\*\*\* SECONDARY STRUCTURE DEF|#  RESIDUE AA STRUC"),
    ("mmcif", r"data_\S*\s+(#.*\n\s*)*(_\w+\.|loop_)"),
    ("pdb", r"(ATOM  |HETATM)[ \d]{4}\d |HEADER    |REMARK [ \d]{2}\d |CRYST1 "),
    ("pssm", r"(?i:Last position-specific scoring|[,;\"]*([A-Z][ \t,;\"]+){39}[A-Z]\b)"),
    ("pssm", r"(?i:([A-Z][ \t]+){19}[A-Z]\s+1\s+[A-Z]\s)"),
    ("clustal", clustal.TITLE),
    ("psipred", r"# PSIPRED [VH]FORMAT|Pred: [CHE]|1\s+[A-Z]\s+[CHE](\s+[01]\.\d+){3}\s*$"),
    ("profphd", r"# Perl-RDB|# PROF predictions for|No\tAA\t|PROF_sec *\|"),
    ("netsurfp", r"[BE]\s+[A-Z]\s+\S.*\s\d+(\s+-?\d\S*){6}\s*$"),
    (MATRIX, r"(([A-Za-z*][ \t]+)+[A-Za-z*])\s*\n\s*[A-Za-z*]([ \t]+-?[\d.]+){2}"),
)

# Formats that are not read, and some of which would otherwise pass for one that is.
OTHERS = (
    ("a GenBank record", r"LOCUS  "),
    ("a UniProt or EMBL record", r"ID   \S"),
    ("FASTQ, which holds nucleotides", r"@.*\n[A-Z]+\n\+"),
    ("PIR", r">[PF]1;.*\n.*\n[^>]*\*"),
    ("an MSF alignment", r"PileUp|!![AN]A_MULTIPLE|.* MSF: +\d"),
    ("a NEXUS file", r"#NEXUS"),
    ("a PHYLIP alignment", r"\d+ +\d+ *\n\w"),
    ("a HMMER2 model", r"HMMER2"),
    ("a PSI-BLAST checkpoint (-out_ascii_pssm writes a PSSM)", r"PssmWithParameters"),
    ("a web page or XML", r"<[!?hH]"),
    ("a word processor's file", r"\{\\rtf"),
)

ALIGNED_SUFFIXES = {".a3m": "a3m", ".a2m": "a2m", ".afa": "afa", ".afasta": "afa"}
SCRATCH_SUFFIXES = (".ss", ".ss3", ".ss8", ".acc", ".acc20")


def detect(text: Text, states_expected: bool = False) -> str | None:
    """A key of ``FORMATS``, or ``MATRIX``, or None."""
    header = re.search(r"(?m)^[ \t]*>", text.head)
    top = text.head[: header.start()] if header else text.head
    if top.strip():
        found = _by_signature(top, has_records=bool(header))
        if found:
            return found
    if header and not top.strip() and not text.head.lstrip().startswith((">P1;", ">F1;")):
        return _by_records(text, states_expected)
    for name, pattern in OTHERS:
        if re.match(pattern, text.head.lstrip()):
            raise text.error(f"this is {name}; refalign cannot read it, so save it as FASTA")
    if header:
        return _by_records(text, states_expected)
    return "fasta" if _is_bare_sequence(top) else None


def _by_signature(top: str, has_records: bool) -> str | None:
    if table.find_header(top, netsurfp.COLUMNS):
        return "netsurfp"
    if not has_records and table.find_header(top, [annotated.ID, annotated.SEQUENCE]):
        return "table"
    for name, pattern in SIGNATURES:
        if re.search(rf'(?m)^[ \t"]*(?:{pattern})', top):
            return name
    return None


def _is_bare_sequence(top: str) -> bool:
    """Letters, perhaps numbered, and in groups of one size if in groups."""
    lines = [line for line in top.split("\n") if not line.lstrip().startswith((*COMMENTS, "//"))]
    groups = [[word for word in line.split() if not word.isdecimal()] for line in lines]
    return any(groups) and all(
        re.fullmatch("[A-Za-z*.-]*", "".join(words))
        and (len(words) < 2 or "".join(words).isupper() or {*map(len, words[:-1])} == {10})
        for words in groups
    )


def _by_records(text: Text, states_expected: bool) -> str:
    first = next(fasta.records(text.aside(), text.preview()))
    lines = [line.strip() for line in first.body.split("\n")]
    lines = [line for line in lines if line and not line.startswith(COMMENTS)]
    body = "".join(lines)
    if first.id.endswith(":sequence"):
        return "rcsb-ss"
    if text.suffix in ALIGNED_SUFFIXES:
        return ALIGNED_SUFFIXES[text.suffix]
    if re.match(r"\s*#(A3M|\d[\d,]*\t\d)", text.head) or re.match(
        r"(ss|sa|aa)_(dssp|pred)", first.id
    ):
        return "a3m"
    if _is_states(body, states_expected or text.suffix in SCRATCH_SUFFIXES):
        return "scratch"
    if len(lines) > 1 and re.fullmatch("[CHE]+", lines[1]):
        # A wrapped sequence may end in a histidine tag, but hardly in a line like these.
        is_whole = len(lines[0]) == len(lines[1]) and (states_expected or len(lines[0]) >= 20)
        if (is_whole and "C" in lines[1]) or re.match("(?=.{15})C.*CC", lines[1]):
            return "s4pred"
    return _by_shape(text)


def _is_states(body: str, expected: bool) -> bool:
    if expected:
        return bool(re.fullmatch(r"[CHEGIBTS]+|[eb-]+|[\d\s-]+", body))
    pattern = r"(?=.*(HHHH|EEE))C[CHEGIBTS]{28,}C|(?=.*e-+e)[e-]{30,}|[\d\s-]{30,}(?<=\d)"
    return bool(re.fullmatch(pattern, body))


def _by_shape(text: Text) -> str:
    """An alignment has gaps, and rows that agree in length or in their match columns."""
    lengths, match_columns, rows, has_gaps = set(), set(), 0, False
    aside = text.aside()
    for record in fasta.records(aside, text.preview()):
        row = letters(aside, record.body).rstrip("*")
        lengths.add(len(row))
        match_columns.add(len(re.sub("[a-z.]+", "", row)))
        if len(lengths) > 1 and len(match_columns) > 1:
            return "fasta"
        rows += 1
        has_gaps = has_gaps or any(gap in row.rstrip(".") for gap in GAPS)
    if rows < 2 or not has_gaps:
        return "fasta"
    text.notice(
        "aligned",
        f"read as one protein with an alignment of {rows:,} rows;"
        " --input-format fasta takes each row as a protein",
    )
    return "afa" if len(lengths) == 1 else "a3m"
