"""Real processes: the C example, the adapters, and ports that misbehave."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from refalign.oracle import check, make_request
from refalign.oracle.cases import residues
from refalign.oracle.ports import PortError, Program

ROOT = Path(__file__).parents[2]
ADAPTERS = ROOT / "examples" / "adapters"


def compile_port(folder, *edits):
    if not shutil.which("cc"):
        pytest.skip("needs a C compiler")
    source = (ROOT / "examples" / "port.c").read_text()
    for old, new in edits:
        assert old in source
        source = source.replace(old, new)
    (folder / "port.c").write_text(source)
    flags = ["-O2", "-std=c99", "-Wall", "-Wextra", "-Werror"]
    subprocess.run(["cc", *flags, "-o", "port", "port.c"], cwd=folder, check=True)
    return folder / "port"


def test_the_c_port_conforms(tmp_path, refalign_command):
    done = refalign_command("check", "--cases", 300, "--", compile_port(tmp_path))
    assert "PASS at level score" in done.stdout


def test_the_manuals_broken_c_port_fails(tmp_path, refalign_command):
    port = compile_port(tmp_path, ("max(up.pair, up.deletion)", "best_of(up)"))
    done = refalign_command("check", "--cases", 0, "--format", "json", "--", port, status=1)
    report = json.loads(done.stdout)
    assert not report["conforms"]
    assert [finding["bug"] for finding in report["findings"]] == ["open-below-extend"]


def test_a_crash_on_some_inputs_is_shrunk(tmp_path):
    port = compile_port(tmp_path, ("if (!column)", "if (!column || p->m > 20)"))
    report = check([port], cases=0)
    assert report.stopped
    assert "signal 6" in report.findings[0].cause
    assert residues(report.findings[0].request) == 22


def test_a_hang_on_some_inputs_ends_the_check(tmp_path):
    port = compile_port(tmp_path, ("if (!column)", "while (!p->m) getchar();\n    if (!column)"))
    report = check([port], timeout=1)
    assert report.stopped
    assert [(finding.bug, finding.request["a"]) for finding in report.findings] == [("hang", "")]


def test_a_buffer_that_is_not_reset_is_told_from_other_bugs(tmp_path):
    port = compile_port(tmp_path, ("int best = IMPOSSIBLE", "static int best = IMPOSSIBLE"))
    finding = check([port], cases=0).findings[0]
    assert finding.bug == "stale-state"
    assert finding.previous["op"] == "score"


def test_a_request_starts_as_the_simplest_exchange(tmp_path):
    script = f"""head -n 1 > {tmp_path}/line; echo '{{"id": 1, "score": 9}}'"""
    program = Program(["sh", "-c", script], 10)
    assert program.ask(make_request("WAAAW", "WW", mode="global", op="score")) == {"score": 9}
    program.stop()
    line = (tmp_path / "line").read_text()
    assert line.startswith(
        '{"id": 1, "op": "score", "a": "WAAAW", "b": "WW", "matrix": "BLOSUM62", "gap_open": 11, '
        '"gap_extend": 1, "mode": "global", "free_ends": [], "alphabet": "ARND'
    )


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("echo lost >&2; exit 3", "status 3 before it answered; its standard error ends:\nlost"),
        ("kill -SEGV $$", "signal 11"),
        ("echo hello", "'hello', which is not a JSON object"),
        ("printf '\\377\\n'", "not a JSON object"),
        ("echo 7", "not a JSON object"),
        ("""echo '{"id": 9}'""", "when asked id 1"),
        ("cat /dev/zero", "printed over"),
        ("cat /dev/zero >&2", "no answer came"),
        ("sleep 60", "no answer came"),
        ("exec >&-; sleep 60", "no answer came"),
    ],
)
def test_a_broken_port_gets_a_report(script, cause):
    report = check(["sh", "-c", script], timeout=0.3 if "no answer" in cause else 20)
    assert not report.conforms
    assert cause in report.findings[0].cause
    assert "FAIL" in str(report)


def test_a_port_that_never_reads_cannot_block_a_large_request():
    with pytest.raises(PortError, match="no answer"):
        Program(["sleep", "60"], 0.2).ask({"op": "padding", "text": "x" * 1_000_000})


def wait_for(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_ended(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True)
    return state.stdout.strip()[:1] in ("", "Z")


@pytest.mark.parametrize("ending", ["wait", "exit 1"])
def test_no_child_of_the_port_is_left_behind(tmp_path, ending):
    check(["sh", "-c", f"sleep 60 & echo $! > {tmp_path}/pid; {ending}"], timeout=1)
    wait_for(lambda: has_ended((tmp_path / "pid").read_text().strip()))


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_ending_the_check_ends_the_port(tmp_path, number):
    file = tmp_path / "pid"
    script = f"read line; echo $$ > {file}; exec sleep 60"
    command = [sys.executable, "-m", "refalign", "check", "--", "sh", "-c", script]
    with subprocess.Popen(command, cwd=ROOT) as process:
        wait_for(lambda: file.exists() and file.read_text())
        os.kill(process.pid, number)
    assert process.returncode == 128 + number
    assert has_ended(file.read_text().strip())


def test_a_missing_program_is_bad_usage(refalign_command):
    assert "no-such-port" in refalign_command("check", "--", "./no-such-port", status=2).stderr


def test_parasails_faults_are_found_and_shrunk():
    pytest.importorskip("parasail")
    report = check([sys.executable, ADAPTERS / "for_parasail.py", "striped_sat"], cases=0)
    sizes = {finding.bug: residues(finding.request) for finding in report.findings}
    assert sizes["open-equals-extend"] <= 10
    assert sizes["penalty-overflow"] <= 10
