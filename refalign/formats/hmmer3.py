"""HMMER3 models, one or many in a file. The protein is the model's consensus."""

from __future__ import annotations

from collections.abc import Iterator

from ..spec.alphabet import AMINO_ACIDS, BACKGROUND
from ..spec.protein import Protein
from ..spec.structure import UNKNOWN
from . import emissions
from .residues import SECONDARY, structure
from .text import Text


def read(text: Text) -> Iterator[Protein]:
    lines = text.lines()
    for line in lines:
        if line.lstrip().startswith("HMMER3"):
            yield _model(text, lines)
        elif line.strip() and not line.lstrip().startswith("#"):
            text.notice("text", "ignored text outside the models")


def _model(text: Text, lines: Iterator[str]) -> Protein:
    fields: dict[str, str] = {}
    for line in lines:
        tag, *words = line.split() or [""]
        if tag == "HMM":
            break
        fields[tag] = " ".join(words)
    if fields.get("ALPH", "amino").lower() != "amino":
        raise text.error(f"this is a model of {fields['ALPH']}, not of a protein")
    residues, states, scores = [], [], []
    for line in lines:
        if line.lstrip().startswith("//"):
            break
        # Only a match state's line starts with a whole number.
        if line.lstrip()[:8].partition(" ")[0].isdecimal():
            words = line.split()
            chances = emissions.probabilities(text, words[1:21], 1)
            scores.append(
                emissions.scores([chances[a] / p for a, p in zip(AMINO_ACIDS, BACKGROUND)])
            )
            named = "".join(words[22:23]).upper() if fields.get("CONS") == "yes" else ""
            residues.append(named if named in chances else max(chances, key=chances.__getitem__))
            states.append(SECONDARY.get(words[-1].upper(), UNKNOWN))
    else:
        raise text.truncated("//")
    if fields.get("LENG") != str(len(scores)):
        raise text.error(f"{len(scores)} match states, where LENG says {fields.get('LENG')}")
    return Protein(
        "_".join(fields.get("NAME", "").split()) or text.stem,
        "".join(residues),
        " ".join(fields[tag] for tag in ("ACC", "DESC") if tag in fields),
        observed=structure("".join(states)) if fields.get("CS") == "yes" else None,
        pssm=scores,
    )
