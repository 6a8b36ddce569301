import pytest
import reference
from hypothesis import given
from hypothesis import strategies as st
from recordings import reachable, read_database, recorded, runs, story

from epmill import pipeline
from epmill.pipeline import Settings


def listed(frame):
    rows = frame.select("node", "path", "value", "child", "first_episode", "last_episode", "length").rows()
    return {
        ((node, f"|{path.split('.')[-1]}|", child if value is None else value), *span)
        for node, path, value, child, *span in rows
    }


@given(runs())
def test_windows_equal_the_reference(run):
    with recorded(run) as database:
        frame = pipeline.windows(database, Settings(threshold=3))
    assert listed(frame) == reference.windows(run)
    assert frame.height == len(reference.windows(run))


def test_a_window_runs_on_when_its_lti_changes(with_ltis):
    expected = {each for each in reference.windows(read_database(with_ltis)) if each[0][1] == "|fruit|"}
    found = listed(pipeline.windows(with_ltis, paths=[".fruit"]))
    assert {each for each in found if each[0][1] == "|fruit|"} == expected


RUN = story(
    (4, "0 floor 1; 0 door open; 0 item >1; 1 id 1; 1 size 1; 1 kind k; 0 type state"),
    (2, "0 floor 1; 0 door shut; 0 item >1; 1 id 2; 1 size 2; 1 kind k; 0 type state"),
    (2, "0 floor 1; 0 door shut; 0 item >1; 1 id 3; 1 size 3; 1 kind j; 9 lost 1"),
    (2, "0 floor 1; 0 door ajar; 0 item >1; 1 id 4; 1 size 4; 1 kind j"),
)


@pytest.mark.parametrize(
    ("path", "value", "state", "why"),
    [
        (".floor", "1", "written", "held for 10 episodes in a row"),
        (".door", "|shut|", "superseded", "it was no longer so when its object was last seen"),
        (".door", "|ajar|", "unqualified", "too short: 2 episodes, of 3 needed"),
        (
            "item.kind",
            "|j|",
            "unqualified",
            "the node was recycled: at most 2 episodes on one object, of 3 needed",
        ),
        (".type", "|state|", "skipped", "the architecture made it; see --architecture"),
        ("lost", "1", "unqualified", "the top state does not reach it"),
    ],
)
def test_windows_explains(path, value, state, why):
    with recorded(RUN) as database:
        frame = pipeline.windows(database, Settings(threshold=3), paths=[path])
    assert frame.filter(value=value).select("state", "why").rows() == [(state, why)]


def test_windows_explains_scans():
    with recorded(RUN) as database:
        frame = pipeline.windows(database, Settings(mode="scan", threshold=3, interval=7), paths=["door"])
    assert dict(frame.select("value", "why").rows()) == {
        "|open|": "no scan fell in it once it was 3 episodes long",
        "|shut|": "taken by the scan after episode 7",
        "|ajar|": "too short: 2 episodes, of 3 needed",
    }


def test_windows_are_chosen_by_path_and_length(rover):
    frame = pipeline.windows(rover, paths=["sensors.*.metres", "operator.name"], min_length=7, max_length=59)
    assert set(frame["path"]) == {"sensors.range.metres", "|operator*|.name"}
    assert (frame["length"].min(), frame["length"].max()) == (7, 59)
    assert pipeline.windows(rover, limit=3)["length"].to_list() == [2000] * 3


@given(runs(), st.sampled_from(["a", ".b", "a.b", "*.c", "b.**.a"]))
def test_a_path_chooses_windows_by_every_route(run, path):
    def below(wmes):
        return {wme for _, wme, (_, met, _) in reference.paths(wmes, [path], []) if met}

    reached = {episode: below(wmes) for episode, wmes in run.items()}
    ever = set().union(*run.values())
    pathless = {wme for wme in ever - reachable(ever) if wme[1] == f"|{path}|"}
    with recorded(run) as database:
        found = listed(pipeline.windows(database, Settings(mode="scan"), paths=[path]))
    assert found == {
        (wme, first, last, length)
        for wme, first, last, length in reference.windows(run)
        if wme in pathless or any(wme in reached[episode] for episode in run if first <= episode <= last)
    }


def test_a_path_finds_a_node_that_is_named_by_another(rover):
    frame = pipeline.windows(rover, Settings(mode="scan"), paths=["self.at.number"])
    assert set(frame["path"]) == {"map.room.number"}
    assert frame.height == 60
