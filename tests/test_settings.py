import json
from dataclasses import fields

import pytest
import typer
from places import JSOAR, RECORDINGS
from recordings import read_store
from running import epmill

from epmill import pipeline
from epmill.cli import app
from epmill.pipeline import InputError, Settings, SettingsError
from epmill.pipeline.settings.files import COMMAND_FLAGS
from epmill.pipeline.settings.option import flag_of

ROVER = RECORDINGS / "rover-149.db"


@pytest.mark.parametrize(
    "settings",
    [
        {"threshold": -1},
        {"threshold": 2.5},
        {"threshold": True},
        {"interval": 0},
        {"evict_age": 2**40},
        {"mode": "tree"},
        {"min_support": 1.5},
        {"namespace": "a b"},
        {"exclude": [1]},
        {"keep_range": ["9-1"]},
        {"keep_matching": ["door"]},
        {"context": 2},
        {"max_size": "big"},
        {"memory_limit": "1MB"},
        {"key": ["id"], "mode": "scan"},
        {"jobs": 2, "scheduler": "tcp://127.0.0.1:1"},
    ],
    ids=str,
)
def test_a_bad_setting_is_refused_by_its_flag(settings):
    with pytest.raises(SettingsError, match="--" + next(iter(settings)).replace("_", "-")):
        Settings(**settings)


def test_bad_usage_exits_2_and_writes_nothing(tmp_path):
    said = epmill("run", ROVER, "-o", tmp_path / "out", "--threshold", "-1", status=2).stderr
    assert said == "Error: --threshold -1: out of range. Give a number from 1 to 2147483647.\n"
    assert list(tmp_path.iterdir()) == []


def test_an_agents_settings_toggle_and_follow_its_sources(tmp_path):
    (tmp_path / "more").mkdir()
    (tmp_path / "more" / "memory.soar").write_text("epmem --set exclusions b; epmem -s inclusions a.b\n")
    (tmp_path / "agent.soar").write_bytes(
        "\ufeffepmem --set exclusions a\r\nepmem --set exclusions b\r\n# epmem --set exclusions c\r\n"
        "epmem --set exclusions smem\r\nsp {r (state <s>) --> (write |epmem --set trigger none|)}\r\n"
        "pushd more\r\nsource memory.soar\r\npopd\r\nepmem --set phase selection\r\nepmem --set consolidate on\r\n"
        "epmem --set consolidate-interval 7\r\nepmem --set consolidate-threshold 3\r\n"
        "epmem --set consolidate-evict-age 20\r\n".encode()
    )
    assert Settings.load(agent=tmp_path / "agent.soar") == Settings(
        exclude=["a"],
        include=["|a.b|"],
        unrecorded=["epmem"],
        phase="selection",
        interval=7,
        threshold=3,
        evict_age=20,
    )


def test_an_agents_eviction_age_does_nothing_without_consolidate(tmp_path):
    (tmp_path / "agent.soar").write_text("epmem --set consolidate-evict-age 20\n")
    command = ["run", ROVER, "--settings", tmp_path / "agent.soar", "--no-report", "-o"]
    said = epmill(*command, tmp_path / "off")
    assert "149 -> 149" in said.stdout
    assert "consolidate is off" in said.stderr and "evicts nothing" in said.stderr
    assert not (tmp_path / "off" / "consolidated.soar").exists()
    assert "149 -> 20" in epmill(*command, tmp_path / "on", "--consolidate").stdout


def test_an_agents_filters_apply_to_its_text(tmp_path):
    case = JSOAR / "graphs-filtered"
    pipeline.ingest(case / "input.epmem", tmp_path / "store", Settings.load(agent=case / "input.soar"))
    assert [len(wmes) for wmes in read_store(tmp_path / "store").values()] == [3, 3, 2, 2, 4, 5, 1, 2, 0]


def test_flags_win_over_a_config_file_and_that_over_an_agent(tmp_path):
    (tmp_path / "agent.soar").write_text(
        "epmem --set consolidate-interval 7\nepmem --set consolidate-threshold 3"
    )
    (tmp_path / "job.toml").write_text(
        '\ufeffsettings = "agent.soar"\noutput = "out"\nforce = true\nthreshold = 4\nevict-age = 5\n'
        'keep_range = "1-2"\nno-report = true\nexclude = ["map"]\n',
        encoding="utf-8",
    )
    for _ in range(2):
        epmill("run", ROVER, "--config", tmp_path / "job.toml", "--evict-age", 6, "--exclude", "sensors")
    summary = json.loads((tmp_path / "out" / "summary.json").read_text())
    names = ["interval", "threshold", "evict_age", "exclude", "report"]
    assert [summary["settings"][name] for name in names] == [7, 4, 6, ["sensors"], False]
    assert summary["after"]["episodes"] == 8


@pytest.mark.parametrize(
    ("kind", "text", "error", "message"),
    [
        ("config", "treshold = 3", SettingsError, "Did you mean threshold"),
        ("config", "threshold = 'ten'", SettingsError, "--threshold 'ten'"),
        ("config", "\nthreshold 3", InputError, "line 2, column 11"),
        ("agent", "\n  epmem --set trigger often", InputError, "file:2:3: trigger is 'often'"),
    ],
)
def test_a_bad_file_of_settings_is_named(kind, text, error, message, tmp_path):
    (tmp_path / "file").write_text(text)
    with pytest.raises(error, match=message):
        Settings.load(**{kind: tmp_path / "file"})


def test_a_config_file_can_hold_every_flag():
    # `record` has no settings, and takes no such file.
    commands = [each for name, each in typer.main.get_command(app).commands.items() if name != "record"]
    flags = {
        flag for command in commands for each in command.params for flag in each.opts if flag.startswith("--")
    }
    assert flags == {"--config", *map(flag_of, fields(Settings)), *(f"--{flag}" for flag in COMMAND_FLAGS)}


def test_a_value_of_the_wrong_type_is_named_with_its_file(tmp_path):
    (tmp_path / "job.toml").write_text('threshold = "50"')
    with pytest.raises(SettingsError, match=r"job\.toml: --threshold '50': not allowed"):
        Settings.load(config=tmp_path / "job.toml")
