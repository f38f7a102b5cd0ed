"""Check the paths on a command line before any work, so that no output destroys data."""

from __future__ import annotations

import argparse
import contextlib
import os
import sys
from collections.abc import Iterable, Sequence

from ..spec.errors import InputError

# The arguments, of any command, that name something to read.
INPUTS = (
    "a against alignment b background file first hits input inputs labels matrix metadata proteins"
    " queries query query_structures references second structures target_structures targets"
)


def inputs_of(args: argparse.Namespace) -> list[str]:
    """A command whose inputs go by other names lists those as ``reads``."""
    return _given(args, getattr(args, "reads", INPUTS).split())


def outputs_of(args: argparse.Namespace) -> list[str]:
    """A command with more outputs than ``-o`` lists them all as ``writes``."""
    return _given(args, getattr(args, "writes", "output").split())


def _given(args: argparse.Namespace, names: Iterable[str]) -> list[str]:
    values = [getattr(args, name, None) for name in names]
    lists = [[value] if isinstance(value, str) else value or [] for value in values]
    return [path for paths in lists for path in paths]


def check_paths(args: argparse.Namespace, more_outputs: Iterable[str] = ()) -> None:
    inputs, outputs = inputs_of(args), [*outputs_of(args), *more_outputs]
    if "" in inputs + outputs:
        raise InputError("an argument is empty where a path belongs; is a shell variable unset?")
    if inputs.count("-") > 1:
        raise InputError("only one of the inputs can be standard input")
    files = set()
    for output in outputs:
        if os.path.isfile(output):
            _protect(output, inputs)
        elif os.path.exists(output):
            continue  # a device may take several outputs
        if os.path.realpath(output) in files:
            raise InputError("each output needs a file of its own", output)
        files.add(os.path.realpath(output))


def _protect(output: str, inputs: Sequence[str]) -> None:
    from ..search.library import is_library

    if any(_is_read(output, source) for source in inputs):
        raise InputError("this is an input, so the output may not replace it", output)
    if is_library(output):
        raise InputError("this is a library, so the output may not replace it", output)
    if not os.stat(output).st_mode & 0o222:
        raise InputError("this is write-protected, so the output may not replace it", output)


def _is_read(file: str, source: str) -> bool:
    """Whether the file is the source: by name, as ``FILE:NAME``, in a folder or through ``<``."""
    from ..formats.inputs import is_data, selection

    if source == "-":
        with contextlib.suppress(OSError):
            return os.path.samestat(os.stat(file), os.fstat(sys.stdin.fileno()))
        return False
    if os.path.isdir(source):
        home = os.path.dirname(os.path.realpath(file))
        return os.path.samefile(home, source) and is_data(file)
    path, _ = selection(source) or (source, "")
    return os.path.isfile(path) and os.path.samefile(path, file)
