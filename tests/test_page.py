"""The pages, as text and in a real browser."""

import html
import json
import os
import re
import shutil
import subprocess
from html.parser import HTMLParser

import pytest
from places import UPSTREAM
from recordings import spell, story, write_database
from running import WINDOWS

from epmill import pipeline
from epmill.pipeline import Settings
from epmill.pipeline.stages.report import plots

MARKUP = "<script>alert(1)</script>"
QUOTES = "'\"><img src=x>{{7*7}}\x1b"
MARKED = "&amp;b" if WINDOWS else "<b>&"
"""A run's name. Windows has no angle brackets in those."""
CHARTS = {"rover": 12, "odd": 12, "one": 10, "empty": 8, MARKED: 13, "out": 4}

needs_browser = pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on PATH")


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.text, self.addresses = [], "", []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.addresses += [value for name, value in attrs if name in ("src", "href") or name.startswith("on")]

    def handle_data(self, data):
        self.text += data


@pytest.fixture(scope="module")
def pages(rover, odd, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    one = write_database(story((1, "0 a 1")), folder / "one.db")
    empty = write_database({1: set(), 2: set()}, folder / "empty.db")
    # Markup names a subtree, a path in it, an operator and the run. It has trials and a fragment too.
    steady = {(0, "|superstate|", "|nil|"), (0, spell(MARKUP), 1), (9, "|lost|", "1")}
    steady |= {(0, "|operator|", 2), (2, "|name|", spell(MARKUP + QUOTES))}
    run = {e: {*steady, (1, spell(QUOTES), str(e)), (0, "|n|", str(-e))} for e in range(1, 800)}
    marked = write_database(run, folder / f"{MARKED}.db")
    pipeline.run_many([rover, odd, one, empty, marked], folder / "out", Settings(evict_age=100, budget="1GB"))
    return {page.parent.name: page for page in (folder / "out").rglob("report.html")}


def in_browser(page, width, script, folder):
    """What a script returns, run from outside on the page as it is, in a frame that wide. The page allows none."""
    (folder / "frame.html").write_text(
        f'<iframe src="{page.as_uri()}" style="width: {width}px; height: 720px; border: 0" '
        'onload="probe(this)"></iframe>'
        "<script>function probe(frame) { const page = frame.contentDocument, all = q => [...page.querySelectorAll(q)];"
        f"document.title = JSON.stringify((() => {{ {script} }})()) }}</script>"
    )
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-sync"
    flags += " --disable-component-update --enable-logging=stderr --dump-dom --allow-file-access-from-files"
    flags += " --no-sandbox" * (os.geteuid() == 0)
    command = ["chromium", *flags.split(), f"--user-data-dir={folder / 'profile'}"]
    command += ["--host-resolver-rules=MAP * ~NOTFOUND", (folder / "frame.html").as_uri()]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True)
    assert "CONSOLE" not in result.stderr
    return json.loads(html.unescape(re.search("<title>(.*?)</title>", result.stdout)[1]))


@pytest.mark.parametrize("name", CHARTS)
def test_a_page_is_self_contained_and_keeps_text_as_text(name, pages):
    page = Page(pages[name].read_text(encoding="utf-8"))
    assert page.tags.count("svg") == page.tags.count("figure") == CHARTS[name]
    assert not {"script", "img", "b"} & set(page.tags)
    assert page.addresses == ["data:,"]
    assert (MARKUP in page.text) == (name in (MARKED, "out"))
    assert not re.search(
        r"\bnan\b|\binf\b|NaN|undefined|\x1b",
        re.sub("<code>.*?</code>", "", pages[name].read_text(encoding="utf-8")),
    )


@needs_browser
@pytest.mark.parametrize("name", ["rover", "one", MARKED, "out"])
def test_every_chart_draws_and_fits_a_phone(name, pages, tmp_path):
    script = """all('details').forEach(each => each.open = true);
        const drawn = svg => [...svg.querySelectorAll('.role-mark path')].some(mark => mark.getBBox().width > 0);
        return [all('svg').map(drawn), page.documentElement.scrollWidth <= 380]"""
    assert in_browser(pages[name], 380, script, tmp_path) == [[True] * CHARTS[name], True]


@needs_browser
def test_a_click_opens_a_subtree_and_an_agents_text_stays_text(pages, tmp_path):
    script = """const shown = q => all(q + ' .name code').filter(e => e.checkVisibility()).map(e => e.textContent);
        const closed = shown('#subtrees');
        all('#subtrees summary')[0].click();
        return [closed, shown('#subtrees'), shown('#operators'), all('script, img, b').length,
            all('#fragments code, #trials code').map(each => each.textContent)]"""
    closed, opened, operators, elements, commands = in_browser(pages[MARKED], 1100, script, tmp_path)
    quotes = QUOTES.replace("\x1b", r"\x1b")
    assert closed[0] == f"|{MARKUP}|"
    assert opened == [closed[0], f"|{quotes}|", *closed[1:]]
    assert operators[0] == MARKUP + quotes
    assert f"|{MARKUP}|.|{quotes}|" in operators
    assert elements == 0
    assert commands[0] == f"epmill run '{MARKED}.db' -o out --include '**'"


@needs_browser
@pytest.mark.skipif(not UPSTREAM, reason="needs the upstream corpus")
def test_the_first_screen_of_a_real_agent_names_its_subtrees(tmp_path):
    pipeline.report(UPSTREAM[0].with_name("teach.db"), tmp_path / "teach.html")
    script = "return all('li').filter(e => e.getBoundingClientRect().bottom < 720).map(e => e.textContent)"
    for width in (380, 1280):
        seen = in_browser(tmp_path / "teach.html", width, script, tmp_path)
        assert seen[:2] == [".|operator*| 30%", ".dialog-object-list 22%"]


def test_a_sweep_of_many_runs_draws_their_mean_curve(tmp_path):
    for n in range(9):
        (tmp_path / f"{n}.jsonl").write_text('{"a": 1}\n' * (n + 1) + '{"@trial": 2, "a": 2}\n')
    pipeline.report(sorted(tmp_path.glob("*.jsonl")), tmp_path / "all.html")
    text = (tmp_path / "all.html").read_text(encoding="utf-8")
    assert text.count('class="faint"') == 9
    # The first trials average 5 episodes, on an axis that ends a twentieth above 9.
    height = plots.Scale(0, 9 * 1.05, 192, 10)(5)
    assert re.search(rf'd="M56 {height}L[^>]*><title>mean of 9 runs', text)


def test_ticks_are_round_numbers():
    assert plots.Scale(1, 2200, 0, 1).ticks(6) == [500, 1000, 1500, 2000]
    assert plots.Scale(1, 2, 0, 1).ticks(6, 1) == [1, 2]
    assert [plots.count(1500), plots.in_bytes(2e6), plots.count(0.1 * 3)] == ["1.5k", "2 MB", "0.3"]
