"""Notices and the progress line, on standard error."""

from __future__ import annotations

import os
import sys
import time

ERASE_LINE = "\r\x1b[K"

# About a minute's work on one CPython core.
LARGE_JOB_CELLS = 5e9


class Messages:
    """Give ``notify`` and ``progress`` to the API. Leaving the ``with`` block clears the line."""

    def __init__(self, quiet: bool) -> None:
        self.quiet = quiet
        self.live = not quiet and sys.stderr.isatty()
        self.stage = ""
        self.started = self.drawn = 0.0
        self.said: set[str] = set()

    def __enter__(self) -> Messages:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def clear(self) -> None:
        if self.live and self.drawn:
            print(ERASE_LINE, end="", file=sys.stderr, flush=True)
            self.drawn = 0.0

    def notify(self, message: str) -> None:
        """Say something, once."""
        if not self.quiet and message not in self.said:
            self.said.add(message)
            self.clear()
            print(f"refalign: {message}", file=sys.stderr, flush=True)

    def progress(self, stage: str, done: float, total: float) -> None:
        """Show how far a stage has come, on a terminal."""
        now = time.monotonic()
        if stage != self.stage:
            self.stage, self.started = stage, now
        if self.live and total and now - self.drawn > 0.2:
            line = f"{stage}: {done / total:.0%}"
            if done and now - self.started > 2:
                line += f", about {duration((now - self.started) * (total - done) / done)} left"
            width = os.get_terminal_size(sys.stderr.fileno()).columns or 80
            print(ERASE_LINE + line[: width - 1], end="", file=sys.stderr, flush=True)
            self.drawn = now

    def suggest_pypy(self, cells: float) -> None:
        """Under CPython, say what a job of this many DP cells would gain from PyPy."""
        if sys.implementation.name == "cpython" and cells > LARGE_JOB_CELLS:
            self.notify("this job would run 5 to 30 times faster as `pypy3 -m refalign ...`")


def duration(seconds: float) -> str:
    """
    >>> duration(0.2), duration(200), duration(9000)
    ('1 s', '3 min', '2.5 h')
    """
    if seconds < 90:
        return f"{max(1, round(seconds))} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"
