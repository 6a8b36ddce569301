"""Retrievals as an agent asks for them: what stands under `^epmem.command`."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeGuard

from ..errors import InputError
from .graphs import Graph, Value, piped, spelling_of

MAX_PATHS = 10_000
"""In one cue. A cue that links into working memory takes in all that it reaches."""

RETRIEVALS = ("squery", "sretrieve", "snext", "sprevious")
BOUNDS = ("sbefore", "safter", "sprohibit")
NEGATIVE = "sneg-query"
FILTER = "sfilter"
"""By this a cue of JSoar names what to retrieve of the episode."""

Steps = tuple[str, ...]
"""A path from the top state: its attributes, as typed symbols."""


@dataclass(frozen=True)
class Usage:
    """How an agent uses one set of paths, whatever the values."""

    command: str
    paths: frozenset[Steps]
    chains: frozenset[Steps]
    """The beginnings of paths that lead to one leaf only. There it cannot matter which node has which value."""
    bounded: bool
    """Whether the answer depends on episode numbers."""
    negated: bool
    uses: int = 1
    subtrees: frozenset[Steps] = frozenset()
    """Paths below which the cue may have anything, as where it links into working memory."""

    def joined(self, other: "Usage") -> "Usage":
        return replace(
            self,
            chains=self.chains & other.chains,
            bounded=self.bounded or other.bounded,
            negated=self.negated or other.negated,
            uses=self.uses + other.uses,
        )

    @property
    def texts(self) -> list[str]:
        return sorted(path_text(steps) if steps else "**" for steps in self.paths | self.subtrees)


@dataclass(frozen=True)
class Cue:
    """The attributes and values of each node. Node 0 is the command link."""

    nodes: tuple[tuple[tuple[str, Value], ...], ...]

    @classmethod
    def of(cls, graph: Graph) -> "Cue":
        """With its nodes numbered as they are met, and without those that the command does not reach."""
        order, numbers = [0], {0: 0}
        for node in order:
            for _, value in graph[node]:
                if isinstance(value, int) and numbers.setdefault(value, len(order)) == len(order):
                    order.append(value)
        return cls(
            tuple(
                tuple(
                    (name, numbers[to] if isinstance(to, int) else to)
                    for name, to in dict.fromkeys(graph[node])
                )
                for node in order
            )
        )

    @property
    def command(self) -> str | None:
        """A ^neg-query alone counts as a query, which Soar then refuses."""
        names = ("squery" if name == NEGATIVE else name for name, _ in self.nodes[0])
        return next((name[1:] for name in names if name in RETRIEVALS), None)

    @property
    def may_vary(self) -> bool:
        """Where two links of a query can match one WME, Soar's answer depends on where they lie in its heap."""
        links = [name for wmes in self.nodes for name, to in wmes if isinstance(to, int)]
        return self.command == "query" and len(set(links)) < len(links)

    @property
    def graph(self) -> Graph:
        return list(map(list, self.nodes))

    @property
    def floats(self) -> list[tuple[str, str]]:
        """The attribute and value of each leaf that is a float."""
        wmes = (wme for wmes in self.nodes for wme in wmes)
        return list({(name, to): None for name, to in wmes if isinstance(to, str) and to[0] == "f"})

    @property
    def reads(self) -> frozenset[Steps]:
        """The paths of its ^filter. The agent gets all that is below them."""
        roots = (to for name, to in self.nodes[0] if name == FILTER and isinstance(to, int))
        return frozenset(steps for root in roots for steps in self._leaves(root))

    def bounds(self, name: str) -> list[int]:
        """The episode numbers under an attribute of the command."""
        return [int(to[1:]) for each, to in self.nodes[0] if each == name and _is_integer(to)]

    def with_values(self, values: dict[tuple[str, str], str]) -> "Cue":
        """With other values for some attributes and values."""
        new: dict[tuple[str, Value], Value] = dict(values.items())
        return Cue.of([[(name, new.get((name, to), to)) for name, to in wmes] for wmes in self.nodes])

    def with_command(self, *added: tuple[str, Value], without: Container[str] = ()) -> "Cue":
        """With other WMEs on the command link."""
        link = [wme for wme in self.nodes[0] if wme[0] not in without]
        return Cue.of([[*link, *added], *self.graph[1:]])

    def __str__(self) -> str:
        return f"{{ {self.clauses()} }}"

    def clauses(self) -> str:
        """The actions of a rule that binds <c> to the command link."""

        def word(value: Value) -> str:
            return word_of(value) if isinstance(value, str) else f"<n{value}>" if value else "<c>"

        return " ".join(
            f"({word(node)} " + " ".join(f"^{word(name)} {word(value)}" for name, value in wmes) + ")"
            for node, wmes in enumerate(self.nodes)
            if wmes
        )

    @cached_property
    def usage(self) -> Usage:
        names = {name for name, _ in self.nodes[0]}
        roots = [to for name, to in self.nodes[0] if name in ("squery", NEGATIVE) and isinstance(to, int)]
        leaves = [steps for root in roots for steps in self._leaves(root)]
        through = Counter(steps[:length] for steps in leaves for length in range(1, len(steps) + 1))
        links = [to for wmes in self.nodes for _, to in wmes if isinstance(to, int)]
        is_tree = len(links) == len(self.nodes) - 1
        return Usage(
            command=self.command or "",
            paths=frozenset(leaves),
            chains=frozenset(steps for steps, count in through.items() if count == 1 and is_tree),
            bounded=self.command != "query" or not names.isdisjoint(BOUNDS),
            negated=NEGATIVE in names,
        )

    def _leaves(self, root: int) -> Iterator[Steps]:
        """The path to each leaf. Soar leaves out a link that closes a cycle."""
        pending: list[tuple[Value, Steps, frozenset[Value]]] = [(root, (), frozenset([root]))]
        for _ in range(MAX_PATHS):
            node, steps, above = pending.pop()
            wmes = self.nodes[node] if isinstance(node, int) else ()
            onward = [(to, (*steps, name), above | {to}) for name, to in wmes if to not in above]
            pending += onward
            if steps and not onward:
                yield steps
            if not pending:
                return
        raise InputError(
            f"A cue has more than {MAX_PATHS:,} paths, as it links into a large graph. In place of --cues, "
            f"name where it starts, as in --fade {path_text(steps[:1])}."
        )


class Retrieval(NamedTuple):
    """A cue, and what is known of the moment at which the agent made it."""

    cue: Cue
    asked_in: int | None = None
    """The newest episode that the memory then held, or 0 for none."""
    got: int | None = None
    """The episode that answered it, or 0 for none."""
    stepped_from: int | None = None
    """For ^next and ^previous, the episode that the state had got before, or 0 for none."""
    rounded: bool = False
    """Whether only six decimals of its floats are known."""

    @classmethod
    def of(cls, logged: Cue) -> "Retrieval":
        """From a line of a file of cues, which has what is known as further attributes of the command."""
        known: dict[str, Any] = {
            name: int(to[1:]) for name, to in logged.nodes[0] if name in _LOGGED and _is_integer(to)
        }
        return cls(logged.with_command(without=known), **{_LOGGED[name]: known[name] for name in known})

    def __str__(self) -> str:
        known = ((name, getattr(self, field)) for name, field in _LOGGED.items())
        facts = ((name, f"i{value:d}") for name, value in known if value is not None and value is not False)
        return str(self.cue.with_command(*facts))


_LOGGED = {"s" + field.replace("_", "-"): field for field in Retrieval._fields[1:]}


def _is_integer(value: Value) -> TypeGuard[str]:
    return isinstance(value, str) and value[0] == "i"


def usages(cues: Iterable[Cue]) -> list[Usage]:
    """One for each command and set of paths, in the order of their first use."""
    found: dict[tuple[str, frozenset[Steps]], Usage] = {}
    for cue in cues:
        key = cue.usage.command, cue.usage.paths
        found[key] = found[key].joined(cue.usage) if key in found else cue.usage
    return list(found.values())


def path_text(steps: Steps) -> str:
    """A path as the flags take it. Without a dot, one step would be a name at any depth."""
    words = (name[1:] if re.fullmatch(r"[^.*|,]+", name[1:]) else piped(name[1:]) for name in steps)
    return "." * (len(steps) == 1) + ".".join(words)


def word_of(symbol: str) -> str:
    """A constant as a rule spells it, without pipes if it is a plain word."""
    is_bare = re.fullmatch(r"s[a-z]{2,}(?:-[a-z]+)*|s[a-z]", symbol) and symbol != "sstate"
    return symbol[1:] if is_bare else spelling_of(symbol)
