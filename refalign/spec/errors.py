"""The one exception that bad input raises."""

from __future__ import annotations


class InputError(ValueError):
    """Something the user can mend. The message names the file, the line and the cause."""

    def __init__(self, cause: str, source: str | None = None, line: int | None = None) -> None:
        super().__init__(cause, source, line)
        self.cause, self.source, self.line = cause, source, line

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.source, f"line {self.line}" if self.line else None]))
        return f"{place}: {self.cause}" if place else self.cause
