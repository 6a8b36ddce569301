"""JSON Lines: an object a line is an episode. docs/formats.md has the spelling."""

import json
import re
from functools import lru_cache
from itertools import chain
from typing import Any

from ...errors import InputError
from ...text.display import counted
from ...text.graphs import RESERVED_KEY, Graph, Numbers, Value, float_symbol, integer_symbol, symbol_of
from .job import Job
from .matching import Episodes

MAX_NESTING = 400

LOOKS_LIKE = re.compile(r'\A\s*(?:\{[ \t]*\}[ \t]*\n\s*)*+(?:\{\s*"|\[\s*\{|(?<=\n)\Z|\{\s*\}\s*\Z)')

Members = tuple[tuple[str, Any], ...]
"""An object, which may repeat a key."""

# The hooks are built in, so parsing never comes back to Python. A number stays bytes, as 1, 1.0 and true are equal.
_DECODER = json.JSONDecoder(
    object_pairs_hook=tuple, parse_int=str.encode, parse_float=str.encode, parse_constant=str.encode
)
_LINE = re.compile(r"\S[^\n]*")
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_TOO_DEEP = f'it nests more than {MAX_NESTING} deep. List the deeper objects under "@nodes".'


# Comparing objects that nest deeper than this would pass Python's limit on recursion.
_COMPARED = 100
# How far among its former siblings an unchanged object is looked for.
_NEARBY = 16

_Inner = dict[str, list[tuple[Members, int]]]
"""The objects under each attribute, with their depths."""
_LISTED = ""
"""In place of an attribute, for the objects under "@nodes"."""


@lru_cache(maxsize=2**14)
def _number(spelling: bytes) -> str:
    text = spelling.decode()
    return integer_symbol(text) if text.lstrip("-").isdigit() else float_symbol(text)


def _name(members: Members) -> str | None:
    for key, value in members:
        if key == "@id":
            if type(value) not in (str, bytes):
                raise ValueError('"@id" must be a string or a number.')
            return f"s{value}" if type(value) is str else _number(value)
    return None


class _Object:
    """One pair of braces. Several that have the same "@id" are one node."""

    __slots__ = ("depth", "flattened", "members", "name", "node", "nulls", "within", "wmes")

    def __init__(self, members: Members, name: str | None, node: int, depth: int) -> None:
        self.members, self.name, self.node, self.depth = members, name, node, depth
        self.wmes: list[tuple[str, Value]] = []
        self.within: dict[str, list[_Object]] = {}
        self.nulls = self.flattened = 0


class _Lines:
    """The graph of each line in turn. An object that is as it was in the line before is not read again."""

    def __init__(self) -> None:
        self.numbers = Numbers()
        self._forget()

    def _forget(self) -> None:
        self.graph: Graph = [[]]
        self.nulls = self.flattened = self._deepest = 0
        self._top: _Object | None = None
        self._named: dict[str, int] = {}
        self._objects: list[dict[_Object, None]] = [{}]
        self._free: list[int] = []
        self._touched: dict[int, str | None] = {}

    def read(self, text: str) -> None:
        members = _DECODER.decode(text)
        if type(members) is not tuple:
            raise ValueError("a line must be one JSON object. For an array, try: jq -c '.[]'")
        name = _name(members)
        if self._deepest > _COMPARED or (self._top and self._top.name != name):
            self._forget()
        if name is not None:
            self._named[name] = 0
        self.numbers, self.graph = Numbers(), self.graph.copy()
        self._top = self._object(members, self._top, 0)
        for node, name in self._touched.items():
            self.graph[node] = [wme for each in self._objects[node] for wme in each.wmes]
            if not self._objects[node]:
                self._free.append(node)
                self._named.pop(name or "", None)
        if "\\u" in text and any(
            _UNSTORABLE.search(f"{a}{v}") for n in self._touched for a, v in self.graph[n]
        ):
            raise ValueError(
                "a string holds a NUL or half of a surrogate pair, which Soar cannot. Remove it."
            )
        self._touched.clear()

    def _node(self, name: str | None, former: _Object | None) -> int:
        if name is None and former and former.name is None:
            return former.node
        if name in self._named:
            return self._named[name]
        if not self._free:
            self._free.append(len(self.graph))
            self.graph.append([])
            self._objects.append({})
        node = self._free.pop()
        if name is not None:
            self._named[name] = node
        return node

    def _object(self, members: Members, former: _Object | None, depth: int) -> _Object:
        """Read an object in the place of a former one, and keep what is unchanged within it."""
        name = _name(members)
        new = _Object(members, name, self._node(name, former) if depth else 0, depth)
        self._deepest = max(self._deepest, depth)
        inner: _Inner = {}
        for key, value in members:
            if key[:1] != "@" and type(value) is bytes and depth < MAX_NESTING:
                new.wmes.append((f"s{key}", _number(value)))
            elif key[:1] != "@" or not RESERVED_KEY.match(key):
                self._values(new, f"s{key}", value, depth, inner)
            elif key.startswith("@@"):
                self._values(new, f"s{key[1:]}", value, depth, inner)
            elif key != "@id":
                self._directive(new, key, value, inner)
        self._count(new, 1)
        formers = {}
        if former:
            self._count(former, -1)
            formers = former.within
        for attribute, items in inner.items():
            left = formers.pop(attribute, [])
            kept = [_unchanged(left, *item) for item in items]
            left.reverse()
            objects = new.within[attribute] = []
            for each, (item, below) in zip(kept, items, strict=True):
                objects.append(each or self._object(item, left.pop() if left else None, below))
            if attribute != _LISTED:
                new.wmes += [(attribute, each.node) for each in objects]
            formers[attribute] = left
        gone = [each for objects in formers.values() for each in objects]
        for each in gone:
            self._count(each, -1)
            gone += chain(*each.within.values())
        return new

    def _count(self, each: _Object, step: int) -> None:
        """Add an object to its node, or take it away."""
        if step > 0:
            self._objects[each.node][each] = None
        else:
            del self._objects[each.node][each]
        self._touched[each.node] = each.name
        self.nulls += step * each.nulls
        self.flattened += step * each.flattened

    def _directive(self, new: _Object, key: str, value: Any, inner: _Inner) -> None:
        top = not new.depth
        if key in ("@episode", "@trial") and top and type(value) is bytes and _number(value)[0] == "i":
            self.numbers = self.numbers._replace(**{key[1:]: int(value)})
        elif key == "@nodes" and top and type(value) is list and all(type(v) is tuple for v in value):
            inner.setdefault(_LISTED, []).extend((members, 1) for members in value)
        elif key.startswith("@=") and (attribute := symbol_of(key[2:] or "none"))[0] != "s":
            self._values(new, attribute, value, new.depth, inner)
        else:
            raise ValueError(
                f'the key "{key[:40]}" is reserved, and misused here. Write @{key[:40]} for the text.'
            )

    def _values(self, new: _Object, attribute: str, value: Any, depth: int, inner: _Inner) -> None:
        kind = type(value)
        if depth >= MAX_NESTING:
            raise ValueError(_TOO_DEEP)
        if kind is bytes:
            new.wmes.append((attribute, _number(value)))
        elif kind is str:
            new.wmes.append((attribute, f"s{value}"))
        elif kind is tuple:
            inner.setdefault(attribute, []).append((value, depth + 1))
        elif kind is list:
            self._deepest = max(self._deepest, depth)
            for item in value:
                new.flattened += type(item) is list
                self._values(new, attribute, item, depth + 1, inner)
        elif value is None:
            new.nulls += 1
        else:
            new.wmes.append((attribute, "strue" if value else "sfalse"))


def _unchanged(formers: list[_Object], members: Members, depth: int) -> _Object | None:
    """Take from the former siblings one that is the same."""
    for index, former in enumerate(formers[:_NEARBY]):
        if former.members == members and former.depth == depth:
            return formers.pop(index)
    return None


def read(job: Job) -> None:
    episodes, line = Episodes(job.recorder), _Lines()
    nulls = flattened = 0
    for match in job.scanner.matches(_LINE):
        try:
            line.read(match[0])
            episodes.store(line.numbers, line.graph)
        except json.JSONDecodeError as error:
            problem = f"not JSON ({error.msg}). Write one whole object on each line."
            raise job.scanner.place(match.start() + error.pos).error(problem) from None
        except (ValueError, OverflowError, RecursionError) as error:
            problem = _TOO_DEEP if isinstance(error, RecursionError) else str(error)
            raise job.scanner.place(match.start()).error(problem) from None
        nulls += line.nulls
        flattened += line.flattened
    if not job.recorder.last_episode:
        raise InputError(f"{job.scanner.name} holds no episodes. Write one JSON object on each line.")
    job.note("nulls", nulls, f"skipped {counted(nulls, 'null')}, as a WME needs a value.")
    job.note(
        "nested_arrays",
        flattened,
        f"flattened {counted(flattened, 'array')} within arrays, as values form a set.",
    )
    job.note(
        "dropped_wmes", episodes.dropped, f"dropped {counted(episodes.dropped, 'WME')} that nothing links to."
    )
