"""--by: what held in every episode of each combination of values."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from kernel import load_smem
from places import RECORDINGS
from recordings import recorded, story

from epmill import pipeline
from epmill.pipeline import InputError, Settings, SettingsError

VALUES = st.sets(st.sampled_from(["1", "2", "|x|"]), max_size=2)
SLOTS = [(0, "|k|"), (1, "|j|"), (0, "|c|"), (1, "|c|"), (2, "|c|")]
LINKS = {(0, "|a|", 1), (1, "|b|", 2)}
PREFIXES = {0: (), 1: ("|a|",), 2: ("|a|", "|b|")}


def by(run, paths, threshold):
    with recorded(run) as database:
        pipeline.consolidate(database, database.with_suffix(".soar"), Settings(by=paths, threshold=threshold))
        return load_smem(database.with_suffix(".soar"))


def leaves(smem, lti, steps=()):
    for name, values in smem.get(lti, {}).items():
        for value in values:
            yield from leaves(smem, value, (*steps, name)) if value[0] == "@" else [(*steps, name, value)]


@given(st.lists(st.tuples(*[VALUES] * len(SLOTS)), min_size=1, max_size=4), st.integers(1, 3), st.data())
def test_contexts_equal_a_plain_intersection(scenes, threshold, data):
    played = data.draw(st.lists(st.sampled_from(scenes), min_size=1, max_size=12))
    episodes = [
        {(*slot, v) for slot, values in zip(SLOTS, each, strict=True) for v in values} for each in played
    ]
    contexts = {}
    for wmes in episodes:
        values = frozenset((name, value) for _, name, value in wmes if name != "|c|")
        if len({name for name, _ in values}) == 2:
            contexts.setdefault(values, []).append({(*PREFIXES[node], *rest) for node, *rest in wmes})
    every = [facts for each in contexts.values() for facts in each]
    common = set.intersection(*every) if len(every) >= threshold else set()
    expected = [
        {*values, *(fact for fact in set.intersection(*each) - common if "|c|" in fact)}
        for values, each in contexts.items()
        if len(each) >= threshold
    ]
    smem = by({number: wmes | LINKS for number, wmes in enumerate(episodes, 1)}, ".k,a.j", threshold)
    assert set(leaves(smem, "@epmill-top")) == common
    found = [set(leaves(smem, lti)) for lti in smem if "-context-" in lti]
    assert sorted(map(sorted, found)) == sorted(map(sorted, expected))


def test_a_context_names_the_members_of_a_set_by_their_key():
    def scene(hour, door):
        return (
            2,
            f"0 hour {hour}; 0 room >1; 0 room >2; 1 number 1; 2 number 2; 1 door {door}; 2 door open; 1 size 9",
        )

    smem = by(story(scene(1, "open"), scene(2, "shut")), ".hour", 2)
    night = next(lti for lti, slots in smem.items() if slots.get("|hour|") == ["2"])
    assert set(leaves(smem, night)) == {
        ("|hour|", "2"),
        ("|room|", "|number|", "1"),
        ("|room|", "|door|", "|shut|"),
    }


def test_what_cannot_go_with_contexts_is_refused(tmp_path):
    source = RECORDINGS / "rover-149.db"
    for settings, message in (
        ({"by": "a.x,b.x"}, "last step"),
        ({"by": "a.*"}, "last step"),
        ({"by": "a.x", "ledger": "l"}, "--ledger does not apply"),
        ({"by": "a.x", "mode": "scan"}, "--by does not apply"),
    ):
        with pytest.raises(SettingsError, match=message):
            Settings(**settings)
    with pytest.raises(SettingsError, match="one run"):
        pipeline.consolidate([source, source], tmp_path / "s.soar", Settings(by="a.x"))
    counts = pipeline.consolidate(
        source, tmp_path / "s.soar", Settings(by="nothing"), ledger_out=tmp_path / "l"
    )
    assert "nothing at nothing" in counts["notes"]["unmatched_names"]["messages"][0]
    with pytest.raises(InputError, match="written with --by"):
        pipeline.consolidate(source, tmp_path / "t.soar", Settings(ledger=tmp_path / "l"))
