import contextlib
import math
import os
import random
import shutil
import signal
import sqlite3
import subprocess
import sys

import pytest

from refalign import InputError, build_library, open_library, search_proteins
from refalign.search import named
from refalign.search.journal import open_journal
from refalign.search.methods import named_method
from refalign.search.options import Options
from refalign.spec import combine, dp
from tests.conftest import ROOT
from tests.proteins import random_protein, relative, unrelated

QUERY = random_protein("query", 50)
FAMILY = relative(QUERY, "family", 0.6)
ROWS = [FAMILY.sequence, *(relative(FAMILY, f"row{k}", 0.6).sequence for k in range(8))]
TEMPLATES = [FAMILY._replace(alignment=ROWS), *unrelated(15, 25)]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    path = tmp_path_factory.mktemp("library") / "o2o.db"
    build_library(TEMPLATES, path, method="o2o")
    return path


@pytest.fixture
def copy(built, tmp_path):
    return shutil.copy(built, tmp_path / "copy.db")


def test_both_directions_are_scored_and_combined(built):
    (result,) = search_proteins(QUERY, built, evalue=math.inf)
    method, templates = named_method(Options("o2o")), open_library(built).templates
    letters = method.query(QUERY).letters
    expected = {t.id: dp.optimal_score(method.profile(t), letters, method.rules) for t in templates}
    assert {hit.target.id: round(25 * hit.backward.score) for hit in result.hits} == expected
    top = result.hits[0]
    assert top.target.id == "family"
    assert top.backward.score != top.forward.score
    log_p = combine.log_brown_p(top.forward.log_p, top.backward.log_p, result.correlation)
    assert top.log_evalue == pytest.approx(log_p + math.log(16))


def test_the_other_combinations(built):
    def top(rule):
        return next(search_proteins(QUERY, built, combine=rule)).hits[0]

    p1, p2 = top("brown").forward.log_p, top("brown").backward.log_p
    assert top("forward").log_evalue == pytest.approx(p1 + math.log(16))
    assert top("best").log_evalue == pytest.approx(min(p1, p2) + math.log(32))
    assert top("fisher").ranking_score == pytest.approx(
        -(p1 + p2 + math.log(1 - p1 - p2)) / math.log(10)
    )
    assert top("fisher").log_evalue == top("brown").log_evalue


def test_adding_gives_the_same_file_as_rebuilding(built, tmp_path):
    path = tmp_path / "grown.db"
    build_library(TEMPLATES[:4:-1], path, method="o2o")
    build_library(TEMPLATES[:7], path, jobs=2)
    assert path.read_bytes() == built.read_bytes()
    assert os.listdir(tmp_path) == ["grown.db"]


def test_templates_outside_the_sample_leave_the_others_calibrations(tmp_path, monkeypatch):
    monkeypatch.setattr(named, "ENOUGH_SCORES", 3)
    whole = build_library(TEMPLATES[1:7], tmp_path / "whole.db", method="sw")
    for k, added in enumerate(TEMPLATES[1:7]):
        others = [one for one in TEMPLATES[1:7] if one is not added]
        build_library(others, tmp_path / f"{k}.db", method="sw")
        assert build_library(added, tmp_path / f"{k}.db").templates == whole.templates


KILLED_BUILD = """
import os, signal, sys
from refalign import build_library
from refalign.search import journal
from tests.search.test_library import TEMPLATES
journal.BATCH_RESIDUES = 100
def progress(stage, done, total):
    if stage == sys.argv[2] and done > total / 2:
        os.kill(os.getpid(), signal.SIGKILL)
build_library(TEMPLATES, sys.argv[1], method="o2o", progress=progress)
"""


@pytest.mark.parametrize("stage", ["making profiles", "calibrating"])
def test_a_killed_build_harms_nothing_and_resumes(built, tmp_path, stage):
    path = tmp_path / "killed.db"
    build_library(TEMPLATES[:2], path, method="o2o")
    before = path.read_bytes()
    killed = subprocess.run([sys.executable, "-c", KILLED_BUILD, path, stage], cwd=ROOT)
    assert killed.returncode == -signal.SIGKILL
    assert path.read_bytes() == before
    starts = {}
    build_library(TEMPLATES, path, progress=lambda s, done, of: starts.setdefault(s, done / of))
    assert starts[stage] > 0.5
    assert path.read_bytes() == built.read_bytes()


FULL_DISK = """
import resource, signal, sys
from refalign import build_library
from tests.proteins import unrelated
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[2]), resource.RLIM_INFINITY))
try:
    build_library(unrelated(1, 30, "new")[0]._replace(description="x" * 4000), sys.argv[1])
except OSError as error:
    sys.exit("cannot write" not in error.strerror)
sys.exit("the build fitted")
"""


def test_a_full_disk_harms_nothing(built, copy):
    command = [sys.executable, "-c", FULL_DISK, copy, str(copy.stat().st_size)]
    assert subprocess.run(command, cwd=ROOT).returncode == 0
    assert copy.read_bytes() == built.read_bytes()


def test_two_builds_of_one_library_cannot_overlap(copy):
    with open_journal(str(copy), 1, print), pytest.raises(OSError, match="another build"):
        build_library(QUERY, copy)


def test_damage_never_gives_another_library(built, copy):
    rng, original, refused = random.Random(0), built.read_bytes(), 0
    expected = open_library(built)[1:]
    used = [place for place, byte in enumerate(original) if byte]
    for round_ in range(300):
        damaged, place = bytearray(original), rng.choice(used)
        damaged[place] ^= 1 << rng.randrange(8)
        copy.write_bytes(damaged[:place] if round_ % 10 == 0 else damaged)
        try:
            assert open_library(copy)[1:] == expected
        except InputError:
            refused += 1
    assert refused > 100


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("PRAGMA user_version = 2", "newer"),
        ("PRAGMA application_id = 0", "not a refalign library"),
        ("DELETE FROM templates WHERE id = 'u3'", "damaged"),
        ("UPDATE templates SET calibration = zeroblob(16)", "damaged"),
    ],
)
def test_foreign_newer_and_edited_files_are_refused(copy, statement, cause):
    with contextlib.closing(sqlite3.connect(copy)) as database, database:
        database.execute(statement)
    with pytest.raises(InputError, match=cause):
        search_proteins(QUERY, copy)


def test_a_search_keeps_to_the_calibrated_parameters(built, tmp_path):
    with pytest.raises(InputError, match="calibrated for o2o, not sw"):
        search_proteins(QUERY, built, method="sw")
    library = build_library(FAMILY, tmp_path / "sw.db", matrix="PAM70", gap_open=9.5)
    with pytest.raises(InputError, match="other parameters"):
        search_proteins(QUERY, library, gap_open=11)
    assert list(search_proteins(QUERY, library)) == list(
        search_proteins(QUERY, library, matrix="PAM70", gap_open=9.5)
    )


def test_build_leaves_another_file_alone(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(InputError, match="not a library"):
        build_library(TEMPLATES, tmp_path / "notes", method="sw")
    assert (tmp_path / "notes").read_text() == "mine"
    with pytest.raises(InputError, match="absent: there is no such folder"):
        build_library(TEMPLATES, tmp_path / "absent" / "new.db", method="sw")


@pytest.mark.parametrize("name", ["format-1-o2o.db", "format-1-auto.db"])
def test_released_libraries_open_whole_and_can_be_searched_and_extended(name, tmp_path):
    """These files hold the first four TEMPLATES. They must never be made again."""
    path = shutil.copy(ROOT / "tests" / "search" / "libraries" / name, tmp_path)
    stored = {one.id: one.sequence for one in open_library(path).templates}
    assert stored == {one.id: one.sequence for one in TEMPLATES[:4]}
    (result,) = search_proteins(QUERY, path, evalue=1e-4)
    assert [hit.target.id for hit in result.hits] == ["family"]
    assert len(build_library(TEMPLATES[4], path).templates) == 5
