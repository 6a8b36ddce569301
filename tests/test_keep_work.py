"""--keep-work saves every relation, and leads from a figure to the model that made it."""

import json
import re
import shlex
import shutil

import duckdb
import pytest
from places import RECORDINGS, ROOT
from running import hashes
from typer.testing import CliRunner

from epmill import pipeline
from epmill.cli import app
from epmill.pipeline import OutputError, Settings, SettingsError
from epmill.pipeline.core.runner import Call

SMALL = RECORDINGS / "rover-149.db"
QUICK = {"consolidate": False, "report": False}


def command(line, *arguments):
    return CliRunner().invoke(app, [*shlex.split(line), *map(str, arguments)])


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """The work of `make demo`, and the rows of each relation that the runner made for it."""
    folder, made, run = tmp_path_factory.mktemp("demo"), [], Call._run
    line = re.search(r"epmill (run .*\\\n.*)", (ROOT / "Makefile").read_text())[1].replace("\\\n", "")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(ROOT)
        patch.setattr(Call, "_run", lambda *given: made.append(relation := run(*given)) or relation)
        assert command(line, "-o", folder / "out", "--keep-work", folder / "work.duckdb").exit_code == 0
    return folder, {(each.address.split(".")[1], each.address) for each in made}


def test_the_demo_saves_every_relation_under_its_models_name(demo):
    folder, made = demo
    summary = json.loads((folder / "out" / "summary.json").read_text())
    with duckdb.connect(folder / "work.duckdb", read_only=True) as work:
        tables = work.execute("select table_name, schema_name || '.' || table_name from duckdb_tables()")
        assert set(tables.fetchall()) == {*made, ("kept_relations", "main.kept_relations")}
        latest = work.execute(
            "select model, max(file), arg_max(row_count, made) from kept_relations group by all"
        )
        counts = {}
        for name, file, rows in latest.fetchall():
            assert (ROOT / file).stem == name and (ROOT / file).is_file()
            counts[name] = work.execute(f'select count(*) from "{name}"').fetchall()[0][0]
            assert counts[name] == rows
    assert counts.keys() >= {"moves", "possible_spans"}
    assert (counts["saved_episodes"], counts["raw_wmes"]) == (1000, summary["before"]["wmes"])


def test_the_manual_leads_from_a_figure_to_its_model(tmp_path, monkeypatch):
    page = (ROOT / "docs" / "development.md").read_text()
    steps = re.search(r"(?s)## From a wrong number.*?\n## ", page)[0]
    blocks = re.findall(r"(?ms)^```(\w+)\n(.*?)^```", steps)
    assert [language for language, _ in blocks] == ["sh", "sql", "sql", "sql", "python"]
    monkeypatch.chdir(tmp_path)
    shutil.copyfile(RECORDINGS / "rover-restarted.db", "agent.db")
    assert "2,200 -> 1,012" in command(blocks[0][1].removeprefix("epmill ")).output
    with duckdb.connect("work.duckdb", read_only=True) as work:
        for _, query in blocks[1:-1]:
            found = [" | ".join(map(str, row)) for row in work.execute(query).fetchall()]
            assert found == re.findall(r"(?m)^-- (.*)", query)
    exec(blocks[-1][1], {})
    named = re.findall(r"`(\w+)`", "".join(re.findall(r"(?m)^\|.*\|(.*)\|$", steps)))
    assert named and set(named) <= {file.stem for file in (ROOT / "sql").rglob("*.sql")}


@pytest.mark.parametrize("source", [SMALL, RECORDINGS / "rover-149.log"], ids=["database", "trace"])
def test_keeping_the_work_changes_no_output_and_no_resuming(source, tmp_path):
    given = {"evict_age": 9, "keep_every": 7, "renumber": True, "archive": True, "verify": True, **QUICK}
    pipeline.run(source, tmp_path / "out", Settings(**given))
    plain = hashes(tmp_path / "out")
    work = tmp_path / "the agent's wörk" / "history.duckdb"
    pipeline.run(source, tmp_path / "out", Settings(**given), keep_work=work, force=True)
    assert hashes(tmp_path / "out") == plain
    with duckdb.connect(work, read_only=True) as saved:
        assert saved.execute("select max(old_episode) from renumbering").fetchall() == [(149,)]
    assert pipeline.run(source, tmp_path / "out", Settings(resume=True, **given))["skipped"]


def test_the_work_is_published_like_any_output(tmp_path, copy):
    def run(work, source=SMALL, force=True):
        pipeline.run(source, tmp_path / "out", Settings(**QUICK), keep_work=work, force=force)

    mine, source, bad = tmp_path / "mine.duckdb", copy(SMALL), tmp_path / "bad.db"
    mine.write_text("mine")
    bad.write_text("no recording")
    before = hashes(tmp_path)
    for error, message, arguments in [
        (OutputError, "already exists", (mine, SMALL, False)),
        (OutputError, "did not write this", (mine,)),
        (OutputError, "would change the input", (source, source)),
        (SettingsError, "overlaps the output", (tmp_path / "out" / "work.duckdb",)),
        (pipeline.InputError, "not an epmem database", (tmp_path / "work.duckdb", bad)),
    ]:
        with pytest.raises(error, match=message):
            run(*arguments)
        assert hashes(tmp_path) == before
    run(tmp_path / "work.duckdb")
    run(tmp_path / "work.duckdb")


@pytest.mark.parametrize("more", [[SMALL.with_suffix(".log")], ["--dry-run"]], ids=["sweep", "dry run"])
def test_only_one_real_run_keeps_its_work(more, tmp_path):
    result = command("run", SMALL, *more, "-o", tmp_path / "out", "--keep-work", tmp_path / "work.duckdb")
    assert "--keep-work" in str(result.exception) and not any(tmp_path.iterdir())
