"""JSON Lines: an object a line is an episode. docs/formats.md has the spelling."""

import json
import re
from typing import Any

from ..errors import InputError
from ..text.display import counted
from ..text.graphs import RESERVED_KEY, Graph, Numbers, float_symbol, integer_symbol, symbol_of
from .job import Job
from .matching import Episodes

MAX_NESTING = 400

LOOKS_LIKE = re.compile(r'\A\s*(?:\{[ \t]*\}[ \t]*\n\s*)*+(?:\{\s*"|\[\s*\{|(?<=\n)\Z|\{\s*\}\s*\Z)')

_LINE = re.compile(r"\S[^\n]*")
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_TOO_DEEP = f'it nests more than {MAX_NESTING} deep. List the deeper objects under "@nodes".'


class _Number(str):
    """A symbol already."""


class _Members(list[tuple[str, Any]]):
    """An object, which may repeat a key."""


_DECODER = json.JSONDecoder(
    object_pairs_hook=_Members,
    parse_int=lambda text: _Number(integer_symbol(text)),
    parse_float=lambda text: _Number(float_symbol(text)),
    parse_constant=lambda text: _Number(float_symbol(text)),
)


class _Line:
    def __init__(self, text: str) -> None:
        self.graph: Graph = []
        self.numbers = Numbers()
        self.nulls = self.flattened = 0
        self._named: dict[str, int] = {}
        top = _DECODER.decode(text)
        if not isinstance(top, _Members):
            raise ValueError("a line must be one JSON object. For an array, try: jq -c '.[]'")
        self._object(top, 0)
        if "\\u" in text and any(_UNSTORABLE.search(f"{a}{v}") for wmes in self.graph for a, v in wmes):
            raise ValueError(
                "a string holds a NUL or half of a surrogate pair, which Soar cannot. Remove it."
            )

    def _object(self, members: _Members, depth: int) -> int:
        node = len(self.graph)
        for key, value in members:
            if key == "@id":
                if not isinstance(value, str):
                    raise ValueError('"@id" must be a string or a number.')
                node = self._named.setdefault(value if isinstance(value, _Number) else f"s{value}", node)
                break
        if node == len(self.graph):
            self.graph.append([])
        for key, value in members:
            if not RESERVED_KEY.match(key):
                self._values(node, f"s{key}", value, depth)
            elif key.startswith("@@"):
                self._values(node, f"s{key[1:]}", value, depth)
            elif key != "@id":
                self._directive(node, key, value, depth)
        return node

    def _directive(self, node: int, key: str, value: Any, depth: int) -> None:
        if key in ("@episode", "@trial") and not depth and isinstance(value, _Number) and value[0] == "i":
            self.numbers = self.numbers._replace(**{key[1:]: int(value[1:])})
        elif (
            key == "@nodes" and not depth and type(value) is list and all(type(v) is _Members for v in value)
        ):
            for members in value:
                self._object(members, 1)
        elif key.startswith("@=") and (attribute := symbol_of(key[2:] or "none"))[0] != "s":
            self._values(node, attribute, value, depth)
        else:
            raise ValueError(
                f'the key "{key[:40]}" is reserved, and misused here. Write @{key[:40]} for the text.'
            )

    def _values(self, node: int, attribute: str, value: Any, depth: int) -> None:
        kind = type(value)
        if depth >= MAX_NESTING:
            raise ValueError(_TOO_DEEP)
        if kind is _Number:
            self.graph[node].append((attribute, str(value)))
        elif kind is str:
            self.graph[node].append((attribute, f"s{value}"))
        elif kind is _Members:
            self.graph[node].append((attribute, self._object(value, depth + 1)))
        elif kind is list:
            for item in value:
                self.flattened += type(item) is list
                self._values(node, attribute, item, depth + 1)
        elif value is None:
            self.nulls += 1
        else:
            self.graph[node].append((attribute, "strue" if value else "sfalse"))


def read(job: Job) -> None:
    episodes = Episodes(job.recorder)
    nulls = flattened = 0
    for match in job.scanner.matches(_LINE):
        try:
            line = _Line(match[0])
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
