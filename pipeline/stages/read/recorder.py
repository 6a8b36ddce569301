"""Turns WMEs that come and go into intervals, holding only the present episode in memory."""

import os
from collections import defaultdict
from collections.abc import Container

import pyarrow as pa
import pyarrow.parquet as pq

from ...core.clock import Clock
from ...core.history import MAX_NUMBER, History, Origin
from ...core.store import parquet
from ...core.workspace import Workspace
from ...text.graphs import Value
from .settle import settle

Wme = tuple[int, str, Value]

_BATCH = 2**15
_SCHEMA = pa.schema(
    {
        "parent": pa.int32(),
        "attribute": pa.string(),
        "value": pa.string(),
        "child": pa.int32(),
        "first_episode": pa.int32(),
        "last_episode": pa.int32(),
    }
)


class Nodes:
    """Node numbers, recycled as Soar does: a new object takes a free node of the same parent and attribute."""

    def __init__(self) -> None:
        self.next_node = 1
        self._free: defaultdict[tuple[int, str], dict[int, None]] = defaultdict(dict)

    def release(self, parent: int, attribute: str, node: int) -> None:
        self._free[parent, attribute][node] = None

    def take(self, parent: int, attribute: str, in_use: Container[int]) -> int:
        free = self._free.get((parent, attribute))
        while free:
            node = free.popitem()[0]
            if node not in in_use:
                return node
        self.next_node += 1
        return self.next_node - 1


class Recorder:
    """Call `add` and `remove` for what changed, then `store` to end the episode."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._file = workspace.folder / f"recorded-{os.urandom(8).hex()}.parquet"
        self._begin()

    def start_over(self) -> None:
        """Forget all that was added and stored."""
        self.close()
        self._begin()

    def _begin(self) -> None:
        self.nodes = Nodes()
        self.last_episode = 0
        self._since: dict[Wme, int] = {}
        self._arrived: list[Wme] = []
        self._left: dict[Wme, int] = {}
        self._rows: list[tuple[Wme, int, int]] = []
        self._span_start = 0
        self._trial = 0
        self._restarted = True
        self._writer = pq.ParquetWriter(self._file, _SCHEMA, use_dictionary=False, write_statistics=False)

    def add(self, wme: Wme) -> None:
        # What leaves and comes back between two episodes never left.
        if wme in self._left:
            self._since[wme] = self._left.pop(wme)
        else:
            self._arrived.append(wme)

    def remove(self, wme: Wme) -> None:
        """Remove a WME of the previous episode."""
        self._left[wme] = self._since.pop(wme)
        if type(wme[2]) is int:
            self.nodes.release(*wme)  # type: ignore[arg-type]

    def restart(self) -> None:
        """The next episode begins a trial."""
        self._restarted = True

    def store(self, number: int | None = None, trial: int | None = None, *, deliberate: bool = False) -> None:
        """Raises OverflowError for a number that is out of order."""
        previous = self.last_episode
        episode = previous + 1 if number is None else number
        if not previous < episode <= MAX_NUMBER:
            raise OverflowError(
                f"episode {episode} follows {previous}. Number them upward, to {MAX_NUMBER:,}."
            )
        if trial is None:
            trial = self._trial + self._restarted
        if not max(self._trial, 1) <= trial <= MAX_NUMBER:
            raise OverflowError(
                f"trial {trial} follows {self._trial}. Number them upward, to {MAX_NUMBER:,}."
            )
        rows = self._rows
        rows += [(wme, since, previous) for wme, since in self._left.items()]
        self._left.clear()
        self._since.update(dict.fromkeys(self._arrived, episode))
        self._arrived.clear()
        # The episodes themselves travel as rows too; see sql/read/text/text_episodes.sql.
        if episode > previous + 1 and previous:
            rows.append(((-1, "span", ""), self._span_start, previous))
        if episode > previous + 1 or not previous:
            self._span_start = episode
        if deliberate:
            rows.append(((-1, "deliberate", ""), episode, episode))
        if trial != self._trial:
            rows.append(((-1, "trial", trial), episode, episode))
        self.last_episode, self._trial, self._restarted = episode, trial, False
        if len(rows) >= _BATCH:
            self._flush()

    def finish(self, origin: Origin) -> History:
        """The history of all that was recorded."""
        self._rows += [(wme, since, self.last_episode) for wme, since in (self._since | self._left).items()]
        self._rows.append(((-1, "span", ""), self._span_start, self.last_episode))
        self._flush()
        self.close()
        workspace = self._workspace
        text = workspace.call("read/text", recorded_rows=parquet(workspace, "recorded_rows", self._file))
        tables = {name: text[f"text_{name}"] for name in ("symbols", "wmes")}
        intervals, episodes = text["text_intervals"], text["text_episodes"]
        self._file.unlink()
        return settle(
            origin,
            Clock(workspace, episodes.select("*", "kind = 'span'"), episodes.select("*", "kind = 'trial'")),
            intervals,
            deliberate=episodes.select("first_episode as episode", "kind = 'deliberate'"),
            ltis=workspace.empty("lti, node, name varchar, promoted"),
            **tables,
        )

    def close(self) -> None:
        self._writer.close()

    def _flush(self) -> None:
        wmes, firsts, lasts = zip(*self._rows, strict=True)
        parents, attributes, values = zip(*wmes, strict=True)
        constants = [value if type(value) is str else None for value in values]
        children = [value if type(value) is int else None for value in values]
        self._writer.write_batch(
            pa.record_batch([parents, attributes, constants, children, firsts, lasts], _SCHEMA)
        )
        self._rows = []
