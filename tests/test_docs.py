"""The manual's commands run, and its claims hold."""

import os
import re
import runpy
import shlex
import shutil
import tomllib

import maze
import pytest
import typer
from experiment import experiment, table
from places import AGENTS, RECORDINGS, ROOT
from running import epmill

from epmill import pipeline
from epmill.cli import app

FILES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]
PAGES = {page.name: page.read_text(encoding="utf-8") for page in FILES}
COMMANDS = typer.main.get_command(app).commands
AGENT = RECORDINGS / "rover-restarted.db"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page], flags=re.DOTALL | re.MULTILINE)


def shows(shown, said):
    """Whether an output starts as a page shows it, where `...` is any text."""
    rest = " ".join(said.replace(os.sep, "/").split())
    for index, part in enumerate(" ".join(each.split()) for each in shown.split("...")):
        before, found, rest = rest.partition(part) if part else ("", True, rest)
        if not found or (before and not index):
            return False
    return True


def typed(command, folder, status=0):
    program, *arguments = shlex.split(command)
    assert program == "epmill"
    return epmill(*arguments, cwd=folder, status=status).stdout


def entries(block):
    """Each command of a console block, with the output that is shown for it."""
    return [entry.partition("\n")[::2] for entry in re.split(r"(?m)^\$ ", block)[1:]]


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A folder after the README's first command, whose recording all the guides use."""
    folder = tmp_path_factory.mktemp("clone")
    shutil.copytree(ROOT / "data", folder / "data")
    command, shown = entries(blocks("README.md", "console")[0])[0]
    assert shows(shown, typed(command, folder))
    return folder, command


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")])
def test_the_commands_of_a_page_run(page, clone, tmp_path):
    """A block marked `file=NAME` is saved, `in=NAME` is an excerpt of that file, and `status=N` exits so."""
    folder, done = clone
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    for language, mark, name, text in re.findall(r"(?ms)^```(\w*)(?: (\w+)=(\S+))?\n(.*?)^```", PAGES[page]):
        if mark == "file":
            (tmp_path / name).write_text(text, encoding="utf-8")
        elif mark == "in":
            assert shows("..." + text, (tmp_path / name).read_text(encoding="utf-8"))
        elif language == "console":
            for command, shown in entries(text):
                if command != done:
                    said = typed(command, tmp_path, int(name) if mark == "status" else 0)
                    assert said and shows(shown, said), f"$ {command}\n{said}"
        else:
            assert not re.search(r"(?m)^(\$ )?epmill (?!.*--scheduler)", text), "no test would run this"


def test_the_readme_gives_the_demo_of_the_makefile(tmp_path):
    (command,) = re.findall(r"`make demo` \| `(.*?)`", PAGES["README.md"])
    assert command in " ".join((ROOT / "Makefile").read_text().replace("\\\n", "").split())
    shutil.copytree(RECORDINGS, tmp_path / "data" / "recordings")
    assert "2,200 -> 1,000" in typed(command, tmp_path)


def anchors(page):
    """As GitHub makes them: a repeated one gets a number."""
    text = re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))
    names = [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in re.findall(r"(?m)^#+ (.*)", text)]
    return [f"{name}-{n}" if (n := names[:i].count(name)) else name for i, name in enumerate(names)]


def test_every_link_leads_somewhere():
    for page in [*FILES, ROOT / "data" / "README.md"]:
        for file, heading in re.findall(
            r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
        ):
            target = page.parent / (file or page.name)
            assert target.exists() and (not heading or heading in anchors(target)), (page, file, heading)


def test_every_page_that_the_code_names_exists():
    folders = [ROOT / name for name in ("pipeline", "sql", "benchmarks", "tests")]
    for file in (
        each for folder in folders for each in folder.rglob("*") if each.suffix in (".py", ".sql", ".toml")
    ):
        assert set(re.findall(r"docs/([\w-]+\.md)", file.read_text(encoding="utf-8"))) <= set(PAGES), file


def test_the_maze_in_rules_is_that_of_the_environment(tmp_path):
    pipeline.record(AGENTS / "maze.soar", tmp_path / "maze.db", decisions=903, trigger="output")
    paths = ["io.input-link.eater.x", "io.input-link.eater.y", "io.output-link.move.direction"]
    moves = pipeline.table(tmp_path / "maze.db", paths).select(paths).rows()
    assert moves == maze.play(maze.World(), 300, ["epmem --set learning on"])


def test_the_examples_of_code_and_formats_work(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(RECORDINGS, tmp_path / "data" / "recordings")
    examples = {
        "example.py": blocks("many-runs.md", "python")[0],
        "job.toml": blocks("formats.md", "toml")[0],
        "example.jsonl": blocks("formats.md", "json")[0],
        "example.epmem": blocks("formats.md", "epmem")[0],
        "example.cues": blocks("formats.md", "cues")[0],
    }
    for name, text in examples.items():
        (tmp_path / name).write_text(text)
    runpy.run_path("example.py")
    assert capsys.readouterr().out.startswith("1000 ")
    assert pipeline.Settings.load(config="job.toml").threshold == 50
    assert (pipeline.show("example.jsonl", 1).height, pipeline.show("example.epmem", 2).height) == (6, 2)
    assert set(pipeline.cues("example.cues")["command"]) == {"query", "next", "retrieve"}
    assert pipeline.sql(AGENT, blocks("many-runs.md", "sql")[0]).height


def test_the_reference_is_that_of_the_program():
    written = runpy.run_path(str(ROOT / "docs" / "write_reference.py"))["page"]()
    assert written == PAGES["reference.md"], "run `make reference`"


@pytest.mark.parametrize("name", ["", *COMMANDS])
def test_help_fits_a_terminal_and_has_every_flag_that_counts(name, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    said = epmill(*name.split(), "--help").stdout
    assert max(map(len, said.splitlines())) <= 80 and not re.search(r"<\w+>|--no-(archive|resume)", said)
    for each in COMMANDS[name].params if name else ():
        flags = each.secondary_opts if each.default is True else each.opts
        if flags[0].startswith("-"):
            assert bool(re.search(rf"(?m)^  {flags[0]}\s", said)) != each.hidden, flags


def test_the_table_of_layers_is_the_one_that_lint_holds():
    tools = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]
    rows = re.findall(
        r"^\| (.*`pipeline/.*?) \|", PAGES["development.md"].split("## Layout")[1], flags=re.MULTILINE
    )
    layers = [" | ".join(re.findall(r"`(?:pipeline/)?(?!cli)(\w+)(?:/|\.py)`", row)) for row in rows]
    assert layers == tools["importlinter"]["contracts"][0]["layers"]


def test_the_worked_example_gives_its_table(tmp_path):
    measured, size = table(experiment(tmp_path)), re.compile(r"([\d.]+) MB \|")
    shown = re.search(r"(?s)\| memory \| bytes \|.*?\n\n", PAGES["performance.md"])[0]
    assert size.sub("", measured) in size.sub("", shown)
    # The size of Soar's own files varies from run to run, so a rounded one would flip at its boundary.
    assert [float(mb) for mb in size.findall(measured)] == pytest.approx(
        [float(mb) for mb in size.findall(shown)], abs=0.05
    )
