"""The sum over paths for torch, by way of ``paths.c``."""

import ctypes
import functools
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import torch

LONGEST = 1536


@functools.cache
def _library(dimensions):
    with tempfile.TemporaryDirectory() as folder:
        built = Path(folder) / "paths.so"
        flags = ["-Ofast", "-march=native", "-mprefer-vector-width=512", "-shared", "-fPIC"]
        source = Path(__file__).with_suffix(".c")
        subprocess.run(["gcc", *flags, f"-DD={dimensions}", source, "-o", built, "-lm"], check=True)
        return ctypes.CDLL(str(built))


def _call(name, rows, *arguments):
    torch.set_flush_denormal(True)
    getattr(_library(rows.shape[1] - 3), name)(
        *(x if isinstance(x, int) else x.ctypes for x in (rows, *arguments))
    )


def _located(spans, first, second):
    assert spans[:, 1].max() <= LONGEST
    return np.ascontiguousarray(np.hstack([spans[first], spans[second]]), dtype=np.int32)


def log_sums(rows, spans, first, second):
    """The score of each pair of proteins. ``spans`` holds each one's first row and length."""
    scores = np.empty(len(first), np.float32)
    _call("log_sums", rows, _located(spans, first, second), len(first), scores)
    return scores


def gradient(rows, spans, first, second, weights):
    """The gradient of the weighted sum of those scores."""
    total = np.zeros_like(rows)
    pairs = _located(spans, first, second)
    _call("gradients", rows, pairs, len(first), weights.astype(np.float32), total)
    return np.nan_to_num(total, posinf=0, neginf=0)


def partners(a, b):
    """For each position of ``a``, the one of ``b`` that most paths pair it with, or −1."""
    found = np.full(len(a), -1, np.int32)
    _call("partners", a, len(a), b, len(b), found)
    return found
