"""`check --against` where one side is text, which numbers its nodes in its own way."""

import json
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from places import AGENTS, FIXTURES, RECORDINGS
from test_trace import traced

from epmill import pipeline
from epmill.pipeline import Settings
from epmill.pipeline.stages.inspect.shapes import _Memory, _Pairing

LOG, DATABASE = RECORDINGS / "rover-149.log", RECORDINGS / "rover-149.db"


def both_ways(one, other):
    return pipeline.check(one, against=other).rows(), pipeline.check(other, against=one).rows()


def test_a_trace_equals_the_database_of_its_run(tmp_path):
    assert both_ways(LOG, DATABASE) == ([], [])
    pipeline.evict(LOG, tmp_path / "thinned", Settings(keep_every=4, exclude=["door"]))
    assert pipeline.check(tmp_path / "thinned", against=DATABASE).is_empty()
    pipeline.export(tmp_path / "thinned", tmp_path / "thinned.db", to="soar")
    assert pipeline.check(tmp_path / "thinned.db", against=DATABASE).is_empty()


@pytest.mark.parametrize(
    "rules", [FIXTURES / "errands.soar", AGENTS / "odd-symbols.soar", AGENTS / "orchard.soar"]
)
def test_substates_long_floats_and_ltis_raise_no_alarm(rules, tmp_path):
    log, database = traced(rules, tmp_path, "run 40")
    assert both_ways(log, database) == ([], pipeline.check(database).rows())


def test_a_real_difference_is_named(tmp_path):
    (tmp_path / "other.log").write_text(LOG.read_text().replace("^clock 77)", "^clock 7700)"))
    pipeline.export(tmp_path / "other.log", tmp_path / "other.db", to="soar")
    assert pipeline.check(tmp_path / "other.db", against=DATABASE).height == 2
    [lacking, lost], [reverse, _] = both_ways(tmp_path / "other.log", DATABASE)
    assert lacking[:2] == ("WMEs that the original lacks", 1)
    assert lacking[2].startswith("^|clock| 7700 in episode 137")
    assert lost[2] == reverse[2] == "^|clock| 77 in episode 137, the first that differs"


def test_values_that_changed_places_are_a_difference(tmp_path):
    for name, doors in (("a", ["open", "shut"]), ("b", ["shut", "open"])):
        rooms = [{"number": number, "door": door} for number, door in enumerate(doors)]
        (tmp_path / name).write_text(json.dumps({"room": rooms}))
    assert pipeline.check(tmp_path / "a", against=tmp_path / "b")["problem"].to_list() == [
        "WMEs on other nodes"
    ]


NODES = range(5)
_WMES = st.tuples(st.sampled_from(NODES), st.sampled_from(["sa", "sb"]), st.sampled_from([*NODES, "i1"]))


def renamed(wmes, order):
    names = dict(zip(NODES, [0, *order], strict=True))
    return {(names[node], attribute, names.get(value, value)) for node, attribute, value in wmes}


def reached(wmes):
    nodes = {0}
    for _ in NODES:
        nodes |= {value for node, _, value in wmes if node in nodes}
    return {wme for wme in wmes if wme[0] in nodes}


@given(
    st.lists(
        st.tuples(st.sets(_WMES, max_size=5), st.permutations(NODES[1:]), st.sets(_WMES, max_size=1)),
        min_size=20,
    )
)
def test_the_pairing_agrees_with_trying_every_one(steps):
    pairing, before = _Pairing(_Memory(rounded=False), _Memory(rounded=False)), (set(), set())
    for toggled, order, damage in steps:
        ours = before[0] ^ toggled
        now = (
            ours,
            renamed(ours, order if len(toggled) % 2 else NODES[1:]) ^ (damage if len(toggled) > 3 else set()),
        )
        batches = [
            [(-1, *wme) for wme in old - new] + [(1, *wme) for wme in new - old]
            for old, new in zip(before, now, strict=True)
        ]
        same = any(renamed(reached(now[0]), each) == reached(now[1]) for each in permutations(NODES[1:]))
        assert pairing.follow(*batches) == same
        if not same:
            return
        before = now
