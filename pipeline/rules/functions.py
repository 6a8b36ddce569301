"""What the functions of a rule's actions can see. One that is not listed may read and change all that it is given."""

from collections.abc import Iterable, Iterator

from .parsing import Call, Rule, Term

PLAIN = frozenset(
    """+ - * / div mod abs min max int float sqrt sin cos atan2 round-off round-off-heading compute-heading
    compute-range compute-dice-probability predict-x predict-y rand-int rand-float @ capitalize-symbol concat crlf dc
    make-constant-symbol string strlen timestamp trim dont-learn force-learn halt interrupt link-stm-to-ltm wait write
    log trace""".split()  # noqa: SIM905
)
"""These look at no WME, and give a constant or nothing."""

COUNTING = frozenset(
    """size count sum product cmd compute-closest-intercept set-count set-sum set-multiply set-min set-max set-range
    set-mean set-stdev""".split()  # noqa: SIM905
)
"""These read below their arguments, change nothing there, and give a constant."""

_CHANGING = ("sp", "gp", "source", "load", "rete-net", "epmem", "wm", "add-wme", "aw", "alias", "tcl")
"""The commands that can add rules or WMEs, or use episodic memory themselves."""
_TIMING = ("learning", "trigger", "force", "phase")
"""The settings of epmem that only say when an episode is stored."""
_WRAPPING = ("command-to-file", "ctf", "output", "time", "debug")


def hazard_of(rule: Rule) -> str | None:
    """What a rule does that puts all of memory within its reach."""
    kept = list(_calls_in([term for action in rule.actions for term in action[1:]]))
    for call in [*kept, *_calls_in(rule.calls)]:
        if call.function == "cmd":
            first, *rest = _words(call) or [""]
            if first is None:
                return "runs a command that it puts together"
            is_timing = first == "epmem" and rest[:1] == ["--set"] and rest[1:2] and rest[1] in _TIMING
            for word in [first, *rest] if _is_one_of(first, _WRAPPING) else [first]:
                if word and _is_one_of(word, _CHANGING) and not is_timing:
                    return f"runs the command `{word}`"
            if call in kept and first != "stats":
                return f"keeps what the command `{first}` prints"
    return None


def _calls_in(terms: Iterable[Term]) -> Iterator[Call]:
    for term in terms:
        if isinstance(term, Call):
            yield term
            yield from _calls_in(term.arguments)


def _words(call: Call) -> list[str | None]:
    """The words of a command, with None for each that the rule does not spell out."""
    words: list[str | None] = []
    for term in call.arguments:
        words += term[1:].split() if isinstance(term, str) else [None]
    # Sourcing puts these before a command that could open a file, but in a real run the agent gives it.
    return words[2:] if words[:2] == ["echo", "--"] else words


def _is_one_of(word: str, commands: tuple[str, ...]) -> bool:
    """Soar takes the beginning of a command for the whole."""
    return len(word) > 1 and any(command.startswith(word) for command in commands)
