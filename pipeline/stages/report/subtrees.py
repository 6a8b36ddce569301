"""Which subtrees to show, of the thousands that a real agent has."""

from collections import defaultdict
from dataclasses import dataclass

from .figures import Growth, Subtree

_MAIN = 7
# A subtree with more than this of the whole, as `io` often has, says nothing until it is opened.
_NEARLY_ALL = 0.7
_LEAST_SHOWN = 0.002
_MOST_SIBLINGS = 12

_MEANINGS = {
    ".|operator*|": "proposed operators",
    ".operator": "the selected operator",
    "(episode numbers)": "the list of episodes",
    "(restarts)": "working memory stored anew in each trial",
    "(unreachable)": "fragments that the top state never reaches",
}

Children = dict[str | None, list[Subtree]]


@dataclass(frozen=True)
class Branch:
    """A line of the tree on the page, with those that it opens to."""

    subtree: Subtree
    kind: str | None
    """That of its own path, if it is a leaf."""
    branches: list["Branch"]
    rest: list[Subtree]
    """The children that are too small for a line each."""


def meaning(path: str) -> str | None:
    return _MEANINGS.get(path)


def children_of(subtrees: list[Subtree]) -> Children:
    children: Children = defaultdict(list)
    for each in subtrees:
        children[each["parent"]].append(each)
    return children


def main_subtrees(subtrees: list[Subtree]) -> list[Subtree]:
    """The largest few that do not overlap."""
    children = children_of(subtrees)
    found = children[None]
    while found[0]["share"] > _NEARLY_ALL and (below := _opened(found[0], children)):
        if sum(each["share"] for each in below) < found[0]["share"] / 2:
            break
        found = sorted(found[1:] + below, key=lambda each: -each["share"])
    return found[:_MAIN]


def heart_of(subtree: Subtree, children: Children) -> Subtree:
    """The deepest subtree that still has most of this one's bytes, which may be itself."""
    found = subtree
    while (below := _opened(found, children)) and below[0]["bytes"] > subtree["bytes"] / 2:
        found = below[0]
    return found


def _opened(subtree: Subtree, children: Children) -> list[Subtree]:
    """Its children, unless it is a list or a grid, where each step down shows only the same again."""
    below = children[subtree["path"]]
    return [] if below and f".{below[0]['step']}." in f".{subtree['path']}." else below


def tree_of(growth: Growth) -> tuple[list[Branch], list[Subtree]]:
    """The lines at the top of the tree, and the subtrees that are too small for one."""
    children = children_of(growth["subtrees"])
    kinds = {row["path"]: row["kind"] for row in growth["paths"]}

    def below(path: str | None) -> tuple[list[Branch], list[Subtree]]:
        shown = [each for each in children[path][:_MOST_SIBLINGS] if each["share"] >= _LEAST_SHOWN]
        return [
            Branch(each, None if children[each["path"]] else kinds.get(each["path"]), *below(each["path"]))
            for each in shown
        ], children[path][len(shown) :]

    return below(None)
