"""A recording as the continuation of a store."""

from dataclasses import replace

from ...core.clock import Clock
from ...core.history import MAX_NUMBER, History
from ...errors import InputError
from ...text.graphs import Graph
from ..history.episodes import unfaded
from ..history.merge import merged
from .matching import Snapshot, match


def appended(store: History, addition: History) -> History:
    """The addition's episodes follow the store's, in new trials. An object that is in both keeps the store's node."""
    if store.last_episode + addition.episodes > MAX_NUMBER:
        raise InputError(
            f"{addition.origin.name}: the store would pass episode {MAX_NUMBER:,}. Start another."
        )
    old, old_nodes = _snapshot(store, store.episodes)
    new, new_nodes = _snapshot(unfaded(addition) or addition, 1)
    pairs = match(new, old)
    move = addition.call(
        "read/append",
        nodes=[new_nodes[node] for node in pairs],
        same_as=[old_nodes[former] for former in pairs.values()],
        first_free=store.origin.next_node,
        after=store.last_episode,
        after_trial=store["trial_spans"].aggregate("max(trial)")[0],
    )
    tables = {name: move[f"moved_{name}"] for name in ("deliberate", "wmes", "intervals", "ltis")}
    numbers = addition["spans"].select(
        f"lo + {store.last_episode} as first_episode, hi + {store.last_episode} as last_episode"
    )
    clock = Clock(store.workspace, numbers, move["moved_trial_starts"]).faded_like(addition.clock)
    moved = History(addition.origin, clock, symbols=addition["symbols"], **tables)
    both = merged(store, moved, "append", name=addition.origin.name, sha256=addition.origin.sha256)
    both.origin = replace(
        both.origin,
        next_node=store.origin.next_node + addition.origin.next_node,
        lineage=(*store.origin.lineage, addition.origin.lineage[-1]),
        applied=(
            *both.origin.applied,
            *(each for each in addition.origin.applied if each["stage"] == "fade"),
        ),
    )
    return both


def _snapshot(history: History, position: int) -> tuple[Snapshot, list[int]]:
    """An episode, and the node at each of its indexes."""
    wmes = history.call("history/episode", position=position)["episode_wmes"].rows()
    nodes = sorted({0, *(wme[0] for wme in wmes), *(wme[3] for wme in wmes if wme[3] is not None)})
    index = {node: number for number, node in enumerate(nodes)}
    graph: Graph = [[] for _ in nodes]
    for node, attribute, value, child, *_ in wmes:
        graph[index[node]].append((attribute, index[child] if value is None else value))
    return Snapshot(graph), nodes
