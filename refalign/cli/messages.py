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
        self.started = self.drawn = self.done_before = 0.0
        self.estimated = False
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
        """Show a stage's progress on a terminal. Elsewhere, say once how long it will take."""
        now = time.monotonic()
        if stage != self.stage:
            self.stage, self.started, self.done_before, self.estimated = stage, now, done, False
        line, left = f"{stage}: {done / (total or 1):.0%}", 0.0
        if done > self.done_before and now - self.started > 2:
            left = (now - self.started) * (total - done) / (done - self.done_before)
            line += f", about {duration(left)} left"
        if self.live and now - self.drawn > 0.2:
            width = os.get_terminal_size(sys.stderr.fileno()).columns or 80
            print(ERASE_LINE + line[: width - 1], end="", file=sys.stderr, flush=True)
            self.drawn = now
        elif not self.live and left > 5 and not self.estimated:
            self.estimated = True
            self.notify(line)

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
