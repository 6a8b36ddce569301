"""The names and paths that users write to choose WMEs, and the automaton that follows them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from ..errors import SettingsError
from .encoding import carried
from .graphs import unescaped

MAX_STATES = 2000

_STEP = re.compile(
    r"(?:\|(?P<quoted>(?:[^|\\]|\\.)*)\||(?P<wild>\*\*?)|(?P<plain>[^.*|]+))(\.|\Z)", re.DOTALL
)


class Wild(Enum):
    ONE = "*"
    ANY = "**"


class Attribute(NamedTuple):
    text: str
    is_string: bool


@dataclass(frozen=True)
class Pattern:
    """A path from the top state. A bare name is the path `**.name`, for string attributes only."""

    steps: tuple[str | Wild, ...]
    bare: bool = False

    @classmethod
    def parse(cls, text: str) -> "Pattern":
        text = carried(text)
        steps: list[str | Wild] = []
        position = int(text.startswith("."))
        more = True
        while more:
            match = _STEP.match(text, position)
            if not match:
                raise SettingsError(
                    f"{text!r} is not a name or a path. Join steps with dots, use * or ** as a whole step, "
                    "and put pipes round a name that holds a dot or a star: '|a.b|'."
                )
            if match["quoted"] is not None:
                steps.append(unescaped(match["quoted"]))
            else:
                steps.append(Wild(match["wild"]) if match["wild"] else match["plain"])
            position, more = match.end(), bool(match[4])
        if len(steps) == 1 and isinstance(steps[0], str) and not text.startswith("."):
            return cls((Wild.ANY, steps[0]), bare=True)
        return cls(tuple(steps))

    @property
    def names(self) -> set[str]:
        names = {step for step in self.steps if isinstance(step, str)}
        return names | {"operator*"} if "operator" in names else names

    def accepts(self, step: str | Wild, attribute: Attribute | None) -> bool:
        """Whether a step takes an attribute. None stands for one that no pattern names."""
        if isinstance(step, Wild):
            return True
        if attribute is None or (self.bare and not attribute.is_string):
            return False
        return attribute.text == step or (step, attribute.text) == ("operator", "operator*")


Progress = frozenset[tuple[Pattern, int]]


def begin(patterns: Iterable[Pattern]) -> Progress:
    """How far each pattern has got before the first step."""
    return _skipping_wildcards((pattern, 0) for pattern in patterns)


def advance(progress: Progress, attribute: Attribute | None) -> Progress:
    return _skipping_wildcards(
        (pattern, done + (pattern.steps[done] is not Wild.ANY))
        for pattern, done in progress
        if done < len(pattern.steps) and pattern.accepts(pattern.steps[done], attribute)
    )


def matched(progress: Progress) -> bool:
    return any(done == len(pattern.steps) for pattern, done in progress)


def _skipping_wildcards(places: Iterable[tuple[Pattern, int]]) -> Progress:
    found = set()
    for pattern, done in places:
        found.add((pattern, done))
        while done < len(pattern.steps) and pattern.steps[done] is Wild.ANY:
            done += 1
            found.add((pattern, done))
    return frozenset(found)


class Transition(NamedTuple):
    state: int
    letter: int
    next_state: int
    included: bool


def automaton(
    include: Sequence[Pattern],
    exclude: Sequence[Pattern],
    letters: Sequence[Attribute | None],
    *,
    below: bool,
) -> list[Transition]:
    """The moves of a path that starts in state 0. A move onto an excluded path has no transition.

    A move is `included` when it completes an inclusion or, with `below`, when an earlier one did.
    """
    # The first part is None once the path has met an inclusion.
    states: list[tuple[Progress | None, Progress]] = [(begin(include) if include else None, begin(exclude))]
    numbers = {states[0]: 0}
    transitions = []
    for number, (wanted, banned) in enumerate(states):
        for letter, attribute in enumerate(letters):
            now_banned = advance(banned, attribute)
            now_wanted = None if wanted is None else advance(wanted, attribute)
            if matched(now_banned) or now_wanted == frozenset():
                continue
            included = now_wanted is None or matched(now_wanted)
            state = (None if included and below else now_wanted, now_banned)
            if numbers.setdefault(state, len(states)) == len(states):
                states.append(state)
            transitions.append(Transition(number, letter, numbers[state], included))
        if len(states) > MAX_STATES:
            raise SettingsError(
                f"The paths need more than {MAX_STATES} states to follow. Use fewer wildcards, or filter twice."
            )
    return transitions
