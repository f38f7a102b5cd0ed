"""The HTML pages, in a real browser."""

import json
import math
import re
import shutil
import time

import pytest

import refalign
from refalign.datasets.sd import sd_scores
from refalign.report import sd_page
from refalign.report.evalue import explain_evalue
from refalign.report.formats import result_lines
from tests.proteins import joined, random_protein, relative, unrelated, write_fasta, write_table

HOSTILE = [
    "</script><script>document.body.remove()</script>",
    "<!--<script>",
    "<img/src=missing.png/onerror=document.body.remove()>",
    "\"'><b>&amp;${x}`\\u003c",
    "__proto__",
    "β-球蛋白🧬",
    "W" * 400,
]

QUERY = random_protein("query", 120)
FAMILY = [relative(QUERY, f"kin{k}", identity) for k, identity in enumerate([0.5, 0.9, 0.7])]


def without(protein, start, end):
    def cut(track):
        return track[:start] + track[end:]

    states = refalign.Structure(*map(cut, protein.observed))
    return protein._replace(sequence=cut(protein.sequence), observed=states)


class Page:
    def __init__(self, tab):
        self.tab = tab

    def all(self, selector):
        return self.tab.find_elements("css selector", selector)

    def values(self, selector, expression="e.textContent"):
        script = f"return [...document.querySelectorAll(arguments[0])].map(e => {expression})"
        return self.tab.execute_script(script, selector)

    def column(self, number, within=""):
        return self.values(f"{within} tbody > tr:not(.detail) > td:nth-child({number})")

    def sort(self, title):
        next(button for button in self.all("th button") if button.text == title).click()

    def wait_for(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.05)


@pytest.fixture(scope="module")
def tab():
    pytest.importorskip("selenium")
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        pytest.skip("needs chromium and chromedriver")
    from tests.report.browser import chromium

    with chromium() as started:
        yield started


@pytest.fixture
def visit(tab, tmp_path):
    """Open a page. Afterwards, it must have logged nothing and asked for nothing but itself."""
    path = tmp_path / "page.html"

    def open_page(lines):
        path.write_text(lines if isinstance(lines, str) else "\n".join(lines), encoding="utf-8")
        tab.get(path.as_uri())
        return Page(tab)

    yield open_page
    assert tab.get_log("browser") == []
    events = [json.loads(entry["message"])["message"] for entry in tab.get_log("performance")]
    requests = [e["params"] for e in events if e["method"] == "Network.requestWillBeSent"]
    ours = {r["request"]["url"] for r in requests if r["documentURL"].startswith(path.as_uri())}
    assert ours - {"data:,"} == {path.as_uri()}


@pytest.fixture(scope="module")
def result():
    gapped = without(relative(QUERY, "gapped", 0.8), 30, 36)
    targets = [*FAMILY, joined("longer", random_protein("x", 30), gapped), *unrelated(150)]
    query = without(QUERY, 80, 84)
    return next(refalign.search_proteins(query, targets, method="o2o", evalue=1000))


def test_the_table_sorts_and_filters_all_its_rows(visit, result):
    page, hits = visit(result_lines([result], "html")), result.hits
    ranked = [hit.target.id for hit in hits]
    assert len(hits) > 100 and page.column(1) == ranked[:100]
    page.sort("E-value")
    assert page.column(1) == ranked[::-1][:100]
    page.all(".more")[0].click()
    assert page.column(1) == ranked[::-1]
    page.sort("Length")
    assert page.column(7) == [str(n) for n in sorted(len(h.target.sequence) for h in hits)][:100]
    page.sort("Score")
    by_score = sorted(hits, key=lambda hit: -hit.alignment.score)
    assert page.column(1) == [hit.target.id for hit in by_score][:100]
    page.sort("Target")
    assert page.column(1)[:7] == ["kin0", "kin1", "kin2", "longer", "u0", "u1", "u2"]
    page.all(".table input")[0].send_keys("KIN")
    assert page.column(1) == ["kin0", "kin1", "kin2"]


def test_a_bar_opens_its_alignment_with_tracks_and_statistics(visit, result):
    page = visit(result_lines([result], "html"))
    hit = next(hit for hit in result.hits if hit.target.id == "longer")
    found = hit.alignment
    assert "I" in found.steps and "D" in found.steps and found.b_start > 0
    bar = page.all(".hit")[[t.split(",")[0] for t in page.values(".hit")].index("longer")]
    share = float(bar.get_attribute("width")) / float(page.all(".chain")[0].get_attribute("width"))
    assert share == pytest.approx((found.a_end - found.a_start) / len(found.a))
    bar.click()
    lines = ["".join(page.values(f".block > :nth-child({k}) code")) for k in range(1, 8)]
    assert (lines[2], lines[4]) == found.rows
    assert (lines[1], lines[5]) == found.lay_out(result.query.ss3, hit.target.ss3, " ")
    assert (lines[0], lines[6]) == found.lay_out(result.query.burial, hit.target.burial, " ")
    places = page.values(".block > :nth-child(5) .place")
    assert [places[0], places[-1]] == [str(found.b_start + 1), str(found.b_end)]
    assert page.values(".steps span") == [step.working for step in explain_evalue(result, hit)]
    assert str(found.score) in page.values(".mark")[0]
    page.all("tr[aria-expanded=true]")[0].click()
    assert page.all(".detail") == []


def test_the_histogram_shows_the_chance_scores(visit, result):
    page, observed = visit(result_lines([result], "html")), result.histogram.observed
    heights = page.values("rect.bin", "e.height.baseVal.value")
    assert [round(h / max(heights) * max(observed)) for h in heights] == observed
    assert page.values("polyline", "e.points.length") == [len(observed)]
    page.all("input[type=checkbox]")[0].click()
    assert page.values("rect.bin", "e.height.baseVal.value") != heights


def test_hundreds_of_queries_are_drawn_one_at_a_time(visit, result):
    few = result._replace(hits=result.hits[:3])
    results = [few._replace(query=few.query._replace(id=f"q{k}")) for k in range(300)]
    results[250] = results[250]._replace(hits=[])
    page = visit(result_lines(results, "html"))
    assert [len(page.all(part)) for part in ("nav a", "article", "script.target")] == [300, 1, 3]
    page.all("nav input")[0].send_keys("q250")
    (link,) = page.all("nav a:not([hidden])")
    link.click()
    page.wait_for(lambda: page.values("h1 bdi") == ["q250"])
    assert page.all("table") == []
    page.tab.back()
    page.wait_for(lambda: page.values("h1 bdi") == ["q0"])


@pytest.mark.parametrize("command", ["search", "sd", "cull"])
def test_hostile_names_stay_text(visit, cli, tmp_path, command):
    proteins = [relative(QUERY, name, 0.8)._replace(description=name) for name in HOSTILE]
    path = write_fasta(tmp_path / "hostile.fa", proteins)
    page = visit(
        cli(command, path, *[path, "-m", "sw"] * (command == "search"), "--format=html", "-j1").out
    )
    page.values("tr[aria-expanded=false]", "e.click()")
    assert set(page.values("td.name")) - {"", "1"} == set(HOSTILE)
    assert page.all("main img, main script, td.name *, td.words *") == []
    assert page.values("html", "e.scrollWidth <= e.clientWidth") == [True]


def test_pages_with_nothing_to_show(visit):
    assert "no queries" in visit(result_lines([], "html")).values("main")[0]
    assert "No pair" in visit(sd_page.sd_page([])).values("main")[0]


def test_a_query_without_any_score_can_be_drawn(visit):
    found = refalign.search_proteins(refalign.Protein("x", "XXXX"), FAMILY, method="sw")
    assert "No target reached" in visit(result_lines(found, "html")).values("main")[0]


def test_a_library_search_ranked_by_the_papers_product(visit, cli, tmp_path):
    table, library = write_table(tmp_path / "t.tsv", [*FAMILY, *unrelated(3)]), tmp_path / "t.lib"
    cli("build", table, "-m", "o2o", "-o", library, "-j1")
    page = visit(cli("search", table, library, "--combine=fisher", "--format=html", "-j1").out)
    assert page.values("th")[1] == "-log10(F2)"
    ranking = [float(text) for text in page.column(2)]
    assert len(ranking) >= 3 and ranking == sorted(ranking, reverse=True)


def test_sd_marks_the_real_score_among_the_shuffles(visit, monkeypatch):
    monkeypatch.setattr(sd_page, "MOST_PAIRS", 8)
    pairs = list(sd_scores([*FAMILY, *unrelated(2)], keep_shuffled=True, shuffles=30))
    page = visit(sd_page.sd_page(pairs))
    pairs.sort(key=lambda pair: -pair.sd)
    assert page.values(".tiles b") == ["10", "3"]
    assert page.column(3) == [f"{pair.sd:.2f}" for pair in pairs[:8]]
    assert str(pairs[0].score) in page.values(".detail .mark")[0]
    assert sum(int(text.split()[0]) for text in page.values(".detail rect.bin")) == 30
    page.all("tr[aria-expanded]")[0].click()
    page.all("tr[aria-expanded]")[7].click()
    (at,) = page.values(".detail .mark line", "e.x1.baseVal.value")
    labels = page.values(".detail svg > text[y='179']", "[+e.textContent, +e.getAttribute('x')]")
    (low, left), (high, right) = labels[0], labels[-1]
    score = low + (at - left) * (high - low) / (right - left)
    assert math.isclose(score, pairs[7].score, abs_tol=0.01)


def test_sd_draws_shuffles_that_are_all_equal(visit):
    page = visit(sd_page.sd_page([refalign.sd_score("AAAA", "AAAAAA")]))
    assert page.values("rect.bin") == ["100 scores"]


def test_cull_shows_clusters_and_gives_the_kept_records(visit, cli, tmp_path):
    lone, twin, leaked = unrelated(3)
    records = [*FAMILY, lone, twin, twin._replace(id="v"), leaked, random_protein("tiny", 9)]
    command = ["cull", write_fasta(tmp_path / "all.fa", records), "--min-length=20", "-j1"]
    command += ["--against", write_fasta(tmp_path / "other.fa", [relative(leaked, "ref", 0.9)])]
    page = visit(cli(*command, "--format=html").out)
    assert page.values(".tiles b") == ["8", "3", "5", "2"]
    clusters = [sorted(text.split(", ")) for text in page.column(4, ".card:first-of-type")]
    assert clusters == [["kin0", "kin1", "kin2"], ["u1", "v"]]
    assert [len(page.all(f".stars {side} .chip")) for side in ("dt", "dd")] == [1, 2]
    reasons = dict(zip(*(page.column(k, ".card:last-of-type") for k in (1, 3))))
    assert [reasons[name] for name in ("u0", "v", "tiny")] == ["", "identical", "length"]
    downloads = {"behavior": "allow", "downloadPath": str(tmp_path)}
    page.tab.execute_cdp_cmd("Browser.setDownloadBehavior", downloads)
    page.all(".note > .more")[0].click()
    saved, kept = tmp_path / "kept.fa", cli(*command).out
    page.wait_for(lambda: saved.exists() and saved.read_text() == kept)


def test_names_cannot_end_their_record(result):
    """This one needs no browser."""
    named = [result._replace(query=result.query._replace(id=name), hits=[]) for name in HOSTILE]
    text = "\n".join(result_lines(named, "html"))
    found = re.findall(r'class="query">([^<]*)</script>', text)
    assert [json.loads(record)["id"] for record in found] == HOSTILE
