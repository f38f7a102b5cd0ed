"""On a real terminal, output fits the window, and has colour unless that is refused."""

import contextlib
import os
import re
import subprocess
import sys

import pytest

from tests.conftest import ROOT
from tests.proteins import random_protein, relative, write_fasta

fcntl, termios = pytest.importorskip("fcntl"), pytest.importorskip("termios")
COLOUR = re.compile(r"\x1b\[\d+m")


def on_terminal(arguments, width, **variables):
    screen, terminal = os.openpty()
    fcntl.ioctl(
        terminal, termios.TIOCSWINSZ, bytes(2) + width.to_bytes(2, sys.byteorder) + bytes(4)
    )
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
    command, printed = [sys.executable, "-m", "refalign", *arguments], b""
    with subprocess.Popen(command, stdout=terminal, cwd=ROOT, env=environment) as process:
        os.close(terminal)
        with contextlib.suppress(OSError):  # Linux's way to say that the program has ended
            while chunk := os.read(screen, 4096):
                printed += chunk
    os.close(screen)
    assert process.returncode == 0
    return printed.decode()


@pytest.mark.parametrize("command", ["search", "align"])
def test_explanations_fit_and_obey_no_color(tmp_path, command):
    query = random_protein("query", 38)._replace(description="a long description " * 9)
    a = write_fasta(tmp_path / "a.fa", [query])
    b = write_fasta(tmp_path / "b.fa", [relative(query, "long_name_" * 9, 0.7)])
    arguments = [command, a, b, "-m", "sw", "--explain"]
    coloured, plain = on_terminal(arguments, 52), on_terminal(arguments, 52, NO_COLOR="1")
    assert coloured != plain == COLOUR.sub("", coloured)
    assert 45 < max(map(len, plain.splitlines())) <= 52
