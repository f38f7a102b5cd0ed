"""A file or pipe as numbered lines, read once, with a place for errors and notices."""

from __future__ import annotations

import contextlib
import io
import os
import sys
from collections.abc import Callable, Iterator
from typing import IO, Any, Union

from ..spec.errors import InputError

Source = Union[str, "os.PathLike[str]"]
"""A path, or ``-`` for standard input."""

Notify = Callable[[str], None]

HEAD, CHUNK = 1 << 15, 1 << 13
"""The first chunk tells the format. The others are small, so that they die young in PyPy's heap."""
LONGEST_LINE = 10_000_000
GZIP_MAGIC = b"\x1f"
END_PADDING = "\0\x1a"

# What programs put between a protein's name and the last suffix: x.fasta.pssm, x.netsurfp.txt.
INNER_SUFFIXES = (".fasta", ".fa", ".faa", ".seq", ".txt", ".a3m", ".pdb", ".cif", ".netsurfp")


def split_name(path: str) -> tuple[str, str]:
    """The stem by which files pair up, and the suffix that hints at the format.

    >>> split_name("work/P69905.2.fasta.PSSM.gz")
    ('P69905.2', '.pssm')
    """
    name = os.path.basename(path)
    stem, suffix = os.path.splitext(name[:-3] if name.lower().endswith(".gz") else name)
    inner_stem, inner_suffix = os.path.splitext(stem)
    return inner_stem if inner_suffix.lower() in INNER_SUFFIXES else stem, suffix.lower()


class Text:
    """``line`` is where the reader stands, so that errors and notices can name the place."""

    def __init__(self, name: str, stem: str, suffix: str, stream: IO[str]) -> None:
        self.name, self.stem, self.suffix = name, stem, suffix
        self.line: int | None = None
        self._stream = stream
        self._notices: dict[str, tuple[str, int]] = {}
        self.head = self._next_chunk(HEAD)
        self._previewed = [self.head] if self.head else []

    def _next_chunk(self, size: int) -> str:
        chunk = self._stream.read(size) + self._stream.readline(LONGEST_LINE)
        if len(chunk) >= size + LONGEST_LINE:
            raise self.error(f"a line is longer than the limit of {LONGEST_LINE:,} characters")
        if not chunk.isascii():
            # Files that were joined have a byte-order mark at each seam.
            chunk = chunk.replace("\ufeff", "")
            if "\ufffd" in chunk:
                self._notices["bytes"] = f"{self.name}: bytes that are not UTF-8 show as \ufffd", 1
        return chunk if chunk.endswith("\n") else chunk.rstrip(END_PADDING)

    def preview(self) -> Iterator[str]:
        """The chunks, without using them up."""
        yield from self._previewed[:]
        while chunk := self._next_chunk(CHUNK):
            self._previewed.append(chunk)
            yield chunk

    def aside(self) -> Text:
        """A stand-in for a trial reading, whose notices are not kept."""
        return Text(self.name, self.stem, self.suffix, io.StringIO())

    def chunks(self) -> Iterator[str]:
        """The text in pieces that end with a line."""
        self._previewed.reverse()
        while self._previewed:
            yield self._previewed.pop()
        while chunk := self._next_chunk(CHUNK):
            yield chunk

    def lines(self) -> Iterator[str]:
        number = 0
        for chunk in self.chunks():
            for line in chunk.removesuffix("\n").split("\n"):
                self.line = number = number + 1
                yield line

    def error(self, cause: str) -> InputError:
        return InputError(cause, self.name, self.line)

    def truncated(self, missing: str) -> InputError:
        return self.error(f"the file ends without {missing}; it seems to be truncated")

    def number(self, word: str) -> float:
        """A finite number, with a decimal point or a spreadsheet's decimal comma."""
        with contextlib.suppress(ValueError):
            value = float(word.replace(",", "."))
            if abs(value) < 1e9:
                return value
        raise self.error(f"expected a number, not {word[:20]!r}")

    def notice(self, kind: str, message: str) -> None:
        """Record something altered or ignored. Further ones of a kind are only counted."""
        first, count = self._notices.get(kind) or (str(self.error(message)), 0)
        self._notices[kind] = first, count + 1

    def withdraw(self, kind: str) -> None:
        self._notices.pop(kind, None)

    def notices(self) -> list[str]:
        return [
            first + (f" (and {count - 1:,} more like it)" if count > 1 else "")
            for first, count in self._notices.values()
        ]


@contextlib.contextmanager
def open_text(source: Source) -> Iterator[Text]:
    """UTF-8 with any line ends, plain or gzipped."""
    path = os.fspath(source)
    name = "standard input" if path == "-" else path
    stem, suffix = ("stdin", "") if path == "-" else split_name(path)
    failures: tuple[type[Exception], ...] = (OSError, EOFError)
    try:
        with open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-") as file:
            stream: Any = file
            if file.peek(1).startswith(GZIP_MAGIC):
                import gzip
                import zlib

                stream, failures = gzip.open(file), (*failures, zlib.error)  # noqa: SIM115
            text = Text(name, stem, suffix, io.TextIOWrapper(stream, "utf-8", "replace"))
            if text.head.startswith("SQLite format 3\0"):
                cause = "a library can only be searched or added to; give its sequences here"
                raise InputError(cause, name)
            if "\0" in text.head[:200].replace("\0>", ""):
                cause = "this is not UTF-8 text; unpack an archive, or save a document as UTF-8"
                raise InputError(cause, name, 1)
            yield text
    except failures as error:
        cause = getattr(error, "strerror", None) or f"truncated or damaged gzip file ({error})"
        raise InputError(cause, name) from None
