"""The program or function under test. Whatever it does wrong becomes a ``PortError``."""

from __future__ import annotations

import contextlib
import json
import os
import selectors
import signal
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from typing import IO, Any, Union

from ..spec.alignment import Alignment
from .cases import Answer, Request, cells
from .judge import Fault
from .reference import alignment_answer

UNSUPPORTED: Answer = {"unsupported": True}
SECONDS_PER_CELL = 1e-5  # ten times what plain CPython needs
LONGEST_ANSWER = 2**20
KEPT_MESSAGES = 600


class PortError(Exception):
    def __init__(self, cause: str, bug: str | None = None) -> None:
        super().__init__(cause)
        self.fault = Fault(cause, bug)


def as_answer(result: Any) -> Answer:
    """Python code may answer with a score, a list of scores, an ``Alignment``, or None."""
    if result is None:
        return UNSUPPORTED
    if isinstance(result, Alignment):
        return alignment_answer(result)
    if isinstance(result, Mapping):
        return result
    return {"scores": result} if isinstance(result, list) else {"score": result}


class Function:
    """A port in this process."""

    def __init__(self, function: Callable[[Request], Any]) -> None:
        self.function = function

    def ask(self, request: Request) -> Answer:
        try:
            return as_answer(self.function(dict(request)))
        except Exception as error:
            raise PortError(f"the port raised {error!r}") from error

    def stop(self) -> None:
        """A function cannot be restarted."""


class Program:
    """A port that talks JSON Lines. It is started when asked, so also after it was stopped."""

    def __init__(self, command: Sequence[str | os.PathLike[str]], timeout: float) -> None:
        self.command, self.timeout = command, timeout
        self.process: subprocess.Popen[bytes] | None = None
        self.last_id = 0
        self.output, self.messages = bytearray(), b""

    def ask(self, request: Request) -> Answer:
        self.last_id += 1
        line = json.dumps({"id": self.last_id, **request}) + "\n"
        try:
            seconds = self.timeout + SECONDS_PER_CELL * cells(request)
            return self._parse(self._exchange(line.encode(), seconds))
        except PortError as error:
            said = self.messages.decode(errors="replace").strip()
            self.stop()
            cause = f"{error}; its standard error ends:\n{said}" if said else str(error)
            raise PortError(cause, error.fault.bug) from None

    def stop(self) -> None:
        """End the port, and every process that it started."""
        if self.process is not None:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            with self.process:  # closes the pipes and waits
                self.process = None
        self.output, self.messages = bytearray(), b""

    def finish(self) -> None:
        """Let the port see the end of its input, and give it a moment to tidy up."""
        try:
            if self.process is not None and self.process.stdin is not None:
                self.process.stdin.close()
                with contextlib.suppress(subprocess.TimeoutExpired):
                    self.process.wait(1)
        finally:
            self.stop()

    def _exchange(self, unsent: bytes, seconds: float) -> bytes:
        """Write a line and read one, never blocking on a port that does neither."""
        if self.process is None:
            pipe = subprocess.PIPE
            self.process = subprocess.Popen(
                self.command, 0, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        process, deadline = self.process, time.monotonic() + seconds
        stdin, stdout, stderr = map(_descriptor, (process.stdin, process.stdout, process.stderr))
        with selectors.PollSelector() as selector:
            selector.register(stdin, selectors.EVENT_WRITE)
            selector.register(stdout, selectors.EVENT_READ)
            selector.register(stderr, selectors.EVENT_READ)
            while unsent or b"\n" not in self.output:
                if len(self.output) > LONGEST_ANSWER:
                    raise PortError(f"the port printed over {LONGEST_ANSWER} bytes", "protocol")
                if time.monotonic() > deadline:
                    raise PortError(f"no answer came within {seconds:.3g} s", "hang")
                ready = [key.fd for key, _ in selector.select(0.1)]
                if not ready and process.poll() is not None and not selector.select(0):
                    raise PortError(_describe_exit(process.returncode))
                for descriptor in ready:
                    if descriptor == stdin:
                        try:
                            unsent = unsent[os.write(stdin, unsent) :]
                        except BrokenPipeError:
                            unsent = b""
                        still_open = bool(unsent)
                    else:
                        still_open = self._read(descriptor, descriptor == stdout)
                    if not still_open:
                        selector.unregister(descriptor)
        line, _, self.output = self.output.partition(b"\n")
        return bytes(line)

    def _read(self, descriptor: int, is_output: bool) -> bool:
        data = os.read(descriptor, 2**16)
        if is_output:
            self.output += data
        else:
            self.messages = (self.messages + data)[-KEPT_MESSAGES:]
        return bool(data)

    def _parse(self, line: bytes) -> Answer:
        try:
            answer = json.loads(line, parse_constant=str)
        except (ValueError, RecursionError):
            answer = None
        shown = ascii(line[:200].decode(errors="replace"))
        if not isinstance(answer, dict):
            raise PortError(f"the port printed {shown}, which is not a JSON object", "protocol")
        if answer.pop("id", None) != self.last_id:
            raise PortError(f"the port printed {shown} when asked id {self.last_id}", "protocol")
        return answer


def _descriptor(pipe: IO[bytes] | None) -> int:
    assert pipe is not None
    os.set_blocking(pipe.fileno(), False)
    return pipe.fileno()


def _describe_exit(status: int) -> str:
    if status < 0:
        return f"the port crashed: {signal.strsignal(-status)} (signal {-status})"
    return f"the port exited with status {status} before it answered"


Port = Union[Function, Program]
