"""A build's finished work, kept in a file beside the library so that the build can resume."""

from __future__ import annotations

import contextlib
import hashlib
import os
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeVar

from .entry import Entry
from .library import ENTRY_COLUMNS, from_row, to_row, writing
from .workers import Jobs, Progress, batches, run_tasks, worker_count

Shared = TypeVar("Shared")

BATCH_RESIDUES = 12_000  # a few seconds' work: the most that an interruption loses


class Journal:
    """Runs the stages of one build. Set ``inputs`` to a digest of all that the build depends on."""

    def __init__(self, database: sqlite3.Connection, jobs: Jobs, progress: Progress) -> None:
        self.database, self.jobs, self.progress = database, jobs, progress
        self.inputs = b""

    def stage(
        self,
        name: str,
        function: Callable[[Shared, list[int]], Sequence[Entry]],
        shared: Shared,
        lengths: Sequence[int],
        known: Mapping[int, Entry] | None = None,
    ) -> list[Entry]:
        """An entry for each template; ``function(shared, indices)`` makes those not yet done."""
        key = hashlib.sha256(self.inputs + name.encode()).digest()
        done = dict(known or {})
        for row in self.database.execute("SELECT * FROM done WHERE stage = ?", (key,)).fetchall():
            with contextlib.suppress(ValueError, TypeError):  # a damaged row is made again
                done[row[1]] = from_row(row[2:])
        # Like lengths share a word in the kernel, and the longest should not come last.
        waiting = sorted(set(range(len(lengths))) - set(done), key=lambda t: (-lengths[t], t))
        sizes = [lengths[t] for t in waiting]
        runs = batches(sizes, worker_count(self.jobs), BATCH_RESIDUES)
        tasks = [waiting[run.start : run.stop] for run in runs]
        total = sum(lengths)
        finished = total - sum(sizes)
        self.progress(name, finished, total)
        with contextlib.closing(run_tasks(function, shared, tasks, self.jobs)) as results:
            for entries, task in zip(results, tasks):
                rows = [(key, t, *to_row(entry)) for t, entry in zip(task, entries)]
                with self.database:
                    self.database.executemany(
                        "INSERT INTO done VALUES (?,?,?,?,?,?,?,?,?,?,?)", rows
                    )
                done.update(zip(task, entries))
                finished += sum(lengths[t] for t in task)
                self.progress(name, finished, total)
        return [done[t] for t in range(len(lengths))]


@contextlib.contextmanager
def open_journal(library_path: str, jobs: Jobs, progress: Progress) -> Iterator[Journal]:
    """The journal is also the lock against a second build. It stays only if it holds work."""
    path = os.path.realpath(library_path) + ".building"
    with writing(path), contextlib.closing(sqlite3.connect(path, timeout=0)) as database:
        database.executescript(f"""
            PRAGMA locking_mode = EXCLUSIVE;
            BEGIN EXCLUSIVE;
            CREATE TABLE IF NOT EXISTS done (stage BLOB, template INTEGER, {ENTRY_COLUMNS});
            COMMIT;
        """)
        try:
            yield Journal(database, jobs, progress)
        except BaseException:
            if not database.execute("SELECT 1 FROM done LIMIT 1").fetchall():
                os.remove(path)
            raise
    os.remove(path)
