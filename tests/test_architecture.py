"""Imports point one way, and the package needs nothing but the standard library."""

import ast
import importlib.util
import subprocess
import sys

import refalign
from tests.conftest import ROOT

LAYERS = [
    {"spec"},
    {"fast"},
    {"predict", "formats"},
    {"search"},
    {"evaluate", "oracle", "datasets"},
    {"report"},
    {"cli"},
]
LEVEL = {package: level for level, layer in enumerate(LAYERS) for package in layer}
EXTRAS = {"hypothesis", "mpmath", "matplotlib", "mpi4py"}


def imports():
    """Each package of ours, with the full name of each thing that it imports."""
    for path in (ROOT / "refalign").glob("*/**/*.py"):
        parts = path.relative_to(ROOT).parts[:-1]
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((parts[1], alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                name = "." * node.level + (node.module or "")
                module = importlib.util.resolve_name(name, ".".join(parts))
                yield from ((parts[1], f"{module}.{alias.name}") for alias in node.names)


def test_imports_point_one_way():
    ours = {(home, name.split(".")[1]) for home, name in imports() if name.startswith("refalign.")}
    crossing = {pair for pair in ours if pair[0] != pair[1] and pair[1] != "__version__"}
    assert {(home, other) for home, other in crossing if LEVEL[other] >= LEVEL[home]} == set()
    assert ("search", "fast") in crossing


def test_only_the_standard_library_and_the_extras_are_imported():
    outside = {name.split(".")[0] for _, name in imports()} - EXTRAS - {"refalign"}
    # -S leaves out everything that is installed.
    subprocess.run([sys.executable, "-S", "-c", "import " + ",".join(outside)], check=True)


def test_every_public_name_exists_without_any_extra():
    subprocess.run([sys.executable, "-S", "-c", "from refalign import *"], cwd=ROOT, check=True)
    assert {"score", "align", "scan"} < set(dir(refalign))
