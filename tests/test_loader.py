"""load.soar works whatever the agent set up first, in each engine, and takes nothing from it."""

import re
import shutil
import sqlite3
from contextlib import closing

import pytest
from kernel import load_smem, read_smem, soar
from older_soar import in_soar_963
from places import AGENTS, JSOAR, RECORDINGS
from recordings import read_database, story, write_database
from running import WINDOWS, epmill, not_on_windows

from epmill import pipeline
from epmill.pipeline import InputError, OutputError, Settings
from epmill.pipeline.text.paths import quoted, sourceable

ROVER = RECORDINGS / "rover-149.db"

# Keeps the first LTI that has ^door on its state, so that its episodes mark it.
HOLDER = [
    "sp {ask (state <s> ^superstate nil ^smem.command <c>) --> (<c> ^query.door <any>)}",
    "sp {hold (state <s> ^smem.result.retrieved <r>) --> (<s> ^held <r>)}",
    "soar wait-snc on",
    "epmem --set trigger dc",
]


def night(source, out, **settings):
    return pipeline.run(source, out, Settings(**{"report": False, "threshold": 3, **settings}))


def load(out):
    return f"source {sourceable(out / 'load.soar')}"


def commands(file):
    return [line for line in file.read_text().splitlines() if not line.startswith("#")]


def query(file, sql):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(sql).fetchall()


def marks(database):
    tables = (f"select lti_id from epmem_wmes_identifier_{kind}" for kind in ("now", "point", "range"))
    return {lti for (lti,) in query(database, " union ".join(tables)) if lti}


def ltis_of(printed):
    """What `print @` shows, as {number: WMEs}."""
    return {int(number): wmes for number, wmes in re.findall(r"\(@(\d+)([^\[]*)", printed)}


def on_disk(file):
    return ["smem --set database file", f"smem --set path {quoted(file)}"]


def doors(file):
    return sorted(slots["|door|"] for slots in read_smem(file).values() if "|door|" in slots)


@pytest.fixture
def two_nights(tmp_path):
    """A room whose door is open on the first night, and shut on the second."""
    room = "0 room >1; 1 number 7; 1 door "
    run = story((5, room + "open"), (5, room + "shut"))
    first = write_database({episode: run[episode] for episode in range(1, 6)}, tmp_path / "1.db")
    return first, write_database(run, tmp_path / "2.db")


@pytest.mark.parametrize("own", [[], ["epmem --set database file", "epmem --set path own.db"]], ids=str)
def test_an_open_epmem_is_switched(own, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    night(ROVER, tmp_path / "out", evict_age=20, consolidate=False)
    with soar() as agent:
        agent.source(AGENTS / "rover.soar")
        agent(*own, "epmem --set trigger dc", "epmem --set learning on", "run 11", load(tmp_path / "out"))
        assert "^clock" in agent("epmem --print 149")
        agent("run 5", "epmem --close")
    run = read_database(tmp_path / "out" / "compacted.db")
    assert sorted(run) == list(range(130, 155))
    assert len(run[154]) == len(read_database(ROVER)[15])
    if own:
        assert len(read_database(tmp_path / "own.db")) == 10


@pytest.mark.parametrize("opened", [[], ["smem --add {(<b> ^mine 2)}"]], ids=["shut", "open"])
def test_the_agent_keeps_its_own_smem_at_a_relative_path(opened, two_nights, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    night(two_nights[0], "nights/out")
    # An smem that is open stays the agent's, wherever Soar runs.
    home = tmp_path / "elsewhere" if opened else tmp_path
    home.mkdir(exist_ok=True)
    monkeypatch.chdir(home)
    with soar() as agent:
        agent(*on_disk("own.db"), "smem --add {(<a> ^mine 1)}")
    written = sorted((tmp_path / "nights" / "out").iterdir())
    with soar() as agent:
        agent(*on_disk("own.db"), *opened, load(tmp_path / "nights" / "out"))
        assert agent("pwd").strip() == agent("dirs").strip() == home.as_posix()
    smem = read_smem("own.db")
    assert (smem["@1"], len(smem), doors("own.db")) == ({"|mine|": ["1"]}, 3 + len(opened), [["|open|"]])
    assert sorted((tmp_path / "nights" / "out").iterdir()) == written


def test_an_smem_on_disk_loses_what_the_second_night_retracts(two_nights, tmp_path):
    night(two_nights[0], tmp_path / "one")
    night(two_nights[1], tmp_path / "two", ledger=tmp_path / "one" / "ledger.parquet")
    for out, smem in (("one", "kept.db"), ("two", "kept.db"), ("two", "fresh.db")):
        with soar() as agent:
            agent(*on_disk(tmp_path / smem), load(tmp_path / out))
    assert doors(tmp_path / "kept.db") == [["|shut|"]]
    assert read_smem(tmp_path / "kept.db") == read_smem(tmp_path / "fresh.db")


@pytest.mark.parametrize("own", [[], ["smem --add {(<a> ^mine 1)}"], ["smem --set append off"]], ids=str)
def test_a_copy_of_the_smem_that_was_given_is_opened(own, with_ltis, copy, tmp_path):
    smem = copy(with_ltis.parent / "smem.db")
    given, before = smem.read_bytes(), read_smem(smem)
    night(with_ltis, tmp_path / "out", smem=smem, key="number")
    with soar() as agent:
        agent(*own, load(tmp_path / "out"))
    after = read_smem(tmp_path / "out" / "smem.db")
    (fruit,) = after["@epmill-top"]["|fruit|"]
    assert after[fruit] == {**before[fruit], "|ripe|": ["|yes|"]}
    assert smem.read_bytes() == given


KNOWLEDGE = "smem --add {(<a> ^mine 1) (<b> ^door open ^of <a>)}"
ROOM = "sp {room (state <s> ^superstate nil) --> (<s> ^room <r>) (<r> ^door open ^number 7)}"


def found_by(agent, cue):
    """The WMEs of the LTI that a query gets."""
    return re.search(r"\(@\S+ ([^\[)]*)", agent(f"smem --query {{(<q> {cue})}}"))[1].split()


def with_own_ltis(folder, *setup):
    with soar() as agent:
        agent(*setup, "smem --set learning on", KNOWLEDGE, ROOM, *HOLDER)
        agent.record_into(folder / "first.db")
        agent("run 12", "epmem --close")
    return folder / "first.db"


@pytest.mark.parametrize("settings", [{}, {"dialect": "portable"}, {"mode": "scan", "interval": 4}], ids=str)
def test_a_script_displaces_none_of_the_agents_own_ltis(settings, tmp_path):
    out = tmp_path / "out"
    said = epmill(
        "run", with_own_ltis(tmp_path), "-o", out, "--no-report", "--threshold", 3, *flags(settings)
    )
    assert f"source {sourceable(out / 'before.soar')}, then source the agent" in said.stdout
    with soar() as agent:
        agent(KNOWLEDGE, f"source {sourceable(out / 'consolidated.soar')}")
        assert "@1" not in found_by(agent, "^door open")
    with soar() as agent:
        assert "adds none" in agent(KNOWLEDGE, load(out))
        assert len(ltis_of(agent("print @"))) == 2
    with soar() as agent:
        agent(f"source {sourceable(out / 'before.soar')}", KNOWLEDGE, load(out))
        assert found_by(agent, "^door open") == ["^door", "open", "^of", "@1"]
        assert "^door" in found_by(agent, "^number 7")
    heading = (out / "consolidated.soar").read_text(encoding="utf-8")
    numbering = re.search("`(smem --set initial-variable-id) (\\d+)`", heading)
    with soar() as agent:
        agent(numbering[0].strip("`"), f"source {sourceable(out / 'consolidated.soar')}", f"{numbering[1]} 1")
        agent(KNOWLEDGE)
        assert found_by(agent, "^door open") == ["^door", "open", "^of", "@1"]


def flags(settings):
    return [word for name, value in settings.items() for word in (f"--{name}", value)]


def test_a_script_displaces_nothing_in_an_smem_on_disk_night_after_night(tmp_path):
    source, smem = with_own_ltis(tmp_path, *on_disk(tmp_path / "own.db")), tmp_path / "own.db"
    # The agent's retrieval made its LTI the most active. One that was never retrieved is the harder case.
    smem.unlink()
    with soar() as agent:
        agent(*on_disk(smem), KNOWLEDGE)
    for out in (tmp_path / "one", tmp_path / "two"):
        night(source, out, smem=smem)
        with soar() as agent:
            agent("smem --set activate-on-query off", load(out))
            assert found_by(agent, "^door open") == ["^door", "open", "^of", "@1"]
            assert "^door" in found_by(agent, "^number 7")
        source, smem = out / "compacted.db", out / "smem.db"


def test_a_loader_says_what_it_opened_and_stops_in_a_folder_that_was_moved(tmp_path):
    night(ROVER, tmp_path / "out", consolidate=False)
    shutil.copytree(tmp_path / "out", tmp_path / "trial")
    with soar() as agent:
        assert f"is now {(tmp_path / 'out' / 'compacted.db').as_posix()}" in agent(load(tmp_path / "trial"))
    (tmp_path / "out").rename(tmp_path / "moved")
    with soar() as agent:
        assert not agent.attempt(load(tmp_path / "moved"))[0]


@pytest.mark.parametrize("settings", [{}, {"dialect": "portable"}, {"mode": "scan", "interval": 4}], ids=str)
def test_a_mark_names_the_same_object_or_nothing(settings, tmp_path):
    def session(*setup):
        with soar() as agent:
            agent(*HOLDER, *setup)
            held = ltis_of(agent("print @"))
            agent("run 12", "epmem --close")
        return held

    first = tmp_path / "first.db"
    setup = ["epmem --set database file", f"epmem --set path {quoted(first)}", "epmem --set learning on"]
    meant = session(*setup, "smem --set learning on", "smem --add {(<a> ^mine 1) (<b> ^door open ^of <a>)}")
    source, ledger = first, None
    for out in (tmp_path / name for name in ("one", "two", "three")):
        night(source, out, ledger=ledger, **settings)
        source, ledger, marked = out / "compacted.db", out / "ledger.parquet", marks(out / "compacted.db")
        held = session(f"source {sourceable(out / 'before.soar')}", load(out))
        assert marked and held
        assert all(held[lti] == meant[lti] for lti in marked & held.keys())
        assert marks(source) > marked
        meant |= held


@pytest.mark.parametrize("settings", [{}, {"dialect": "portable"}, {"mode": "scan"}], ids=str)
def test_each_load_of_a_script_gives_the_same_numbers(settings, tmp_path):
    night(ROVER, tmp_path / "out", export=False, **settings)
    loads = []
    for rules in (None, "rover.soar"):
        with soar() as agent:
            if rules:
                agent.source(AGENTS / rules)
                agent("run 20")
            agent(load(tmp_path / "out"))
            loads.append(agent("print @"))
    first = ltis_of(loads[0])
    assert len(first) > 60
    # This top state has no constants, so two variables first appear in one link, and Soar numbers those in any order.
    swapped = re.sub(r"(?<=@10000000)[01]\b", lambda found: str(1 - int(found[0])), loads[1])
    assert first == ltis_of(loads[1]) or ("dialect" in settings and first == ltis_of(swapped))


def test_the_script_alone_avoids_marks_even_when_their_episodes_are_evicted(with_ltis, tmp_path):
    night(with_ltis, tmp_path / "one", exclude="fruit")
    night(tmp_path / "one" / "compacted.db", tmp_path / "two", ledger=tmp_path / "one" / "ledger.parquet")
    assert not marks(tmp_path / "one" / "compacted.db")
    with soar() as agent:
        agent.source(tmp_path / "two" / "complete.soar")
        assert min(ltis_of(agent("print @"))) > max(marks(with_ltis))


def in_963(*commands):
    results = in_soar_963(*commands)
    assert all(done for done, _ in results), results
    return results[-1][1]


def test_two_nights_in_soar_963(tmp_path):
    rules = [f"source {sourceable(AGENTS / 'rover.soar')}", "epmem --set trigger dc"]
    first, one, two = tmp_path / "first.db", tmp_path / "one", tmp_path / "two"
    setup = ["epmem --set database file", f"epmem --set path {quoted(first)}", "epmem --set learning on"]
    in_963(*rules, *setup, "run 81", "epmem --close")

    night(first, tmp_path / "aliases")
    ((done, said),) = in_soar_963(load(tmp_path / "aliases"))
    assert not done and "--dialect portable" in said

    night(first, one, dialect="portable", evict_age=10)
    assert in_963(*rules, load(one), "run 41", "epmem --close", "print @").count("^door") == 60
    summary = night(one / "compacted.db", two, ledger=one / "ledger.parquet")
    assert (summary["after"]["last_episode"], summary["notes"]["whole_script"]["count"]) == (120, 1)
    held = in_963(*rules, load(two), "run 6", "epmem --close", "print @")
    assert (held.count("^door"), len(ltis_of(held))) == (60, summary["consolidation"]["objects"])
    assert max(read_database(two / "compacted.db")) == 125


@pytest.mark.parametrize("engine", ["9.6.3", "current"])
def test_an_smem_without_aliases_gets_numbers_over_two_nights(engine, two_nights, tmp_path):
    def session(*commands):
        if engine == "9.6.3":
            return in_963(*commands)
        with soar() as agent:
            return agent(*commands)

    smem, one, two = tmp_path / "smem.db", tmp_path / "one", tmp_path / "two"
    in_963(*on_disk(smem), "smem --add {(<a> ^mine 1)}")
    with pytest.raises(InputError, match="cannot keep aliases"):
        night(two_nights[0], one, smem=smem, dialect="soar")
    night(two_nights[0], one, smem=smem)
    session(load(one), "smem --add {(<a> ^mine 2)}")
    session(load(one), "smem --add {(<a> ^mine 3)}")
    smem = one / "smem.db"
    assert doors(smem) == [["|open|"]]
    assert "earlier_script_in_smem" in night(two_nights[1], tmp_path / "blind", smem=smem)["notes"]

    night(two_nights[1], two, smem=smem, ledger=one / "ledger.parquet")
    session(load(two))
    smem = two / "smem.db"
    held = read_smem(smem)
    (room,) = (slots["|room|"][0] for slots in held.values() if "|room|" in slots)
    assert (len(held), held[room]) == (5, {"|number|": ["7"], "|door|": ["|shut|"]})
    night(two_nights[1], tmp_path / "three", smem=smem, ledger=two / "ledger.parquet")
    assert commands(tmp_path / "three" / "consolidated.soar") == []


def test_odd_symbols_reach_soar_963_in_a_numbered_script(odd, tmp_path):
    in_963(*on_disk(tmp_path / "smem.db"), "smem --init")
    night(odd, tmp_path / "numbered", smem=tmp_path / "smem.db", export=False)
    in_963(load(tmp_path / "numbered"))
    pipeline.consolidate(odd, tmp_path / "aliases.soar")
    found, expected = (
        [slots for slots in smem.values() if "|pi|" in slots]
        for smem in (read_smem(tmp_path / "numbered" / "smem.db"), load_smem(tmp_path / "aliases.soar"))
    )
    if WINDOWS:  # There, 9.6.3 reads only integers of 32 bits.
        del found[0]["|big|"], expected[0]["|big|"]
    assert found == expected != []


def test_variables_cannot_be_found_again_in_an_smem(two_nights, with_ltis, tmp_path):
    night(two_nights[0], tmp_path / "one", dialect="portable")
    given = {"ledger": tmp_path / "one" / "ledger.parquet", "smem": with_ltis.parent / "smem.db"}
    with pytest.raises(InputError, match="Leave out --smem"):
        night(two_nights[1], tmp_path / "two", **given)
    assert not (tmp_path / "two").exists()


def test_jsoar_gets_variables_on_every_night_and_no_letter_that_a_mark_has(copy, tmp_path):
    source, one, two = copy(JSOAR / "ltis" / "store.db"), tmp_path / "one", tmp_path / "a+b %41"
    query(source, "update epmem_lti set soar_letter = unicode('O') where soar_letter = unicode('P')")
    night(source, one, threshold=2)
    night(one / "compacted.db", two, threshold=2, ledger=one / "ledger.parquet")
    for script in (one / "consolidated.soar", two / "consolidated.soar", two / "complete.soar"):
        text = "\n".join(commands(script))
        assert text.startswith('smem --add "') and "@" not in text
        assert set(re.findall(r"<([a-z])\d+>", text)) == {"a"}
    assert len(load_smem(two / "consolidated.soar")) == len(load_smem(one / "consolidated.soar")) > 1
    loader = commands(two / "load.soar")
    assert loader[2] == "epmem --set append-database on"
    assert f'epmem --set path "{tmp_path.as_posix()}/a%2Bb %2541/compacted.db"' in loader


def test_soar_95_gets_its_own_settings_on_every_night(copy, tmp_path):
    source = copy(JSOAR / "ltis" / "store.db")
    query(source, "drop index epmem_symbols_str_const")
    query(source, "create unique index symbols_str_const on epmem_symbols_string (symbol_value)")
    night(source, tmp_path / "one")
    night(tmp_path / "one" / "compacted.db", tmp_path / "two")
    night(tmp_path / "two" / "store", tmp_path / "three")
    loader = commands(tmp_path / "three" / "load.soar")
    assert loader[2:5] == ["epmem --close", "epmem --set append on", "epmem --set database file"]
    assert not re.search("append-database|initial-variable-id", "".join(loader))
    pipeline.export(source, tmp_path / "jsoar.db", to="jsoar")
    night(tmp_path / "jsoar.db", tmp_path / "four")
    assert commands(tmp_path / "four" / "load.soar")[2] == "epmem --set append-database on"


def test_a_folder_may_have_spaces_and_accents(two_nights, tmp_path, monkeypatch):
    out = tmp_path / "mon été" / "a+b é [$x];#"
    out.parent.mkdir()
    monkeypatch.chdir(out.parent)
    for force in (False, True):
        pipeline.run(two_nights[0], out, Settings(report=False, threshold=3), force=force)
    night(two_nights[0], tmp_path / "plain")
    script = (out / "consolidated.soar").read_bytes()
    assert script == (tmp_path / "plain" / "consolidated.soar").read_bytes() and b"\r" not in script
    for folder, command in ((tmp_path, load(out)), (out, "source load.soar")):
        monkeypatch.chdir(folder)
        with soar() as agent:
            agent(command)
            assert "^door open" in agent("epmem --print 5")
            assert "^door open" in agent("print @")


@not_on_windows("has no quotes or backslashes in names")
def test_any_folder_that_soar_can_source_from_will_do(two_nights, tmp_path):
    night(two_nights[0], tmp_path / 'a+b "é" [$x];#')
    with soar() as agent:
        agent(rf'source "{tmp_path}/a+b \"é\" [$x];#/load.soar"')
        assert "^door open" in agent("epmem --print 5")
        assert "^door open" in agent("print @")
    with pytest.raises(OutputError, match="backslash"):
        night(two_nights[0], tmp_path / "back\\slash" / "out")
    assert not (tmp_path / "back\\slash").exists()
