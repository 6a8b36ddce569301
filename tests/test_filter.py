import pytest
import reference
from hypothesis import given
from hypothesis import strategies as st
from places import JSOAR
from recordings import fewer_jobs, in_a_row, read_database, read_store, recorded, runs, shapes, story

from epmill import pipeline
from epmill.pipeline import Settings, SettingsError

NAMES = st.sampled_from(["a", "b", "c"])
PATHS = st.sampled_from([".a", ".b", "a.b", "b.*", "*.c", "a.**.c", "**.b.a", "*.*.a", "c.c.c"])


def filtered(run, include=(), exclude=()):
    with recorded(run) as database:
        pipeline.filter(database, database.parent / "out", Settings(include=include, exclude=exclude))
        return read_store(database.parent / "out")


@pytest.mark.parametrize("patterns", [NAMES, PATHS | NAMES], ids=["names", "paths"])
@given(run=runs(), data=st.data())
def test_filters_equal_the_reference(patterns, run, data):
    include = data.draw(st.lists(patterns, max_size=2))
    exclude = data.draw(st.lists(patterns, min_size=0 if include else 1, max_size=1 if include else 2))
    expected = {episode: reference.filtered(wmes, include, exclude) for episode, wmes in run.items()}
    assert filtered(run, include, exclude) == expected


@fewer_jobs
@given(in_a_row(runs()))
def test_without_filters_a_database_passes_through_whole(run):
    assert filtered(run) == run


@pytest.mark.parametrize(
    ("case", "include", "exclude"),
    [("include-keep", ["keep"], []), ("include-bar-exclude-foo", ["bar"], ["foo"])],
)
def test_the_examples_of_jsoars_documentation(case, include, exclude):
    whole = {
        "include-keep": "0 test >1; 0 stuff >2; 1 test 4; 2 keep >3; 2 do-not-keep >4",
        "include-bar-exclude-foo": "0 base >1; 1 bar >2; 1 jaz >3; 2 chef >4; 2 foo >5; "
        "4 x 3; 4 y 4; 4 foo 0; 5 x 5; 5 y 6; 3 x 1; 3 y 2",
    }
    result = filtered(story((1, whole[case])), include, exclude)
    assert shapes(result) == shapes(read_database(JSOAR / case / "store.db"))


def test_shared_nodes_follow_the_path_rule():
    result = filtered(read_database(JSOAR / "graphs" / "store.db"), ["keep"], ["secret"])
    assert [len(result[episode]) for episode in sorted(result)] == [3, 3, 2, 2, 4, 5, 1, 2, 0]


@pytest.mark.parametrize(
    ("pattern", "left"),
    [
        ("operator", {"5", "|5|", "|a.b|"}),
        ("|operator*|", {"|operator|", "5", "|5|", "|a.b|"}),
        ("5", {"|operator|", "|operator*|", "5", "|a.b|"}),
        (".5", {"|operator|", "|operator*|", "|a.b|"}),
        ("|a.b|", {"|operator|", "|operator*|", "5", "|5|"}),
    ],
)
def test_what_a_name_matches(pattern, left):
    run = {1: {(0, attribute, "1") for attribute in ("|operator|", "|operator*|", "5", "|5|", "|a.b|")}}
    assert {attribute for _, attribute, _ in filtered(run, exclude=[pattern])[1]} == left


@pytest.mark.parametrize("pattern", ["", "a..b", "a.", "operator*", "|a", "a|b", "***"])
def test_a_malformed_path_is_refused(pattern):
    with pytest.raises(SettingsError, match="not a name or a path"):
        Settings(exclude=[pattern])


def test_a_name_that_matches_nothing_is_mentioned(rover, tmp_path):
    counts = pipeline.filter(rover, tmp_path / "out", Settings(exclude=["sensros", "operator"]))
    assert (
        counts["notes"]["unmatched_names"]["messages"][0] == "rover.db has no attribute to match 'sensros'."
    )
