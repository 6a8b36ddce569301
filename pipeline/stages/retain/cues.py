"""The part of a history that cues can read, and the episodes that they can get. docs/cues.md has the reasons."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ...core.history import History
from ...core.scope import Relation, Scope
from ...text.cues import Steps
from ...text.graphs import spelling_of
from ...text.patterns import Attribute, Transition
from ..history.filter import attributes_named, followed, lay_out_moves


def under_patterns(history: History, paths: Sequence[str]) -> Scope:
    """A scope with the `moves` of any cue at or below paths that a user wrote."""
    if not paths:
        return on_steps(history, ())
    return _narrowed(lay_out_moves(history.scope, paths, []).given("cues", below=True, chains=[], leaves=[]))


def on_steps(history: History, paths: Collection[Steps], chains: Collection[Steps] = ()) -> Scope:
    """A scope with the `moves` of cues whose leaves are at the ends of these very paths."""
    named = attributes_named(history.scope, {attribute_of(name).text for steps in paths for name in steps})
    letters = {attribute: letter for letter, attribute in enumerate(named.values(), 1)}
    beginnings = sorted({steps[:length] for steps in paths for length in range(1, len(steps) + 1)})
    states = {steps: state for state, steps in enumerate([(), *beginnings])}
    transitions = [
        Transition(states[steps[:-1]], letters[attribute], states[steps], steps in paths)._asdict()
        for steps in beginnings
        if (attribute := attribute_of(steps[-1])) in letters
    ]
    laid_out = history.scope.given("filter", attributes=list(named), automaton=transitions)
    ends = {
        states[steps[:n]]: states[steps]
        for steps in paths
        for n in range(1, len(steps) + 1)
        if steps[:n] in chains
    }
    return _narrowed(laid_out.given("cues", below=False, chains=list(ends), leaves=list(ends.values())))


def attribute_of(symbol: str) -> Attribute:
    return Attribute(symbol[1:], True) if symbol[0] == "s" else Attribute(spelling_of(symbol), False)


def _narrowed(paths: Scope) -> Scope:
    walked = paths.given("walked", moves=paths["walked_moves"])
    return paths.given("narrowed", moves=walked["cue_moves"])


def taken(history: History, paths: Scope) -> Scope:
    """A scope of `moves`, with the models that say when each is taken."""
    return followed(history.scope, paths).given("taken", marks=history.origin.layout == "jsoar")


class Needed(NamedTuple):
    rule: str
    spans: Relation


def latest(history: History, paths: Scope, rule: str, *, negated: bool) -> Iterator[Needed]:
    """The episodes that cues on some paths can get, unless they have ^before or ^prohibit."""
    scope = taken(history, paths)

    def needed(model: str, rule: str) -> Needed:
        return Needed(rule, scope.given("rule", rule=rule)[model])

    if scope["graph_match_doubt"].value():
        yield needed("cue_changes", f"{rule} (every change, for graph match)")
        return
    yield needed("latest_episodes", rule)
    if negated:
        yield needed("zero_score_episodes", f"{rule} (more, for ^neg-query)")
