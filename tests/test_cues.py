"""Cues from files and traces, and the kernel's answers to them."""

import gzip
import json
import sys

import pytest
import random_cues
from kernel import answers, rover_cues
from places import JSOAR, RECORDINGS
from running import epmill, hashes

from epmill import pipeline
from epmill.pipeline import EpmillError, InputError, Settings
from epmill.pipeline.kernel.child import CrashError
from epmill.pipeline.kernel.recall import answers as real_answers

ROVER = RECORDINGS / "rover-149.db"
ODD_CUES = [
    "(<c> ^retrieve 7)",
    "(<c> ^next <n>)",
    "(<c> ^previous <p>)",
    "(<c> ^retrieve 9999)",
    "(<c> ^neg-query.clock 5)",
    "(<c> ^query.clock 5 ^before 3 ^after 9)",
    "(<c> ^query.never |a {b} \\| c|)",
    "(<c> ^query.sensors.step 3 ^before 90 ^prohibit 88 89 83)",
    "(<c> ^query.objects <all>) (<all> ^object <a> <b>) (<a> ^kind 1) (<b> ^kind 2)",
    "(<c> ^query <q>) (<q> ^self.at <r> ^map.room <r>) (<r> ^number 3)",
    "(<c> ^query.map.room <a>) (<a> ^number 1 ^next <b>) (<b> ^previous <a>)",
]


def test_recall_gives_the_kernels_own_answers_from_any_input(tmp_path):
    cues = ODD_CUES + rover_cues(30)
    asking = Settings(cues=random_cues.write(tmp_path / "cues", cues))
    expected = [
        tuple(
            int(said[name]) if name in said else None
            for name in ("memory-id", "match-cardinality", "graph-match")
        )
        for said in answers(ROVER, cues)
    ]
    assert [episode for episode, _, _ in expected[:7]] == [7, 8, 7, None, None, None, None]
    pipeline.ingest(ROVER, tmp_path / "store")
    before = hashes(ROVER)
    for memory in (ROVER, tmp_path / "store", RECORDINGS / "rover-149.log"):
        found = pipeline.recall(memory, asking)
        assert found.select("episode", "cardinality", "graph_match").rows() == expected
    assert found["status"].to_list()[2:7] == ["success", "no-memory", "bad-cmd", "bad-cmd", "failure"]
    assert hashes(ROVER) == before
    # The column is itself a file of cues.
    (tmp_path / "again").write_text("\n".join(found["cue"]), encoding="utf-8")
    assert pipeline.cues(tmp_path / "again").equals(pipeline.cues(asking.cues))


def test_recall_prints_a_row_for_each_cue_of_a_jsoar_database(tmp_path):
    cues = random_cues.write(tmp_path / "cues", ["(<c> ^query.stuff.keep <k>)", "(<c> ^query.never 1)"])
    said = epmill("recall", JSOAR / "include-keep" / "store.db", "--cues", cues, "--format", "json").stdout
    assert [(row["episode"], row["milliseconds"] > 0) for row in json.loads(said)] == [
        (1, True),
        (None, True),
    ]


def test_a_cue_that_kills_the_kernel_gets_a_row_and_the_rest_go_on(tmp_path, monkeypatch):
    def dying(database, cues, settings):
        yield from real_answers(database, cues[:1], settings)
        if len(cues) > 1:
            raise CrashError("Soar crashed.")

    monkeypatch.setattr("epmill.pipeline.jobs.memories.answers", dying)
    cues = random_cues.write(tmp_path / "cues", [f"(<c> ^retrieve {episode})" for episode in (1, 2, 3)])
    found = pipeline.recall(ROVER, Settings(cues=cues))
    assert found.select("status", "episode").rows() == [("success", 1), ("crash", None), ("success", 3)]


def test_a_sweep_warns_once_that_it_knows_no_cues_and_finds_them_by_a_relative_path(tmp_path, copy):
    random_cues.write(tmp_path / "cues", ["(<c> ^query.sensors.step 1)"])
    runs = [copy(ROVER, "a.db"), copy(ROVER, "b.db")]
    flags = ["--evict-age", 1, "--no-consolidate", "--no-export", "--no-report"]
    assert epmill("run", *runs, "-o", "blind", *flags, cwd=tmp_path).stderr.count("does not know") == 1
    said = epmill("run", *runs, "-o", "cued", *flags, "--cues", "cues", cwd=tmp_path)
    assert said.stdout.count("149 -> 5 episodes") == 2 and "does not know" not in said.stderr


def test_without_the_kernel_the_message_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "soar_sml", None)
    cues = Settings(cues=random_cues.write(tmp_path / "cues", ODD_CUES))
    for job in (lambda: pipeline.recall(ROVER, cues), lambda: pipeline.check(ROVER, cues, against=ROVER)):
        with pytest.raises(EpmillError, match=r"epmill\[soar\]"):
            job()


FILE = """# What the rover asks.
{ (<c> ^query.objects.object <o> ^before 900) (<o> ^kind 3 ^in.number 17) (<c> ^neg-query.sensors.battery 80) }

{ (<c> ^query.clock 1) } { (<x> ^query <q>)
  (<q> ^clock 2) }
{ (<c> ^next <n>) }
"""


@pytest.mark.parametrize(
    "saved",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: gzip.compress(text.encode()),
    ],
)
def test_a_file_gives_each_set_of_paths(saved, tmp_path):
    (tmp_path / "my cués").write_bytes(saved(FILE))
    assert pipeline.cues(tmp_path / "my cués").rows() == [
        ("query", [".clock"], 2, False),
        ("query", ["objects.object.in.number", "objects.object.kind", "sensors.battery"], 1, True),
        ("next", [], 1, True),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"# none\n", "holds no cues"),
        (b"{ (<c> ^query.a 1) }\n{ (<s> ^clock 1) }", r"cue 2 has \^clock"),
        (b"{ (<c> ^before 3) }", "cue 1 asks for nothing"),
        (b"{ (<c> ^query.a 1) }\n{ (<c> ^query.a 1 }", ":2:19: expected"),
        ((RECORDINGS / "rover-149.log").read_bytes(), "holds no cues"),
        (ROVER.read_bytes(), "a database holds no cues"),
    ],
    ids=range(6),
)
def test_what_is_no_file_of_cues_is_refused_before_anything_is_written(content, cause, tmp_path):
    (tmp_path / "cues").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        pipeline.evict(ROVER, tmp_path / "out", Settings(cues=tmp_path / "cues"))
    assert [file.name for file in tmp_path.iterdir()] == ["cues"]


def test_a_cue_that_links_into_a_large_graph_is_refused_with_a_way_out(tmp_path):
    ladder = " ".join(f"(<n{n}> ^left <n{n + 1}> ^right <n{n + 1}>)" for n in range(40))
    with pytest.raises(InputError, match=r"--fade \.map"):
        pipeline.cues(random_cues.write(tmp_path / "cues", [f"(<c> ^query.map <n0>) {ladder}"]))


ASKER = """
smem --set learning on
smem --add {(<a> ^colour red)}
sp {wait (state <s> ^superstate nil) --> (<s> ^operator <o> +) (<o> ^name wait)}
sp {look-up (state <s> ^superstate nil ^smem.command <c>) --> (<c> ^query.colour red)}
sp {with*lti (state <s> ^superstate nil ^smem.result.retrieved <l> ^epmem.command <c>) --> (<c> ^query.holds <l>)}
sp {in*substate (state <s> ^superstate.superstate nil ^epmem.command <c>)
  --> (<c> ^query <q> ^neg-query.size 1.5 ^prohibit 1 2) (<q> ^|odd name| <n>) (<n> ^back <q> ^tag a b)}
sp {deeper (state <s> ^superstate.superstate.superstate nil ^epmem.command <c>) --> (<c> ^previous <p>)}
"""


@pytest.mark.parametrize("phase", ["output", "selection"])
def test_a_trace_gives_the_cues_of_every_state_and_none_of_smems(phase, tmp_path):
    (tmp_path / "asker.soar").write_text(ASKER, encoding="utf-8")
    pipeline.record(
        tmp_path / "asker.soar", tmp_path / "run.db", decisions=6, phase=phase, trace=tmp_path / "run.log"
    )
    assert sorted(pipeline.cues(tmp_path / "run.log").rows()) == [
        ("previous", [], 1, True),
        ("query", [".size", "odd name.tag"], 1, True),
        ("query", ["holds.colour"], 1, False),
    ]


def test_a_path_that_keeps_nearly_all_is_named(rover):
    notes = pipeline.plan(rover, Settings(keep_latest=["clock", "sensors.battery"], consolidate=False))[
        "notes"
    ]
    assert notes["costly_paths"]["messages"][0].startswith(
        "--keep-latest clock alone keeps 1,941 of 2,000 episodes."
    )
