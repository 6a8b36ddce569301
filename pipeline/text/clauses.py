"""The argument of JSoar's `epmem --add`: clauses, and braces that group them into episodes."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..errors import InputError
from .graphs import PIPED, UNCLOSED_PIPED, Graph, Numbers, Value, symbol_of
from .scanner import Place, Scanner

_END = r"(?![^\s;#(){}^|.])"
_TOKEN = re.compile(
    rf"""(?P<comment>\#[^\n]*)
    | (?P<mark>[(){{}}^])
    | (?P<constant>{PIPED} | [+-]?(?:[0-9]+\.[0-9]*|(?<![^\s;^])\.[0-9]+|(?<=[+-])\.[0-9]+)(?:[eE][+-]?[0-9]+)?{_END})
    | (?P<unclosed>{UNCLOSED_PIPED})
    | (?P<id>(?:<[^\s;\#(){{}}^|.<>]+>|@?[A-Za-z][0-9]+){_END})
    | (?P<dot>\.)
    | (?P<word>[^\s;\#(){{}}^|.]+)""",
    re.VERBOSE | re.DOTALL,
)
_NUMBERING = re.compile(r"# epmill: (episode|trial) ([0-9]{1,10})\s*")

# Names that an episode no longer uses are forgotten once there are this many more than those that it does.
_SPARE_NAMES = 500

_symbol_of = lru_cache(maxsize=2**14)(symbol_of)


class _Episode:
    def __init__(self) -> None:
        self.graph: Graph = []
        self.state: int | None = None
        self._nodes: dict[str, int] = {}
        self._described: dict[int, Place] = {}

    def node(self, name: str | None = None) -> int:
        fresh = len(self.graph)
        number = (
            fresh if name is None else self._nodes.setdefault(name if name[0] == "<" else name.upper(), fresh)
        )
        if number == fresh:
            self.graph.append([])
        return number

    def describe(self, name: str, place: Place) -> int:
        node = self.node(name)
        self._described.setdefault(node, place)
        return node

    def finished(self) -> Graph:
        top = self.state or 0
        linked = {value for wmes in self.graph for _, value in wmes}
        for node, place in self._described.items():
            if node != top and node not in linked:
                raise place.error(
                    "nothing refers to this id, and it is not the top state. Link it or remove it."
                )
        if top:
            swap: dict[Value, Value] = {0: top, top: 0}
            self.graph[0], self.graph[top] = self.graph[top], self.graph[0]
            return [[(attribute, swap.get(value, value)) for attribute, value in wmes] for wmes in self.graph]
        return self.graph or [[]]


class _Clause(NamedTuple):
    node: int
    is_state: bool
    wmes: Graph
    """Those of its node, and then of each of `made`."""
    made: list[int]
    """The nodes of its dot paths."""
    linked: frozenset[int]


class Repeats:
    """The clauses of the latest episode, so that only those that differ in the next are parsed."""

    def __init__(self) -> None:
        self._forget()

    def _forget(self) -> None:
        self._names = _Episode()
        self._clauses: dict[str, _Clause] = {}

    def graph(self, text: str) -> Graph | None:
        """Of what stands between an episode's braces. None for anything but sound clauses with no comments."""
        *pieces, rest = text.split(")")
        if rest.strip() or not pieces:
            return None
        try:
            return self._graph(pieces)
        except InputError:
            self._forget()
            return None

    def _graph(self, pieces: list[str]) -> Graph | None:
        known = self._clauses
        clauses = [known.get(piece) or self._parsed(piece) for piece in pieces]
        self._clauses = dict(zip(pieces, clauses, strict=True))
        states = [clause for clause in clauses if clause.is_state] or clauses[:1]
        linked = {states[0].node}.union(*[clause.linked for clause in clauses])
        if len(states) > 1 or len(self._clauses) < len(pieces):
            return None
        if states[0].node or len(self._names.graph) > 2 * len(linked) + _SPARE_NAMES:
            top = pieces[clauses.index(states[0])]
            self._forget()
            self._clauses[top] = self._parsed(top)
            return self._graph(pieces)
        graph: Graph = [[]] * len(self._names.graph)
        for node, _, wmes, made, _ in clauses:
            if node not in linked:
                return None
            graph[node] = graph[node] + wmes[0] if graph[node] else wmes[0]
            if made:
                for child, below in zip(made, wmes[1:], strict=True):
                    graph[child] = below
        return graph

    def _parsed(self, piece: str) -> _Clause:
        """Raises InputError also if the text was split within a string or a comment."""
        names, parser = self._names, _Parser(Scanner.of_text(piece + ")"))
        first, names.state = len(names.graph), None
        parser.advance()
        if parser.kind != "(":
            raise parser.expected("a clause")
        node = parser.clause(names)
        if parser.numbers != Numbers():
            raise parser.expected("no numbering")
        made = [each for each in range(first, len(names.graph)) if each != node and names.graph[each]]
        wmes = [names.graph[each] for each in (node, *made)]
        for each in (node, *made):
            names.graph[each] = []
        linked = frozenset(value for each in wmes for _, value in each if isinstance(value, int))
        return _Clause(node, names.state is not None, wmes, made, linked)


class _Parser:
    def __init__(self, scanner: Scanner, repeats: Repeats | None = None) -> None:
        self._scanner, self._repeats = scanner, repeats
        self._matches = scanner.matches(_TOKEN)
        self._start = 0
        self.kind = self.text = ""
        self.numbers = Numbers()

    def advance(self) -> None:
        for match in self._matches:
            kind, self.text, self._start = match.lastgroup, match[0], match.start()
            if kind != "comment":
                self.kind = self.text if kind == "mark" else str(kind)
                return
            if numbering := _NUMBERING.fullmatch(self.text):
                self.numbers = self.numbers._replace(**{numbering[1]: int(numbering[2])})
        self.kind, self.text, self._start = "end", "", self._scanner.place().offset

    def place(self) -> Place:
        return self._scanner.place(self._start)

    def expected(self, what: str) -> Exception:
        found = "the end of the text" if self.kind == "end" else repr(self.text[:40])
        return self.place().error(f"expected {what}, but found {found}.")

    def group(self, closer: str, depth: int) -> Iterator[tuple[Numbers, Graph]]:
        """Clauses, which are one episode, or else groups in braces. Stops on the closer."""
        text = self._scanner.ahead("}") if depth and self._repeats else None
        if text and self._repeats and (graph := self._repeats.graph(text)):
            self._scanner.skip(len(text))
            numbers, self.numbers = self.numbers, Numbers()
            self.advance()
            yield numbers, graph
            return
        self.advance()
        if self.kind != "{" or depth == 2:
            episode, numbers, self.numbers = _Episode(), self.numbers, Numbers()
            while self.kind == "(":
                self.clause(episode)
                self.advance()
            if self.kind != closer:
                raise self.expected("a clause" if closer == "end" else "a clause or }")
            if depth or episode.graph:
                yield numbers, episode.finished()
        while self.kind == "{":
            yield from self.group("}", depth + 1)
            self.advance()
            if self.kind not in ("{", closer):
                raise self.expected("{" if closer == "end" else "{ or }")

    def clause(self, episode: _Episode) -> int:
        self.advance()
        is_state = self.text == "state"
        if is_state:
            if episode.state is not None:
                raise self.place().error("a second `state` clause. An episode has one top state.")
            self.advance()
        if self.kind != "id":
            raise self.expected("an id such as <s>")
        node = episode.describe(self.text, self.place())
        if is_state:
            episode.state = node
        self.advance()
        if self.kind != "^":
            raise self.expected("^ and an attribute")
        while self.kind == "^":
            self._wmes(episode, node)
        if self.kind != ")":
            raise self.expected("a value, ^ or )")
        return node

    def _wmes(self, episode: _Episode, node: int) -> None:
        self.advance()
        attribute = self._constant("a constant as the attribute")
        while self.kind == "dot":
            child = episode.node()
            episode.graph[node].append((attribute, child))
            self.advance()
            node, attribute = child, self._constant("an attribute after the dot")
        wmes = episode.graph[node]
        while True:
            if self.kind == "id":
                wmes.append((attribute, episode.node(self.text)))
                self.advance()
            else:
                wmes.append((attribute, self._constant("a value")))
            if self.kind not in ("id", "word", "constant"):
                return

    def _constant(self, what: str) -> str:
        if self.kind not in ("word", "constant"):
            raise self.expected(what)
        try:
            symbol = _symbol_of(self.text)
        except OverflowError as error:
            raise self.place().error(str(error)) from None
        self.advance()
        return symbol


def episodes(
    scanner: Scanner, *, opened: bool = False, repeats: Repeats | None = None
) -> Iterator[tuple[Numbers, Graph]]:
    """Each episode, with the numbers that comments state.

    Reads to the end of the text or, if its outer brace is already `opened`, to the brace that closes it.
    """
    return _Parser(scanner, repeats).group("}" if opened else "end", depth=int(opened))
