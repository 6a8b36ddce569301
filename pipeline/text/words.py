"""The words of a command as Soar's command line takes them: quoted, in braces, or cut short."""

import re

from .graphs import PIPED, UNCLOSED_PIPED
from .scanner import Place, Scanner

_CONTROLS = {"a": "\a", "b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v"}
_BRACED = re.compile(
    rf"(?P<comment>\#[^\n]*)|{PIPED}|(?P<unclosed>{UNCLOSED_PIPED})|\\.|[{{}}]|[^{{}}|\\#]+", re.DOTALL
)

# The shortest prefix of each that is neither ambiguous nor one of Soar's own aliases.
_SHORTEST = {"epmem": "ep", "pushd": "pu", "popd": "po", "cd": "cd", "load": "lo", "alias": "al"}
_OPTIONS = {"--set": "--se", "--add": "--a"}
_LETTERS = {"-s": "--set", "-a": "--add"}


def substituted(word: str) -> str:
    """A bare or quoted word, with its backslashes resolved."""
    return re.sub(r"\\(.)", lambda found: _CONTROLS.get(found[1], found[1]), word, flags=re.DOTALL)


def braced(scanner: Scanner, opening: Place) -> str:
    """Read on from an opening brace, and give the word inside."""
    depth = 1
    pieces: list[str] = []
    for match in scanner.matches(_BRACED):
        depth += (match[0] == "{") - (match[0] == "}")
        if not depth:
            return "".join(pieces)
        if match.lastgroup != "comment":
            pieces.append(match[0])
    raise opening.error("this brace is never closed. Close it.")


class Vocabulary:
    """Spells out the commands that bear on epmem's settings, under the aliases made so far."""

    def __init__(self) -> None:
        self.aliases = {"chdir": ["cd"], "source": ["load", "file"], "a": ["alias"]}

    def in_full(self, words: list[str]) -> list[str]:
        """The command with its name and epmem's option in full and in front, or nothing if it is another."""
        if not words:
            return []
        first, *rest = [*self.aliases.get(words[0], words[:1]), *words[1:]]
        name = _completed(first, _SHORTEST)
        if name == "epmem":
            for index, word in enumerate(rest):
                if option := _LETTERS.get(word) or _completed(word, _OPTIONS):
                    return [name, option, *rest[:index], *rest[index + 1 :]]
        return [name, *rest] if name else []


def _completed(word: str, shortest: dict[str, str]) -> str | None:
    return next(
        (full for full, least in shortest.items() if full.startswith(word) and word.startswith(least)), None
    )
