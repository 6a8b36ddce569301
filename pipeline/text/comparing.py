"""Comparing small graphs whose nodes have no names in common."""

from collections.abc import Iterable

from .cues import Steps, path_text, word_of
from .graphs import Graph, Value

_SHOWN_DEPTH = 4


def form_of(graph: Graph) -> int:
    """A hash that does not depend on how the nodes other than 0 are numbered."""
    colours = [int(node == 0) for node in range(len(graph))]
    distinct = 0
    while distinct < (distinct := len(set(colours))):
        around: list[list[tuple[int, str, str, int]]] = [[] for _ in graph]
        for node, wmes in enumerate(graph):
            for name, to in wmes:
                if isinstance(to, int):
                    around[node].append((0, name, "", colours[to]))
                    around[to].append((1, name, "", colours[node]))
                else:
                    around[node].append((0, name, to, 0))
        colours = [hash((colour, *sorted(wmes))) for colour, wmes in zip(colours, around, strict=True)]
    return hash((colours[0], *sorted(colours)))


def are_alike(one: Graph, other: Graph) -> bool:
    return one == other or form_of(one) == form_of(other)


def lacking(wanted: Graph, held: Graph, roots: Iterable[int] = (0,), *, leaves: bool = False) -> list[str]:
    """What one graph has below its roots and another has on no such path from node 0, as PATH=VALUE or a link's PATH.

    A link that is lacking stands for all below it, unless the `leaves` are asked for. Short paths come first.
    """
    paths: dict[int, Steps] = dict.fromkeys(roots, ())
    places = {root: {0} for root in paths}
    pending = list(paths)
    is_held: dict[tuple[int, str, Value], bool] = {}
    for node in pending:
        values: dict[str, set[Value]] = {}
        for name, to in (wme for place in places[node] for wme in held[place]):
            values.setdefault(name, set()).add(to)
        for name, to in wanted[node]:
            if isinstance(to, str):
                is_held[node, name, to] = to in values.get(name, ())
                continue
            children = {each for each in values.get(name, ()) if isinstance(each, int)}
            goes_on = bool(wanted[to] and (children or leaves))
            is_held[node, name, to] = goes_on or bool(children)
            if goes_on and (to not in places or not children <= places[to]):
                paths.setdefault(to, (*paths[node], name))
                places.setdefault(to, set()).update(children)
                pending.append(to)
    found = {
        (
            len(paths[node]),
            path_text((*paths[node], name)) + (f"={word_of(to)}" if isinstance(to, str) else ""),
        )
        for (node, name, to), holds in is_held.items()
        if not holds
    }
    return [text for _, text in sorted(found)]


def outline(graph: Graph) -> str:
    """The first few levels on one line, as in ^move (^direction north)."""
    shown = {0}

    def below(node: int, depth: int) -> str:
        return " ".join(f"^{word_of(name)} {value(to, depth)}" for name, to in graph[node])

    def value(to: Value, depth: int) -> str:
        if isinstance(to, str):
            return word_of(to)
        if graph[to] and (to in shown or depth == _SHOWN_DEPTH):
            return "(...)"
        shown.add(to)
        return f"({below(to, depth + 1)})"

    return below(0, 1)
