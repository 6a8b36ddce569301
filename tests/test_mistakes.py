"""No ordinary mistake ends in a traceback: `epmill` fails a test on one, as does any error but ours."""

import copy
import ctypes
import json
import os
import pickle
import shutil
import subprocess
import sys
from contextlib import suppress

import pytest
from recordings import read_store, story, write_database
from running import COMMAND, epmill, not_on_windows

from epmill import pipeline
from epmill.pipeline import EpmillError, InputError, Settings
from epmill.pipeline.core.store import read_manifest

QUICK = ["--no-report", "--no-consolidate"]
LATIN = "caf\udce9"
needs_links = not_on_windows("lets only administrators make links")


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_database(story((3, "0 name a"), (3, "0 name b")), tmp_path / "a.db")
    return tmp_path


PLACES = [
    "run {} -o out",
    "run a.db -o {}",
    "run a.db -o {}/out",
    "run a.db a.db -o {}",
    "run a.db -o out --ledger {}",
    "run a.db -o out --smem {}",
    "run a.db -o out --temp-dir {}",
    "run a.db -o out --config {}",
    "run a.db -o out --settings {}",
    "run {} -o out --resume",
    "consolidate a.db -o out --ledger-out {}",
    "ingest a.db --append -o {}",
    "restore a.db {} -o out",
    "report {}",
    "check {}",
    "check a.db --against {}",
]


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(
    "path", [pytest.param("loop", marks=needs_links), "a.db/under", "n" * 300], ids=lambda path: path[:10]
)
def test_a_path_that_leads_nowhere_is_named(path, place, here):
    if path == "loop":
        (here / "loop").symlink_to("loop")
    before = set(here.iterdir())
    said = epmill(*place.format(path).split(), status=1).stderr
    assert said.startswith("Error: ") and path[:3] in said and "Free some room" not in said
    assert set(here.iterdir()) == before


@needs_links
def test_the_library_raises_its_own_errors_and_its_functions_pickle(here):
    (here / "loop").symlink_to("loop")
    for job in (
        lambda: pipeline.consolidate("a.db", "loop", ledger_out="x"),
        lambda: Settings.load(agent="loop"),
    ):
        with pytest.raises(EpmillError, match=r"loop: .*(loop|symbolic links)"):
            job()
    assert pickle.loads(pickle.dumps(pipeline.run)) is pipeline.run


@not_on_windows("names files in Unicode, not in bytes")
def test_a_recording_may_have_any_name_and_other_paths_must_be_utf8(here):
    (here / LATIN).mkdir()
    shutil.copy("a.db", here / LATIN / f"{LATIN}.db")
    epmill("run", f"{LATIN}/{LATIN}.db", "-o", "one", "--threshold", 2)
    epmill("run", LATIN, "-o", "many", *QUICK)
    assert read_store(here / "one" / "store") == read_store(here / "many" / "caf_" / "store")
    assert "caf\\xe9.db" in epmill("report", LATIN).stdout + (here / "one" / "report.html").read_text()
    shutil.copytree("one", here / LATIN / "one")
    for place in (
        "ingest a.db -o {}/x",
        "show {}/one/store 1",
        "show a.db 1 --temp-dir {}",
        "windows a.db --ledger {}/one/ledger.parquet",
    ):
        assert "the path is not UTF-8" in epmill(*place.format(LATIN).split(), status=1).stderr


@pytest.mark.parametrize(
    ("command", "status", "cause"),
    [
        (["show", "a.db", 1, "--memory-limit", "99999999999TB"], 0, ""),
        (["evict", "a.db", "--dry-run", "--max-size", "9" * 400], 2, "not a size"),
        (["sql", "a.db", "select 'a'::blob", "--format", "json"], 1, "Cast it to varchar"),
        (["sql", "a.db", "select 'infinity'::date"], 1, "Cast it to varchar"),
    ],
)
def test_values_past_any_use_get_a_message(command, status, cause):
    assert cause in epmill(*command, status=status).stderr


def test_a_damaged_renumbering_is_named(here):
    pipeline.evict("a.db", "kept", Settings(evict_age=2, renumber=True))
    (here / "kept" / "renumbering.csv").write_text("junk")
    (here / "moved").mkdir()
    pipeline.export("kept", "moved/kept.db", to="soar")
    shutil.copy("kept/renumbering.csv", "moved")
    with pytest.raises(InputError, match=r"renumbering\.csv: damaged"):
        pipeline.check("moved/kept.db", against="a.db")


def heed_permissions():
    """Root reads anything, unless it gives up the two capabilities that let it."""
    for capability in (1, 2) if os.geteuid() == 0 else ():
        assert ctypes.CDLL(None).prctl(24, capability, 0, 0, 0) == 0  # PR_CAPBSET_DROP


@not_on_windows("has no mode that forbids reading")
def test_what_may_not_be_read_fails_alone(here):
    (here / "in" / "shut").mkdir(parents=True)
    for name in ("good.db", "secret.db"):
        shutil.copy("a.db", here / "in" / name)
    for name in ("table", "manifest"):
        pipeline.ingest("a.db", here / "in" / name)
    (here / "in" / "loop.db").symlink_to("loop.db")
    for name in ("secret.db", "shut", "table/wmes.parquet", "manifest/manifest.json"):
        (here / "in" / name).chmod(0)
    said = epmill("run", "in", "-o", "out", *QUICK, status=1, preexec_fn=heed_permissions)
    assert "1 run done and 5 failed" in said.stdout
    assert said.stderr.count("cannot read it (Permission denied)") == 4
    assert "shut: cannot read it" in said.stderr and "loop.db: cannot read it" in said.stderr
    (here / "out" / "good" / "store").chmod(0)
    said = epmill("run", "a.db", "-o", "out/good", "--force", status=1, preexec_fn=heed_permissions)
    assert "store: cannot read it" in said.stderr
    said = epmill("ingest", "a.db", "-o", "in/shut/x", status=1, preexec_fn=heed_permissions)
    assert "Check its permissions" in said.stderr


def damaged(value):
    """Copies of a JSON value with one part missing, or of another kind."""
    yield from (other for other in (None, "x", -1, [], {}) if type(other) is not type(value))
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        changed = copy.copy(value)
        del changed[key]
        yield changed
        for part in damaged(value[key]):
            changed = copy.copy(value)
            changed[key] = part
            yield changed


def test_a_bad_manifest_is_refused_or_harmless(here):
    pipeline.evict("a.db", "kept", Settings(evict_age=2, archive=True, exclude="other"))
    file = here / "kept" / "archive" / "manifest.json"
    refused, tried = 0, set()
    sound = json.loads(file.read_text())
    for manifest in damaged(sound):
        file.write_text(json.dumps(manifest))
        try:
            read_manifest(file.parent)
        except InputError:
            refused += 1
            continue
        # One of each part that gets past the reading is enough to put to use.
        part = str(
            [
                (key, each)
                for key, each in {**sound, **sound["source"]}.items()
                if key != "source" and each != {**manifest, **manifest["source"]}.get(key)
            ]
        )
        if part not in tried:
            tried.add(part)
            with suppress(InputError):
                assert pipeline.restore("kept", file.parent, f"whole{len(tried)}")["episodes"] == 6
    assert refused > 80
    for text in ("[" * 100_000, json.dumps({**sound, "version": 1})):
        file.write_text(text)
        assert "manifest.json: it is damaged" in epmill("check", file.parent, status=1).stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_the_standard_streams_may_be_full_or_closed(here):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        for command in ("--help", "show a.db 1", "export a.db --to soar -o -"):
            said = epmill(*command.split(), status=1, stdout=full).stderr
            assert (
                said.startswith("Error: Cannot write to standard output (No space") and said.count("\n") == 1
            )
        epmill("ingest", "a.db", "-o", "store", "--exclude", "unused", stderr=full)
    assert "standard output" in epmill("--version", status=1, preexec_fn=lambda: os.close(1)).stderr
    assert "is empty" in epmill("ingest", "-", "-o", "x", status=1, preexec_fn=lambda: os.close(0)).stderr


def test_a_reader_may_stop_early(here):
    reader, writer = os.pipe()
    os.close(reader)
    assert epmill("export", "a.db", "--to", "jsonl", "-o", "-", status=1, stdout=writer).stderr == ""
    os.close(writer)


def test_a_dash_is_standard_output_for_export_alone(here):
    for form in ("jsonl", "epmem"):
        pipeline.export("a.db", form, to=form)
        assert epmill("export", "a.db", "--to", form, "-o", "-").stdout == (here / form).read_text()
    piped = epmill("export", "a.db", "--to", "soar", "-o", "-")
    assert piped.stdout.startswith("SQLite format 3")
    for command in (
        "run a.db -o",
        "run a.db a.db -o",
        "ingest a.db -o",
        "report a.db -o",
        "consolidate a.db -o x --ledger-out",
    ):
        assert "Only `export -o -`" in epmill(*command.split(), "-", status=2).stderr
    assert not list(here.glob("*-*"))


def on_a_terminal(*arguments):
    import pty

    screen, device = pty.openpty()
    with subprocess.Popen([*COMMAND, *arguments], stdout=device, stderr=subprocess.DEVNULL):
        os.close(device)
        shown = b""
        with suppress(OSError):
            while block := os.read(screen, 4096):
                shown += block
    os.close(screen)
    return shown.decode().replace("\r\n", "\n")


@not_on_windows("has no pty")
@pytest.mark.parametrize(
    "command", ["show c.db 1 --format csv", "show c.db 1 --format json", "export c.db --to epmem -o -"]
)
def test_control_characters_do_not_reach_a_terminal(command, here):
    write_database({1: {(0, "|a\x07|", "|\x1b[2J\x9b2Jgone\rover|")}}, here / "c.db")
    shown = on_a_terminal(*command.split())
    assert "gone" in shown and not set(shown) & set("\x07\x1b\x9b\r")


def test_every_message_of_a_kind_is_kept(here, caplog):
    for name in "bc":
        write_database({episode: {(0, "|a|", "1")} for episode in (1, 3)}, here / f"{name}.db")
    note = pipeline.consolidate(["b.db", "c.db"], "script")["notes"]["missing_episodes"]
    assert [message[:4] for message in note["messages"]] == ["b.db", "c.db"]
    assert note["count"] == 2
    assert set(note["messages"]) <= set(caplog.messages)


def test_only_inputs_are_globs_where_the_shell_expands_none(here):
    shutil.copy("a.db", "b.db")
    assert (
        epmill("table", "*.db", "*", "--include", "**", "--format", "csv", process=True).stdout.count("\n")
        == 13
    )
    epmill("evict", "a.db", "-o", "kept", "--evict-age", 2, "--archive")
    assert "6 episodes" in epmill("restore", "kept", "k*/archive", "-o", "whole").stdout
    for output, inputs in (("glob.soar", ["?.db"]), ("named.soar", ["a.db", "b.db"])):
        epmill("consolidate", *inputs, "--threshold", 2, "-o", output)
    assert (here / "glob.soar").read_bytes() == (here / "named.soar").read_bytes()
