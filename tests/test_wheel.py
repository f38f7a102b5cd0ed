"""The sdist and the wheel hold the whole package, and the wheel works far from the checkout."""

import json
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.conftest import ROOT

pytest.importorskip("build", reason="runs in tox's wheel environment")

PORT = """
import json, sys, refalign
for line in sys.stdin:
    r = json.loads(line)
    answer = {"unsupported": True}
    if r["op"] == "score":
        options = {name: r[name] for name in ("gap_open", "gap_extend", "mode", "free_ends")}
        matrix = refalign.make_matrix(r["alphabet"], r["scores"])
        answer = {"score": refalign.scan(r["a"], [r["b"]], matrix=matrix, **options)[0]}
    print(json.dumps({"id": r["id"], **answer}), flush=True)
"""


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy, so that nothing left by an earlier build can stand in for the manifest."""
    copy = tmp_path_factory.mktemp("source")
    shutil.copytree(ROOT / "refalign", copy / "refalign", ignore=shutil.ignore_patterns("__pyc*"))
    for path in filter(lambda path: path.is_file(), ROOT.iterdir()):
        shutil.copy(path, copy)
    return copy


@pytest.fixture(scope="module")
def wheel(source):
    """``build`` makes the sdist, and then the wheel from that."""
    run(sys.executable, "-m", "build", "--no-isolation", cwd=source)
    (path,) = source.glob("dist/*-py3-none-any.whl")
    return path


def test_every_file_of_the_package_ships(source, wheel):
    files = [path for path in source.glob("refalign/**/*") if path.is_file()]
    with zipfile.ZipFile(wheel) as archive:
        shipped = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert shipped == {path.relative_to(source).as_posix() for path in files}
    assert "refalign/py.typed" in shipped


@pytest.mark.parametrize("interpreter", [sys.executable, "pypy3.9"], ids=["cpython", "pypy"])
def test_the_installed_commands_work(wheel, tmp_path, interpreter):
    if not shutil.which(interpreter):
        pytest.skip(f"needs {interpreter}")
    python, refalign = tmp_path / "env/bin/python", tmp_path / "env/bin/refalign"
    run(interpreter, "-m", "venv", "env", cwd=tmp_path)
    install = "install", "--no-index", "--no-compile", wheel
    run(python, "-m", "pip", *install, cwd=tmp_path)
    home = run(python, "-c", "import refalign; print(refalign.__file__)", cwd=tmp_path)
    assert home.startswith(str(tmp_path))

    found = json.loads(run(refalign, "search", "--example", "--format=json", cwd=tmp_path))
    assert found[0]["hits"][0]["evalue"] < 0.01

    sequence = "MKAEELLKKAEELLKRGNVTVEVEYD"
    (tmp_path / "one.fa").write_text(f">one\n{sequence}\n")
    table = run(refalign, "predict", "one.fa", "--format=tsv", cwd=tmp_path)
    row = dict(zip(*(line.split("\t") for line in table.splitlines())))
    assert len(row["ss3"]) == len(sequence) and "HHHH" in row["ss3"]

    run(refalign, "check", "--cases=20", "--", python, "-c", PORT, cwd=tmp_path)
