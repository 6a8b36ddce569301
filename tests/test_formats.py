"""The text formats that have no node identity: `epmem --add` text and JSON Lines."""

import gzip
import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from kernel import printed
from places import JSOAR, RECORDINGS
from recordings import (
    ATTRIBUTES,
    VALUES,
    fewer_jobs,
    in_a_row,
    reachable,
    read_database,
    read_store,
    recorded,
    runs,
    shape,
    shapes,
    spell,
    story,
)
from running import epmill, hashes

from epmill import pipeline
from epmill.pipeline import InputError, OutputError, Settings


@pytest.fixture
def ingest(tmp_path):
    def read(text, **settings):
        (tmp_path / "input").write_bytes(text if isinstance(text, bytes) else text.encode())
        pipeline.ingest(tmp_path / "input", tmp_path / "store", Settings(**settings), force=True)
        return read_store(tmp_path / "store")

    return read


@pytest.mark.parametrize("case", sorted(folder.name for folder in JSOAR.iterdir()))
def test_jsoars_databases_print_in_soar_as_they_did_in_jsoar(case, tmp_path):
    def words(text):
        # The engines differ in the order of values, in how they write floats, and in how they name LTIs.
        # Soar calls an empty episode invalid.
        text = (text or "").replace("@B1", "@6").replace("@P1", "@7").replace("@T1", "@8")
        found = text[text.find("(") :].replace(")", " ) ").split() if "(" in text else []
        return sorted(
            f"{float(word):.5g}" if word.lstrip("-")[:1].isdigit() and word != "1e5" else word
            for word in found
        )

    pipeline.export(JSOAR / case / "store.db", tmp_path / "soar.db", to="soar")
    expected = (JSOAR / case / "printed.txt").read_text(encoding="utf-8").split("# episode ")[1:]
    found = printed(tmp_path / "soar.db", range(1, len(expected) + 1))
    assert list(map(words, found.values())) == list(map(words, expected))


@pytest.mark.parametrize(
    "file",
    [
        "graphs/input.epmem",
        "graphs/input.soar",
        "odd-values/input.epmem",
        "odd-values/input.soar",
        "include-keep/input.soar",
        "include-bar-exclude-foo/input.soar",
    ],
)
def test_text_gives_the_episodes_that_jsoar_stored(file, tmp_path):
    pipeline.ingest(JSOAR / file, tmp_path / "store")
    assert shapes(read_store(tmp_path / "store")) == shapes(read_database((JSOAR / file).parent / "store.db"))


ODD = [spell(each) for each in ("@id", "@@=1", "a.b", "", "x\r\ny|\\", "state", "b1", 5, 2.5, -1e-30, "世")]


@pytest.mark.parametrize("to", ["soar", "jsoar", "epmem", "jsonl"])
@fewer_jobs
@given(run=in_a_row(runs() | runs(attributes=[*ATTRIBUTES, *ODD], values=[*VALUES, *ODD])))
def test_histories_survive_a_round_trip(to, run):
    with recorded(run) as database:
        pipeline.export(database, database.parent / "exported", to=to)
        pipeline.ingest(database.parent / "exported", database.parent / "store")
        found = read_store(database.parent / "store")
    if to.endswith("soar"):
        assert found == run
    assert {e: shape(reachable(found[e])) for e in found} == {e: shape(reachable(run[e])) for e in run}


def test_a_chain_deeper_than_json_may_nest_reads_back(tmp_path):
    run = {1: {(node, "|next|", node + 1) for node in range(3000)} | {(3000, "|back|", 1500)}}
    with recorded(run) as database:
        pipeline.export(database, tmp_path / "deep.jsonl", to="jsonl")
    pipeline.ingest(tmp_path / "deep.jsonl", tmp_path / "store")
    assert read_store(tmp_path / "store") == run


@pytest.mark.parametrize("to", ["epmem", "jsonl"])
def test_the_rovers_windows_survive_the_loss_of_its_nodes(to, tmp_path):
    def spans(source):
        return (
            pipeline.windows(source, min_length=60)
            .select("path", "value", "first_episode", "length")
            .sort("*")
            .rows()
        )

    pipeline.export(RECORDINGS / "rover-149.db", tmp_path / "text", to=to)
    assert spans(tmp_path / "text") == spans(RECORDINGS / "rover-149.db")


@given(st.randoms())
def test_an_unchanged_object_keeps_its_node_whatever_the_order(rng):
    def episode(number):
        things = [{"size": 1, "part": {"part": {"id": n}}} for n in range(5)] + [
            {"size": 1, "part": {"tick": number}}
        ]
        things += [{"name": name, "age": number} for name in "ab"]
        rng.shuffle(things)
        return json.dumps(dict(rng.sample([("thing", things), ("clock", number)], 2)))

    with recorded({1: set()}) as database:
        file = database.with_suffix(".jsonl")
        file.write_text("\n".join(map(episode, range(8))))
        lengths = pipeline.sql(
            file, "select distinct length from windows where attribute not in ('clock', 'tick', 'age')"
        )
    assert lengths.rows() == [(8,)]


ONE, TWO = shapes(story((1, "0 a >1; 1 b x")))[0], shapes(story((1, "0 c 2")))[0]


@pytest.mark.parametrize(
    "text",
    [
        "{ {(<s> ^a.b x)} {(<s> ^c 2)} }",
        "{(<s> ^a <n>) (<n> ^b x x)}\n{(<s> ^c +002)}",
        "{{(<n> ^b x); (state <s> ^a <n>)} # note\n{(S1 ^c 2) (<x> ^loop <x>)}}",
        "epmem --add {(<s> ^a.b |x| ^smem.a 1)}\nepmem -a \\\n {(<s> ^c 2)}",
        'echo "epmem --add {(<s> ^no 1)}"\nepmem --add "(<s> ^a.b x)"; epmem --add "\n(<s> ^c 2)"',
        "sp {r (state <s> ^x |}|) # (cmd epmem --add |no|)\n--> (cmd epmem --add |{(<s> ^a.b \\|x\\|)} {(<s> ^c 2)}|)}",
        '{"a": {"b": ["x"], "none": null}}\n\n{"c": 2}',
        '{"a": {"@id": 1}, "@nodes": [{"@id": 1, "b": "x"}]}\n{"c": [[2], 2]}',
    ],
)
def test_each_way_to_write_two_episodes(text, ingest):
    assert shapes(ingest(text)) == [ONE, TWO]


@pytest.mark.parametrize(("values", "count"), [("null", "1 null,"), ("[null, null]", "2 nulls,")])
def test_a_warning_counts_the_nulls_that_were_skipped(values, count, tmp_path):
    (tmp_path / "run.jsonl").write_text(f'{{"a": 1, "b": {values}}}')
    assert f"skipped {count}" in epmill("ingest", tmp_path / "run.jsonl", "-o", tmp_path / "store").stderr


def test_json_keeps_its_types(ingest):
    found = ingest('{"v": [1, 1.0, "1", true, Infinity], "@=2": "n", "@timestamp": 3}')
    assert found[1] == {(0, "|v|", v) for v in ("1", "1.0", "|1|", "|true|", "inf")} | {
        (0, "2", "|n|"),
        (0, "|@timestamp|", "3"),
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{\n (<s> ^a 1\n (<t> ^b 2)}", r"input:3:2: expected a value, \^ or \)"),
        ("{(<s> ^a 1)\n  (<t> ^b 2)}", "input:2:4: nothing refers to this id"),
        ("{(state <s> ^a <t>) (state <t> ^b 2)}", "input:1:22: a second `state`"),
        ("{(<s> ^a 9223372036854775808)}", "input:1:10: the integer"),
        ("{(<s> ^a |open)}\n", "input:1:10: a string is never closed"),
        ("{{(<s> ^a 1)}", "expected { or }, but found the end"),
        ("{" * 100_000, "input:1:3: expected a clause"),
        ('\nepmem --add "(<s> ^a $x)"', "input:2:13: this episode needs a Tcl substitution"),
        ('epmem --add "(<s> ^a )"', "input:1:22: expected a value"),
        (
            "sp {r (state <s> ^x <x>)\n--> (cmd epmem --add |(<s> ^x | <x> |)|)}",
            "input:2:10: this episode is made as",
        ),
        ("epmem --add missing.epmem", "input:1:13: there is no file"),
        ("source input", "more than 50 deep"),
        (
            "epmem --add {(<s> ^a 1)}\nepmem --set exclusions a\nepmem --add {(<s> ^a 1)}",
            "input:3:13: the filters have",
        ),
        ("sp {r (state <s>) --> (<s> ^a 1)}", "runs no rules"),
        ("(<id0> ^io <id1> ^note at two)\n", "`epmem --print` text"),
        ('{"a": 1}\n{"a": }', "input:2:7: not JSON"),
        ('{\n  "a": 1\n}', "input:1:2: not JSON.*one whole object on each line"),
        ('[{"a": 1}]', "must be one JSON object"),
        ('{"a": 99999999999999999999}', "does not fit"),
        ('{"a": "\\ud800"}', "surrogate"),
        ('{"@episode": 5}\n{"@episode": 5}', "input:2:1: episode 5 follows 5"),
        ('{"a":' * 401 + "1" + "}" * 401, "nests more than 400"),
        ('{"a":' + "[" * 1_000_000, "nests more than 400"),
        ('{"a": 1}\n{"a": "' + "x" * 2**26, "input:2:1: the line is longer"),
        (b'{"a": 1}\n\0\0{"a": 2}', "input:2:1: a NUL byte"),
        ('{"a": 1}'.encode("utf-16"), "save it as UTF-8"),
        (gzip.compress(b'{"a": 1}\n' * 99, mtime=0)[:-12], "compressed file is truncated"),
    ],
    ids=lambda each: repr(each[:24]),
)
def test_an_error_gives_its_place(text, message, ingest):
    with pytest.raises(InputError, match=message):
        ingest(text)


def test_a_string_may_run_across_many_blocks(ingest):
    text = "line\n" * 200_000
    assert ingest(f"{{{{(<s> ^a |{text}| ^b 1)}} {{(<s> ^b 1)}}}}") == {
        1: {(0, "|a|", spell(text)), (0, "|b|", "1")},
        2: {(0, "|b|", "1")},
    }


SAMPLES = {
    "epmem": (JSOAR / "odd-values" / "input.epmem").read_text(encoding="utf-8"),
    "soar": (JSOAR / "include-keep" / "input.soar").read_text(encoding="utf-8")
    + 'sp {r (<s>) --> (cmd epmem --add |(<s> ^keep 世)|)}\nepmem --add "(<s> ^keep é)"\n',
    "jsonl": '{"név": "世界", "a": [{"@id": 1, "b": 2.5}, {"c": {"@id": 1}}]}\n{"@episode": 4, "a": [true, null]}\n',
    "trace": "".join(
        (RECORDINGS / "rover-149.log").read_text(encoding="utf-8").splitlines(keepends=True)[:140]
    ).replace("Rover One", "探査車 é"),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_files_as_people_save_them_give_the_same_store(name, ingest, tmp_path):
    def tables():
        return {
            file: digest for file, digest in hashes(tmp_path / "store").items() if file != "manifest.json"
        }

    text = SAMPLES[name]
    ingest(text)
    expected = tables()
    spaced = "\n\n" + text.replace(")\n", ")\n \n").replace("}\n", "}\n\n")
    for variant in (
        "\ufeff" + text,
        text.replace("\n", "\r\n"),
        spaced,
        text.rstrip(),
        gzip.compress(text.encode()),
    ):
        ingest(variant)
        assert tables() == expected
    epmill("ingest", "-", "-o", tmp_path / "store", "--force", input=text)
    assert tables() == expected


@pytest.mark.parametrize("name", SAMPLES)
def test_fuzzed_text_gives_a_store_or_a_clear_error(name, ingest):
    rng, outcomes = random.Random(name), set()
    for _ in range(80):
        data = bytearray(SAMPLES[name].encode())
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(data))
            other = rng.randrange(len(data))
            filler = rng.choice(
                [b"", bytes([rng.choice(b'(){}[]|^".\\#<>@\n 0\xff')]), data[other : other + 40], b"9" * 30]
            )
            data[at : at + rng.choice([0, 1, 1, 9])] = filler
        try:
            outcomes.add(bool(ingest(bytes(data))))
        except InputError as error:
            assert "input" in str(error)
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


def test_from_overrides_detection(ingest):
    assert shapes(ingest("(<id0> ^c 2)", input_format="epmem")) == [TWO]


def test_appending_continues_windows(tmp_path):
    lines = [
        json.dumps({"thing": [{"id": n} for n in order], "clock": t})
        for t, order in enumerate([(1, 2), (2, 1), (3, 2, 1), (2,)])
    ]
    for number, part in enumerate((lines[:1], lines[1:2], lines[2:])):
        (tmp_path / f"{number}.jsonl").write_text("\n".join(part))
        pipeline.ingest(tmp_path / f"{number}.jsonl", tmp_path / "store", append=True)
    found = pipeline.sql(
        tmp_path / "store",
        "select value, first_episode, last_episode from windows where attribute = 'id' order by 1",
    )
    assert found.rows() == [("1", 1, 3), ("2", 1, 4), ("3", 3, 3)]


def test_a_database_can_be_appended_and_an_archive_is_not_lost(tmp_path):
    first, second = RECORDINGS / "rover-149.db", JSOAR / "ltis" / "store.db"
    pipeline.ingest(first, tmp_path / "store")
    pipeline.ingest(second, tmp_path / "store", append=True)
    assert shapes(read_store(tmp_path / "store")) == shapes(read_database(first)) + shapes(
        read_database(second)
    )
    pipeline.evict(first, tmp_path / "kept", Settings(evict_age=5, archive=True))
    with pytest.raises(OutputError, match="is an archive"):
        pipeline.ingest(second, tmp_path / "kept", append=True)
