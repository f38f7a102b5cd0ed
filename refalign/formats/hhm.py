"""HH-suite's models, one or many in a file."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator

from ..spec.alphabet import AMINO_ACIDS, BACKGROUND
from ..spec.protein import Protein
from ..spec.pssm import Column, odds
from . import emissions, hhsuite
from .fasta import Record
from .text import Text

NATS = math.log(2) / 1000
PSEUDOCOUNTS = 10
"""β of Altschul et al. (1997). Their α counts the amino acids in a column, much as Neff does."""


def read(text: Text) -> Iterator[Protein]:
    lines = (line.lstrip("\0 \t") for line in text.lines())
    for line in lines:
        if line.startswith("HHsearch"):
            yield _model(text, lines)
        elif line.strip() and not line.startswith("#"):
            text.notice("text", "ignored text outside the models")


def _model(text: Text, lines: Iterator[str]) -> Protein:
    fields, annotations = _header(text, lines)
    residues, scores = [], []
    rows = (line.split() for line in lines if line.strip())
    for words in rows:
        if words[0] == "//":
            break
        if re.fullmatch("[A-Za-z-]", words[0]):
            chances = emissions.probabilities(text, words[2:22], NATS)
            transitions = next(rows, [])
            if len(transitions) < 10:
                raise text.error("expected 10 transitions and diversities; is the file truncated?")
            if "PCT" in fields:
                ratios = [chances[a] / p for a, p in zip(AMINO_ACIDS, BACKGROUND)]
            else:
                diversity = 1 if transitions[7] == "*" else text.number(transitions[7]) / 1000
                alpha = max(0, diversity - 1)
                ratios = odds(Column(chances, alpha), alpha, PSEUDOCOUNTS)
            residues.append(words[0].upper().replace("-", "X"))
            scores.append(emissions.scores(ratios))
    else:
        raise text.truncated("//")
    stated = fields.get("LENG", "").partition(" ")[0]
    if stated != str(len(scores)):
        raise text.error(f"{len(scores)} match states, where LENG says {stated}")
    tracks = hhsuite.structures(text, annotations, len(scores), lambda s: re.sub("[a-z.]", "", s))
    name, _, description = (fields.get("NAME") or text.stem).partition(" ")
    return Protein(name, "".join(residues), description, *tracks, pssm=scores)


def _header(text: Text, lines: Iterator[str]) -> tuple[dict[str, str], dict[str, Record]]:
    fields: dict[str, str] = {}
    annotations: dict[str, Record] = {}
    name = ""
    for line in lines:
        tag, *words = line.split() or [""]
        if tag == "HMM" and words:
            break
        if tag.startswith((">", "#")):
            name = tag[1:]
            if name in hhsuite.ANNOTATIONS:
                annotations[name] = Record(text.line or 0, name, "", "")
        elif name in annotations:
            annotations[name] = annotations[name]._replace(body=annotations[name].body + line)
        elif not name:
            fields[tag] = " ".join(words)
    return fields, annotations
