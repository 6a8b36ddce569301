"""The first two promises of graph mode, as docs/semantic-memory.md states them. They hold whatever the keys are."""

import sys
from collections import defaultdict

import polars as pl
from hypothesis import strategies as st
from recordings import runs

DATE, TOP = "|epmill-last-seen|", "@epmill-top"

NAMED_RUNS = runs(attributes=["|a|", "|b|", "|id|"])
KEYS = st.lists(st.sampled_from(["a", "b", "id", "a.b", "b.id", "a.a.id"]), max_size=3)


def things_in(ledger):
    rows = pl.read_parquet(ledger)
    described = pl.concat([rows["about"], rows["about_value"]]).drop_nulls().struct.unnest()
    return set(described.filter("is_thing")["object"])


def assert_is_true(smem, things, episode, last):
    """`episode(n)` gives the WMEs of episode n. Returns the things that have left, by their dates."""
    left = defaultdict(set)
    for lti, slots in smem.items():
        if DATE in slots:
            (date,) = slots[DATE]
            assert lti in things and int(date) < last
            left[int(date)].add(lti)
    written = {*smem, *(value for slots in smem.values() for values in slots.values() for value in values)}
    present = (things & written).difference(*left.values())
    described = set()
    for number, roots in [(last, present), *left.items()]:
        graph = with_roles_and_parts(smem, roots, things)
        assert is_subgraph(graph, episode(number)), (number, graph, episode(number))
        described |= {lti for lti, _, _ in graph} | roots
    assert described >= smem.keys()
    return left


def with_roles_and_parts(smem, roots, things):
    """The WMEs of some things and of all that they lead to, short of any other thing."""
    wmes, queue, seen = set(), sorted(roots), set(roots)
    for lti in queue:
        for attribute, values in smem.get(lti, {}).items():
            for value in values:
                if attribute != DATE and (value in roots or value not in things):
                    wmes.add((lti, attribute, value))
                    if value[0] == "@" and value not in seen:
                        seen.add(value)
                        queue.append(value)
    # One that has nothing but links to other things is described by that.
    return wmes | {(lti, None, None) for lti in seen}


def is_subgraph(graph, episode):
    """Whether each LTI can be a node of its own, on which all its WMEs are."""
    having, children = defaultdict(set), defaultdict(set)
    for node, attribute, value in episode:
        having[attribute, value].add(node)
        children[node, attribute].add(value)
    nodes = {0} | {each for wme in episode for each in wme[::2] if isinstance(each, int)}
    choices = {lti: {0} if lti == TOP else nodes for lti, _, _ in graph}
    neighbours = defaultdict(list)
    for lti, attribute, value in graph:
        if value and value[0] == "@":
            neighbours[lti].append((value, lambda node, name=attribute: children[node, name]))
            neighbours[value].append((lti, lambda node, name=attribute: having[name, node]))
        elif value:
            choices[lti] = choices[lti] & having[attribute, value]

    def narrowed(choices, changed):
        choices = dict(choices)
        while changed:
            lti = changed.pop()
            for other, beside in neighbours[lti]:
                left = choices[other] & set().union(*map(beside, choices[lti]))
                if len(left) < len(choices[other]):
                    choices[other] = left
                    changed.add(other)
        return choices

    def completes(choices):
        sure = [min(each) for each in choices.values() if len(each) == 1]
        if not all(choices.values()) or len(set(sure)) < len(sure):
            return False
        open_ltis = [lti for lti in choices if len(choices[lti]) > 1]
        if not open_ltis:
            return True
        lti = min(open_ltis, key=lambda each: (len(choices[each]), each))
        free = sorted(choices[lti].difference(sure))
        return any(completes(narrowed(choices | {lti: {node}}, {lti})) for node in free)

    sys.setrecursionlimit(max(sys.getrecursionlimit(), 3 * len(choices) + 1000))
    return completes(narrowed(choices, set(choices)))
