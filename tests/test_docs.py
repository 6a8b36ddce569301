"""The manual's commands run, and its claims hold."""

import re
import runpy
import shlex
import shutil
import tomllib

import pytest
import typer
from experiment import experiment, table
from places import AGENTS, RECORDINGS, ROOT
from running import epmill

from epmill import pipeline
from epmill.cli import app

PAGES = {
    page.name: page.read_text(encoding="utf-8")
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
}
AGENT = RECORDINGS / "rover-restarted.db"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page], flags=re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")])
def test_the_commands_of_a_page_run(page, tmp_path):
    shutil.copyfile(AGENT, tmp_path / "agent.db")
    shutil.copytree(AGENTS, tmp_path / "data" / "agents")
    for entry in "".join(blocks(page, "console")).split("$ epmill ")[1:]:
        command, _, shown = entry.partition("\n")
        said = epmill(*shlex.split(command), cwd=tmp_path).stdout
        assert said and said.startswith(shown), command


def test_the_examples_of_code_and_formats_work(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copyfile(AGENT, "agent.db")
    examples = {
        "example.py": blocks("commands.md", "python")[0],
        "job.toml": blocks("commands.md", "toml")[0],
        "example.jsonl": blocks("formats.md", "json")[0],
        "example.epmem": re.search(
            r"^```\n(\{\n.*?)^```", PAGES["formats.md"], flags=re.DOTALL | re.MULTILINE
        )[1],
    }
    for name, text in examples.items():
        (tmp_path / name).write_text(text)
    runpy.run_path("example.py")
    assert capsys.readouterr().out.startswith("1000 ")
    assert pipeline.Settings.load(config="job.toml").threshold == 50
    assert (pipeline.show("example.jsonl", 1).height, pipeline.show("example.epmem", 2).height) == (6, 2)


@pytest.mark.parametrize("query", blocks("queries.md", "sql"), ids=lambda query: query[7:30])
def test_each_useful_query_finds_something(query):
    assert pipeline.sql(AGENT, query).height


def test_every_command_and_flag_is_in_the_manual():
    manual = "".join(PAGES.values())
    for name, command in typer.main.get_command(app).commands.items():
        assert f"| `{name} " in PAGES["commands.md"]
        for parameter in command.params:
            flags = [flag for flag in (*parameter.opts, *parameter.secondary_opts) if flag.startswith("--")]
            assert not flags or any(re.search(rf"{flag}(?![\w-])", manual) for flag in flags), flags


def test_the_table_of_layers_is_the_one_that_lint_holds():
    tools = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]
    rows = re.findall(r"^\| (.*`pipeline/.*?) \|", PAGES["development.md"], flags=re.MULTILINE)
    layers = [" | ".join(re.findall(r"`(?:pipeline/)?(?!cli)(\w+)(?:/|\.py)`", row)) for row in rows]
    assert layers == tools["importlinter"]["contracts"][0]["layers"]


def test_the_worked_example_gives_its_table(tmp_path):
    measured, shown, size = table(experiment(tmp_path)), PAGES["example.md"], re.compile(r"([\d.]+) MB \|")
    assert size.sub("", measured) in size.sub("", shown)
    # The size of Soar's own files varies from run to run, so a rounded one would flip at its boundary.
    assert [float(mb) for mb in size.findall(measured)] == pytest.approx(
        [float(mb) for mb in size.findall(shown)], abs=0.05
    )
