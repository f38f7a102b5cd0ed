"""The manual is true: its commands run as written, and what it names exists.

A command is a line of a fenced ``sh`` block, or of a plain block that runs refalign. If a block has
``$ `` prompts, its other lines are output, in which ``...`` stands for anything. A command that
should fail ends in ``# exits 1``. ``tests/manual_files.py`` makes the files that readers bring.
"""

import ast
import doctest
import os
import re
import shutil
import subprocess
import sys
import textwrap

import pytest

import refalign
from tests.conftest import ROOT
from tests.manual_files import make_files

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])

BLOCK = re.compile(r"^```(\w*)\n((?s:.*?))^```|^\n((?: {4}.*\n|\n(?= {4}))+)", re.MULTILINE)
RUNS_REFALIGN = re.compile(r"^ *(\$ )?(\S+ -m )?refalign ", re.MULTILINE)
INSTALLS = re.compile(r"run-tests|\b(pip3?|pipx|uv|apt|apt-get|git|venv|tox)\b|^cd ")
OUTSIDE_PROGRAMS = {"structures/": "mkdssp", "cc ": "cc"}


def commands(text):
    """Each command, with the output that is shown for it."""
    for language, fenced, indented in BLOCK.findall(text):
        block = textwrap.dedent(fenced or indented).replace("\\\n", "")
        if language in ("sh", "bash", "console") or (not language and RUNS_REFALIGN.search(block)):
            prompted = re.split(r"(?m)^\$ ", block)[1:]
            for part in prompted or block.splitlines():
                command, _, shown = part.partition("\n")
                if command.partition("#")[0].strip() and not INSTALLS.search(command):
                    yield command, shown


def walks():
    """The README is followed from top to bottom, and each recipe on its own."""
    for name in ("README.md", "docs/views.md", "docs/commands.md"):
        yield pytest.param(name, "", id=name)
    for title in re.findall(r"(?m)^## .*\n", (ROOT / "docs/recipes.md").read_text("utf-8")):
        yield pytest.param("docs/recipes.md", title, id=title[3:-1])


@pytest.mark.skipif(sys.implementation.name != "pypy", reason="once is enough, under PyPy")
@pytest.mark.parametrize(("name", "title"), list(walks()))
def test_the_commands_run_as_written(tmp_path, name, title):
    text = (ROOT / name).read_text("utf-8")
    steps = list(commands(text.split(title)[1].split("\n## ")[0] if title else text))
    assert steps
    for word, program in OUTSIDE_PROGRAMS.items():
        if any(word in command for command, _ in steps) and not shutil.which(program):
            pytest.skip(f"needs {program}")
    make_files(tmp_path)
    for folder in ("refalign", "examples"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    prelude = 'refalign() { "$PYTHON" -m refalign "$@"; }; set -o pipefail; '
    for command, shown in steps:
        done = subprocess.run(
            ["bash", "-c", prelude + command],
            cwd=tmp_path,
            env={**os.environ, "PYTHON": sys.executable},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )
        status = 1 if command.endswith("# exits 1") else 0
        assert done.returncode == status and "Traceback" not in done.stderr, (command, done.stderr)
        if shown.strip():
            loosely = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            same = doctest.OutputChecker().check_output(shown, done.stdout, loosely)
            assert same, f"{command} printed:\n{done.stdout}"


def test_commands_are_found_in_every_kind_of_block():
    text = (
        "Text\n\n    pip install .\n    refalign a \\\n      b\n\n"
        "```sh\n# Compile\ncc c\n```\n\n```python\nrefalign = 1\n```\n\n"
        "    x = y\n\nText\n\n    $ refalign d\n    e\n\n    f\n"
    )
    assert list(commands(text)) == [
        ("refalign a   b", ""),
        ("cc c", ""),
        ("refalign d", "e\n\nf\n"),
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_that_define_what_they_name(page):
    for text, target in re.findall(r"\[([^\]]*)\]\(([^):#\s]+)[)#]", page.read_text("utf-8")):
        path = page.parent / target
        assert path.exists(), target
        if path.suffix == ".py" and re.fullmatch(r"`\w+`", text):
            nodes = ast.walk(ast.parse(path.read_text("utf-8")))
            defined = {n.name for n in nodes if isinstance(n, (ast.FunctionDef, ast.ClassDef))}
            assert text.strip("`") in defined, f"{text} in {target}"


def test_the_reference_has_every_public_name():
    described = set(re.findall(r"`(\w+)[`(]", (ROOT / "docs/api.md").read_text("utf-8")))
    assert set(refalign.__all__) - described == set()
