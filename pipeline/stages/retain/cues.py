"""The part of a history that cues can read, and the episodes that they can get.

Episodes in one state of a cue's paths score the same, and the most recent wins. Soar departs from that in three
cases.

- With ^neg-query it passes over the newest episodes until some leaf matches, and if none scores above 0 it answers
  with an older one. So the last episode before each such run of negative scores stays.
- Where an attribute has several links at once, it tries a graph match again only if the score has moved since it
  last found a link. So every episode after which the paths change stays.
- With a balance below 1 it weighs each leaf by an activation, which can be negative, in a sum that rounds.
  Likewise.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cache

from ...core.history import History
from ...core.relation import Relation
from ...core.runner import Call
from ...text.cues import Steps, Usage
from ...text.graphs import spelling_of
from ...text.habits import Paths
from ...text.patterns import Attribute, Transition
from ..history.paths import attributes_named, lay_out, leading, led_to, moves_on


class CuePaths:
    """Some paths, as Soar's matcher follows them through a history."""

    def __init__(self, history: History, laid_out: Call, chains: dict[int, int], *, below: bool) -> None:
        """`chains` gives the state of the leaf, for each state of the automaton that has only one below it."""
        walk = {name: laid_out[name] for name in ("lettered_wmes", "transitions")}
        walked = history.call("retain/walk", **walk, below=below)["walked_moves"]
        narrowed = history.call("retain/cue_moves", moves=walked, leading_moves=leading(history, walked))
        self.moves = moves = narrowed["cue_moves"]
        """The WMEs that the matcher looks at, whenever they are there."""
        self._states = history.call(
            "retain/states",
            moves=moves,
            led_to=cache(lambda: led_to(history, moves)),
            marks=history.origin.layout == "jsoar",
            chains=list(chains),
            leaves=list(chains.values()),
        )

    @classmethod
    def under(cls, history: History, patterns: Sequence[str]) -> "CuePaths":
        """Those of any cue at or below paths that a user wrote."""
        return cls(history, moves_on(history, patterns), {}, below=True)

    @classmethod
    def of(cls, history: History, usage: Usage) -> "CuePaths":
        paths = Paths(usage.paths, usage.subtrees)
        if usage.subtrees and usage.chains:
            # Rules cannot tell a constant of the input from a link. Where the run has no link, each is one leaf.
            below = cls.along(history, Paths(subtrees=usage.subtrees)).moves
            if not below.select("wme", "included and target is not null").count():
                paths = Paths(usage.paths | usage.subtrees)
        return cls.along(history, paths, usage.chains)

    @classmethod
    def along(cls, history: History, paths: Paths, chains: Collection[Steps] = ()) -> "CuePaths":
        """Those of cues whose leaves are at the ends of these very paths, or in these subtrees."""
        beginnings = paths.beginnings
        named = attributes_named(history, {attribute_of(steps[-1]).text for steps in beginnings})
        letters = {attribute: letter for letter, attribute in enumerate(named.values(), 1)}
        above = sorted(steps for steps in {(), *beginnings} if not paths.has_all_below(steps))
        states = {steps: state for state, steps in enumerate(above)}
        in_subtree = len(states)
        transitions = [
            Transition(
                states[steps[:-1]],
                letters[attribute],
                states.get(steps, in_subtree),
                steps in paths.ends or steps in paths.subtrees,
            )
            for steps in sorted(beginnings)
            if steps[:-1] in states and (attribute := attribute_of(steps[-1])) in letters
        ]
        if paths.subtrees:
            transitions += [
                Transition(in_subtree, each, in_subtree, True) for each in range(len(letters) + 1)
            ]
        leaves = {
            states[steps[:length]]: states[steps]
            for steps in paths.ends & states.keys()
            for length in range(1, len(steps) + 1)
            if steps[:length] in chains
        }
        return cls(history, lay_out(history, named, transitions), leaves, below=False)

    def pieces(self) -> Relation:
        """When each WME is on one of the paths."""
        return self._states["taken_moves"].select("wme, lo, hi")

    def unsteadiness(self, balance: float) -> str | None:
        """What, if anything, lets an answer depend on every interval of these WMEs, and not only on their states.

        Under a balance below 1 a leaf's weight can be negative, and Soar keeps a running sum of the weights, whose
        rounding can favour any one of the episodes in a state.
        """
        if balance < 1:
            return "balance"
        return "graph match" if self._states["graph_match_doubt"].value() else None

    def answers(self, balance: float, *, negated: bool) -> Iterator[tuple[str, Relation]]:
        """The spans of the episodes that a cue can get, unless it has ^before or ^prohibit, each with a remark."""
        if cause := self.unsteadiness(balance):
            yield f" (every change, for {cause})", self._states["cue_changes"]
            return
        yield "", self._states["latest_episodes"]
        if negated:
            yield " (more, for ^neg-query)", self._states["zero_score_episodes"]


def attribute_of(symbol: str) -> Attribute:
    return Attribute(symbol[1:], True) if symbol[0] == "s" else Attribute(spelling_of(symbol), False)
