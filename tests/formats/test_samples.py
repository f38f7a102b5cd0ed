"""Real files from other programs, against values from an independent parser."""

import csv
import json


def test_every_sample_reads_as_expected(shared, cli):
    folder = shared / "formats"
    with open(folder / "expected.tsv") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert len(rows) >= 72
    found, expected = {}, {}
    for row in rows:
        summary = json.loads(cli("inspect", folder / row["file"], "--format", "json").out)
        sequence, states = summary["first"]["sequence"], summary["first"]["states"]
        ss3 = states.get("observed_ss3") or states.get("predicted_ss3", "")
        values = [summary["records"], len(sequence), sequence[:12], *map(ss3.count, "HE-")]
        name, *wanted = row.values()
        expected[name] = [value for value in wanted if value != "-"]
        found[name] = [str(value) for value, cell in zip(values, wanted) if cell != "-"]
    assert found == expected
