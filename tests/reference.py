"""The rules of filters, windows and trials, one episode at a time, as plainly as they can be put."""

import re
from collections import defaultdict
from functools import cache
from itertools import groupby

from recordings import unspell


@cache
def matches(pattern, path):
    """Whether a filter's name or path matches exactly this tuple of attributes."""
    if "." not in pattern and "*" not in pattern:
        return path[-1] == f"|{pattern}|" or (pattern, path[-1]) == ("operator", "|operator*|")
    parts = {"*": r"[^/]+/", "**": r"([^/]+/)*", "operator": r"operator\*?/"}
    regex = "".join(parts.get(step, f"{step}/") for step in pattern.lstrip(".").split("."))
    return bool(re.fullmatch(regex, "".join(f"{unspell(attribute)}/" for attribute in path)))


def paths(wmes, include, exclude):
    """Yield each allowed step as (position, WME, next position).

    A position is a node, whether an inclusion has been met, and the path so far. The patterns of the tests
    see no more of a path than its first three and last three attributes, so the rest is left out.
    """
    todo = [(0, not include, ())]
    seen = set(todo)
    while todo:
        node, met, path = position = todo.pop()
        for triple in wmes:
            if triple[0] == node:
                longer = (*path, triple[1])
                if any(matches(pattern, longer) for pattern in exclude):
                    continue
                now_met = met or any(matches(pattern, longer) for pattern in include)
                after = (triple[2], now_met, longer[:3] + longer[3:][-2:])
                yield position, triple, after
                if isinstance(triple[2], int) and triple[2] != 0 and after not in seen:
                    seen.add(after)
                    todo.append(after)


def filtered(wmes, include, exclude):
    steps = list(paths(wmes, include, exclude))
    good = {after for _, _, after in steps if after[1]}
    while more := {before for before, _, after in steps if after in good} - good:
        good |= more
    return {triple for _, triple, after in steps if after in good}


def stretches(positions, gap=0):
    """The longest runs of some positions, as (first, last)."""
    found = []
    for position in sorted(positions):
        if found and position - found[-1][1] - 1 <= gap:
            found[-1][1] = position
        else:
            found.append([position, position])
    return [tuple(each) for each in found]


def windows(run):
    """Every window as (WME, first episode, last episode, length)."""
    episodes = sorted(run)
    return {
        (triple, episodes[lo], episodes[hi], hi - lo + 1)
        for triple in set().union(*run.values())
        for lo, hi in stretches(index for index, episode in enumerate(episodes) if triple in run[episode])
    }


def scan(run, threshold, interval):
    """The flat LTIs, each a sorted list of (attribute, value)."""
    age, taken, ltis = {}, set(), []
    for position, episode in enumerate(sorted(run), 1):
        age = defaultdict(int, {triple: age.get(triple, 0) + 1 for triple in run[episode]})
        if position % interval == 0:
            ripe = [t for t in age if isinstance(t[2], str) and age[t] >= threshold and "||" not in t]
            fresh = sorted(set(ripe) - taken)
            taken |= set(fresh)
            ltis += [[triple[1:] for triple in group] for _, group in groupby(fresh, key=lambda t: t[0])]
    return sorted(ltis)
