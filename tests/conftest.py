import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's data, which lies beside the checkout if at all."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("needs ../shared")
    return folder


@pytest.fixture(scope="session")
def refalign_command():
    """Run the real program in a new process, and check its exit status."""

    def run(*arguments, status=0, stdin="", **options):
        done = subprocess.run(
            [sys.executable, "-m", "refalign", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            env={**os.environ, "PYTHONPATH": str(ROOT)},
            **options,
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run


@pytest.fixture
def cli(capsys):
    """Run a command in this process, which is quicker. The result has .out and .err."""
    from refalign.cli import main

    def run(*arguments, status=0):
        returned = main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        assert returned == status, printed.err
        return printed

    return run
