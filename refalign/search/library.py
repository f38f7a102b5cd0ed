"""The library file: one SQLite database of calibrated templates. docs/library.md has its layout."""

from __future__ import annotations

import contextlib
import errno
import json
import os
import struct
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ..spec.errors import InputError
from .entry import Entry

if TYPE_CHECKING:
    import sqlite3

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"RfAl", "big")
SQLITE_MAGIC = b"SQLite format 3\0"

ENTRY_COLUMNS = (
    "id TEXT, description TEXT, sequence TEXT, ss3 TEXT, burial TEXT,"
    " letters BLOB, profile BLOB, calibration BLOB, checksum INTEGER"
)
SCHEMA = f"""
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {FORMAT_VERSION};
    CREATE TABLE settings (json TEXT, checksum INTEGER);
    CREATE TABLE templates ({ENTRY_COLUMNS});
    CREATE TABLE sources (role TEXT, protein BLOB);
"""


class Library(NamedTuple):
    path: str
    settings: Mapping[str, Any]
    """``method``, ``parameters``, ``iterations`` and ``seed``: what made the templates."""
    templates: Sequence[Entry]


def is_library(path: str | os.PathLike[str]) -> bool:
    """Whether this is an SQLite file. A pipe never is, and is left unread."""
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        return file.read(len(SQLITE_MAGIC)) == SQLITE_MAGIC


def to_row(entry: Entry) -> tuple[Any, ...]:
    calibration = struct.pack(f"<{len(entry.calibration)}d", *entry.calibration)
    row = (*entry[:-1], calibration)
    return (*row, _checksum(row))


def from_row(row: Sequence[Any]) -> Entry:
    """ValueError if the row is not as it was written. SQLite itself does not notice."""
    name, description, sequence, ss3, burial, letters, profile, calibration, checksum = row
    if _checksum(row) != checksum:
        raise ValueError(f"the checksum of template {name!r} is wrong")
    numbers = struct.unpack(f"<{len(calibration) // 8}d", calibration)
    return Entry(name, description, sequence, ss3, burial, letters, profile, numbers)


def _checksum(row: Sequence[Any]) -> int:
    return zlib.crc32(b"".join(["\n".join(row[:5]).encode(), *row[5:8]]))


@contextlib.contextmanager
def _reading(path: str) -> Iterator[sqlite3.Connection]:
    import sqlite3

    os.stat(path)  # SQLite would create a missing file
    if not is_library(path):
        raise InputError("this is not a refalign library; `refalign build` makes one", path)
    try:
        with contextlib.closing(sqlite3.connect(path)) as database:
            if database.execute("PRAGMA application_id").fetchall() != [(APPLICATION_ID,)]:
                raise InputError("this SQLite database is not a refalign library", path)
            ((version,),) = database.execute("PRAGMA user_version").fetchall()
            if version > FORMAT_VERSION:
                cause = f"the library has format {version}, newer than this refalign's"
                raise InputError(f"{cause} {FORMAT_VERSION}; upgrade refalign", path)
            yield database
    except InputError:
        raise
    except (sqlite3.Error, ValueError, TypeError, zlib.error) as error:
        raise InputError(f"the library is damaged ({error}); build it again", path) from None


def open_library(path: str | os.PathLike[str]) -> Library:
    """Read a library's settings and templates, and check that none is damaged or missing."""
    with _reading(os.fspath(path)) as database:
        ((text, checksum),) = database.execute("SELECT * FROM settings").fetchall()
        rows = database.execute("SELECT * FROM templates ORDER BY rowid").fetchall()
        if _seal(text, rows) != checksum:
            raise ValueError("its settings or its list of templates have changed")
        return Library(os.fspath(path), json.loads(text), [from_row(row) for row in rows])


def _seal(settings: str, rows: Sequence[Sequence[Any]]) -> int:
    return zlib.crc32(" ".join([settings, *[str(row[-1]) for row in rows]]).encode())


def read_sources(library: Library) -> list[tuple[str, bytes]]:
    """Each input's role and its JSON. Those of the templates come first, in the same order."""
    with _reading(library.path) as database:
        rows = database.execute("SELECT * FROM sources ORDER BY rowid").fetchall()
        roles = [role for role, _ in rows]
        expected = ["template"] * len(library.templates)
        if roles != expected + ["background"] * library.settings["background"]:
            raise ValueError("some of its sources are missing")
        return [(role, zlib.decompress(protein)) for role, protein in rows]


def write_library(library: Library, sources: Iterable[tuple[str, bytes]]) -> None:
    """Write a new file beside the old one, and put it in place only when it is whole on disk."""
    import sqlite3

    final = os.path.realpath(library.path)
    draft = final + ".new"
    text = json.dumps(library.settings, sort_keys=True)
    rows = [to_row(template) for template in library.templates]
    _remove(draft)
    try:
        with writing(library.path), contextlib.closing(sqlite3.connect(draft)) as database:
            database.executescript("PRAGMA journal_mode = MEMORY;" + SCHEMA)
            database.execute("INSERT INTO settings VALUES (?, ?)", (text, _seal(text, rows)))
            database.executemany("INSERT INTO templates VALUES (?,?,?,?,?,?,?,?,?)", rows)
            packed = ((role, zlib.compress(protein)) for role, protein in sources)
            database.executemany("INSERT INTO sources VALUES (?, ?)", packed)
            database.commit()
        if os.path.exists(final):
            os.chmod(draft, os.stat(final).st_mode)
        os.replace(draft, final)
    finally:
        _remove(draft)


@contextlib.contextmanager
def writing(path: str) -> Iterator[None]:
    """Report SQLite's failures, such as a full disk, as the system's."""
    import sqlite3

    try:
        yield
    except sqlite3.Error as error:
        cause = "another build is using it" if "locked" in str(error) else error
        raise OSError(errno.EIO, f"cannot write ({cause})", path) from None


def _remove(path: str) -> None:
    with contextlib.suppress(FileNotFoundError):
        os.remove(path)
