"""The text readers work only on what changed, and give the episodes that reading each one whole gives."""

import json
import random
from unittest import mock

import pytest
from places import ROOT

from epmill import pipeline
from epmill.pipeline.stages.read import jsonl, matching, memory
from epmill.pipeline.stages.read.recorder import Nodes
from epmill.pipeline.text import clauses
from epmill.pipeline.text.graphs import Numbers
from epmill.pipeline.text.scanner import Scanner


class Recording:
    """Stands for a recorder, and holds the present episode."""

    def __init__(self):
        self.nodes, self.wmes = Nodes(), set()

    def add(self, wme):
        assert wme not in self.wmes
        self.wmes.add(wme)

    def remove(self, wme):
        self.wmes.remove(wme)
        if isinstance(wme[2], int):
            self.nodes.release(*wme)

    def store(self, *numbers, deliberate=False):
        pass


def drifting(seed):
    """Episodes as sets of WMEs, a few changes apart, with cycles, shared nodes and parts that hang on nothing."""
    rng, wmes = random.Random(seed), set()
    for _ in range(150):
        for _ in range(rng.randrange(4)):
            if len(wmes) > rng.randrange(30):
                wmes.remove(rng.choice(sorted(wmes, key=repr)))
            else:
                parent = rng.choice(sorted({0, *(value for *_, value in wmes if isinstance(value, int))}))
                wmes.add(
                    (parent, rng.choice(["sa", "sb"]), rng.choice([*range(8), "i1", "i2", "f1.0", "s)}"]))
                )
        if seed % 2:
            wmes = reached(wmes)
        yield set(wmes)


def reached(wmes):
    nodes = [0]
    for node in nodes:
        nodes += {value for parent, _, value in wmes if parent == node and isinstance(value, int)} - {*nodes}
    return {wme for wme in wmes if wme[0] in nodes}


def shape(wmes):
    """Equal for episodes that differ only in their nodes' numbers."""
    marks = {0: 1}
    for _ in range(6):
        marks = {
            node: hash(
                (
                    marks.get(node),
                    *sorted(hash((a, marks.get(v, type(v) is str and v))) for p, a, v in wmes if p == node),
                )
            )
            for node in {0, *(value for *_, value in wmes if isinstance(value, int))}
        }
    return len(wmes), sorted(marks.values())


def as_json(wmes):
    """Shared nodes have an "@id", and the rest none."""
    written = set()

    def nested(node):
        named = {"@id": node} if sum(value == node for *_, value in wmes) > bool(node) else {}
        if node not in written:
            written.add(node)
            for _, attribute, value in sorted((wme for wme in wmes if wme[0] == node), key=repr):
                item = (
                    nested(value)
                    if isinstance(value, int)
                    else {"i": int, "f": float, "s": str}[value[0]](value[1:])
                )
                named.setdefault(attribute[1:], []).append(item)
        return named

    return json.dumps(nested(0))


def as_clauses(wmes):
    def word(value):
        return f"<n{value}>" if isinstance(value, int) else f"|{value[1:]}|" if value[0] == "s" else value[1:]

    ordered = sorted(wmes, key=repr)
    return "{" + " ".join(f"({word(p)} ^{word(a)} {word(v)})" for p, a, v in ordered) + "}"


def graphs_from_json(run):
    lines = jsonl._Lines()
    for wmes in run:
        lines.read(as_json(wmes))
        yield lines.graph


def graphs_from_clauses(run):
    text = "{" + "\n".join(map(as_clauses, run)) + "}"
    return (graph for _, graph in clauses.episodes(Scanner.of_text(text), repeats=clauses.Repeats()))


def graphs_as_they_are(run):
    return (
        [[wme[1:] for wme in sorted(wmes, key=repr) if wme[0] == node] for node in range(8)] for wmes in run
    )


@pytest.mark.parametrize("graphs", [graphs_from_json, graphs_from_clauses, graphs_as_they_are])
@pytest.mark.parametrize("seed", range(8))
def test_each_episode_is_recorded_as_it_was_written(graphs, seed):
    run = [wmes if graphs is graphs_as_they_are else reached(wmes) for wmes in drifting(seed)]
    recording = Recording()
    episodes = matching.Episodes(recording)
    for wmes, graph in zip(run, graphs(run), strict=True):
        episodes.store(Numbers(), graph)
        assert shape(recording.wmes) == shape(reached(wmes))
    assert episodes.dropped == sum(len(wmes - reached(wmes)) for wmes in run)


@pytest.mark.parametrize("seed", range(8))
def test_a_trace_holds_what_its_top_state_reaches(seed):
    def triple(wme):
        return (*(f"S{each + 1}" if isinstance(each, int) else each[1:] for each in wme), "")

    recording, previous = Recording(), set()
    working = memory.WorkingMemory(recording, frozenset())
    for wmes in list(drifting(2 * seed))[:: seed % 3 + 1]:
        for wme in sorted(previous - wmes, key=repr):
            working.remove(triple(wme))
        for wme in sorted(wmes - previous, key=repr):
            working.add(triple(wme), "0")
        working.store(deliberate=False)
        assert shape(recording.wmes) == shape(reached(wmes))
        previous = wmes


@pytest.mark.parametrize("form", ["jsonl", "epmem"])
def test_the_rover_is_seldom_matched_whole(form, tmp_path):
    database, text = ROOT / "data" / "recordings" / "rover-149.db", tmp_path / "rover"
    pipeline.export(database, text, to=form)
    whole = matching.Episodes._match
    with mock.patch.object(matching.Episodes, "_match", autospec=True, side_effect=whole) as matched:
        pipeline.ingest(text, tmp_path / "store")
    assert matched.call_count < 70
