"""Small files that are easy to misread without a word."""

import json
import re

import pytest
from kernel import printed, record_on, soar, soar_on
from places import AGENTS, FIXTURES
from recordings import read_store

from epmill import pipeline
from epmill.pipeline import InputError, Settings

CASES = FIXTURES / "cases"


def values(file, attribute, **settings):
    """The attribute's value in each episode."""
    query = f"""select value from episodes join windows on episode between first_episode and last_episode
        where attribute = '{attribute}' order by episode"""
    return [value.strip("|") for value in pipeline.sql(file, query, Settings(**settings))["value"]]


def soars_exclusions(file):
    with soar() as agent:
        agent.source(file)
        return set(agent("epmem --get exclusions").strip().removeprefix("exclusions is ").split(", ")) - {
            "epmem",
            "smem",
        }


@pytest.mark.parametrize("file", sorted((CASES / "settings").glob("*.soar")), ids=lambda file: file.name)
def test_settings_exclude_pose_as_soar_does(file, monkeypatch):
    monkeypatch.chdir(CASES)  # Soar's `cd` moves this process.
    assert set(Settings.load(agent=file).exclude) == soars_exclusions(file) == {"pose"}


@pytest.mark.parametrize(
    "text",
    [
        '{epmem} "--set" {exclusions} "pose"',
        "ep exclusions pose -s",
        "epmem --set exclusions pose#a comment",
        "epmem --set exclusions {a b}; epmem --set exclusions {c{d}}; epmem --set exclusions e\\ f\\;",
        "alias skip epmem --set exclusions\nskip pose\nskip {speed}",
        "pu {my parts}\nlo file pose.soar\npo\nsource -v {my parts\\pose.soar}\nsource other.soar",
        "source moves.soar\nsource pose.soar",
        'source "./moves.soar"\nsource other.soar',
    ],
)
def test_settings_are_read_as_soar_reads_them(text, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my parts").mkdir()
    (tmp_path / "my parts" / "pose.soar").write_text("epmem --set exclusions pose\n")
    (tmp_path / "other.soar").write_text("epmem --set exclusions other\n")
    (tmp_path / "moves.soar").write_text('cd "my parts"\n')
    (tmp_path / "agent.soar").write_text(text + "\n")
    assert (
        set(Settings.load(agent="agent.soar").exclude) == soars_exclusions(tmp_path / "agent.soar") != set()
    )


@pytest.mark.parametrize("text", ["epmem --set exclusions a b", "if {$fast} {\n epmem --set exclusions a\n}"])
def test_a_setting_that_is_passed_over_is_named(text, tmp_path, caplog):
    (tmp_path / "agent.soar").write_text(text)
    assert Settings.load(agent=tmp_path / "agent.soar").exclude == ()
    assert re.search(r"agent.soar:\d:\d: .*not read", caplog.text)


def test_lines_that_end_in_cr_alone_are_named(tmp_path):
    (tmp_path / "agent.soar").write_bytes(b"# settings\repmem --set exclusions pose\r")
    with pytest.raises(InputError, match="lines end in CR alone"):
        Settings.load(agent=tmp_path / "agent.soar")


def test_pipes_are_part_of_a_name_as_in_soar(tmp_path, caplog):
    (tmp_path / "agent.soar").write_text("epmem --set exclusions |pose|\n")
    assert soars_exclusions(tmp_path / "agent.soar") == {"|pose|"}
    assert Settings.load(agent=tmp_path / "agent.soar").exclude == (r"|\|pose\||",)
    assert "Use braces" in caplog.text


@pytest.mark.parametrize("name", ["latin-1-line.log", "nul-padded.log"])
def test_a_log_with_stray_bytes(name):
    assert values(CASES / name, "tick") == ["0", "1", "2"]


def test_padding_may_be_long_and_may_cut_a_line(tmp_path):
    (tmp_path / "log").write_bytes((CASES / "latin-1-line.log").read_bytes() + b"=>WM: (13: S" + bytes(2**26))
    assert values(tmp_path / "log", "tick") == ["0", "1", "2"]


DUMPS = (CASES / "repeated-dumps.log").read_text()
MARK = "--- input phase ---\n"


@pytest.mark.parametrize(
    "text",
    [
        DUMPS,
        MARK + DUMPS.removesuffix(MARK),
        DUMPS.replace(MARK, MARK + "(I2 ^heading asked)\n--- output phase ---\n"),
        DUMPS + "  (S1 ^superstate nil)\n  (S1 ^io I",
    ],
    ids=["as found", "phases first", "other prints", "cut off"],
)
def test_each_of_repeated_dumps_is_an_episode(text, tmp_path):
    (tmp_path / "log").write_text(text)
    assert values(tmp_path / "log", "heading") == ["north", "east", "south"]
    assert pipeline.sql(tmp_path / "log", "select length from windows where attribute = 'io'").rows() == [
        (3,)
    ]
    with pytest.raises(InputError, match="Give --trigger dc"):
        values(tmp_path / "log", "heading", trigger="output")


def names(file):
    return pipeline.sql(file, "select length from windows where attribute = 'name'")["length"].to_list()


def test_a_pointer_that_goes_round_a_ring_changes_no_stop(tmp_path):
    assert names(CASES / "ring.jsonl") == [24] * 6
    pipeline.export(CASES / "ring.jsonl", tmp_path / "ring.epmem", to="epmem")
    assert names(tmp_path / "ring.epmem") == [24] * 6
    lines = [json.loads(line) for line in (CASES / "ring.jsonl").read_text().splitlines()]
    for time, line in enumerate(lines):
        for stop in line["@nodes"]:
            stop.update(kind="stop", waiting=(time + stop["@id"] ** 2) % 7)
    (tmp_path / "busy.jsonl").write_text("\n".join(map(json.dumps, lines)))
    assert names(tmp_path / "busy.jsonl") == [24] * 6


def test_a_list_that_loses_its_head_keeps_the_rest(tmp_path):
    def cell(number):
        return {"name": number, "size": number, "next": cell(number + 1) if number < 5 else None}

    (tmp_path / "list.jsonl").write_text("\n".join(json.dumps({"head": cell(n)}) for n in range(4)))
    assert sorted(names(tmp_path / "list.jsonl")) == [1, 2, 3, 4, 4, 4]


def test_gauges_that_pass_a_value_on_stay_in_place(tmp_path):
    lines = [
        {"@id": 0, "now": {"v": n + 1, "of": {"@id": 0}}, "was": {"v": n, "of": {"@id": 0}}} for n in range(5)
    ]
    (tmp_path / "run.jsonl").write_text("\n".join(map(json.dumps, lines)))
    found = pipeline.sql(tmp_path / "run.jsonl", "select distinct length from windows where attribute != 'v'")
    assert found.rows() == [(5,)]


def test_unix_times_as_episode_numbers(tmp_path):
    out, times = tmp_path / "out", list(range(1_800_000_000, 1_800_000_331, 30))
    assert pipeline.run(CASES / "unix-times.jsonl", out, Settings(verify=True))["after"]["episodes"] == 12
    assert ".reading" in (out / "report.html").read_text()
    assert list(read_store(out / "store")) == times
    for time, text in printed(out / "compacted.db", times).items():
        assert f"^reading {time // 30 % 4})" in text
    with soar_on(out / "compacted.db") as agent:
        assert agent.ask("(<c> ^query.reading 1)")["memory-id"] == "1800000270"
    record_on(AGENTS / "rover.soar", out / "load.soar", 40)
    assert "^name Rover One" in printed(out / "compacted.db", [times[-1] + 20])[times[-1] + 20]
