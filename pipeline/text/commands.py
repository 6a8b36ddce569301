"""The `epmem` commands of a .soar file, found without running anything."""

import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from . import clauses
from .encoding import escaped
from .graphs import PIPED, UNCLOSED_PIPED, Graph, Numbers, unescaped
from .scanner import Place, Scanner
from .streams import opened
from .words import Vocabulary, braced, substituted

MAX_SOURCE_DEPTH = 50

_QUOTED = r'"[^"\\]*(?:\\.[^"\\]*)*"'
_UNCLOSED_QUOTED = r'"[^"\\]*+(?:\\.[^"\\]*+)*+\\?\Z'
_ADD = r"epmem\s+(?:--add|-a)\b"
_WORD = re.compile(
    rf"""(?P<skip>\#[^\n]*|\\\n) | (?P<end>[\n;]) | (?P<brace>\{{) | (?P<quoted>{_QUOTED}|{PIPED})
    | (?P<unclosed>{_UNCLOSED_QUOTED}|{UNCLOSED_PIPED}) | (?P<bare>(?:[^\s;\#\\]|\\[^\n])++)""",
    re.VERBOSE | re.DOTALL,
)
_INSIDE = re.compile(
    rf"""(?<!\S)\#[^\n]* | \(\s*cmd\s+{_ADD}\s*(?P<literal>{PIPED})\s*\) | {PIPED} | (?<!\S)"[^"{{}}]*"
    | (?P<unclosed>(?:\(\s*cmd\s+{_ADD}\s*)?(?:{UNCLOSED_PIPED})) | (?P<add>{_ADD}) | (?P<brace>[{{}}])
    | (?P<set>epmem\s+(?:--set|-s)\s+
        (?:exclusions|inclusions|trigger|phase|consolidate|balance|graph-match)\b)""",
    re.VERBOSE | re.DOTALL,
)
_NEEDS_TCL = re.compile(r"(?<!\\)(?:\$[\w{]|\[)")
_NOT_RUN = "epmill runs no rules and substitutes no Tcl. Write the episode out, or record it with JSoar."


@dataclass(frozen=True)
class Set:
    name: str
    value: str
    place: Place


@dataclass(frozen=True)
class Added:
    numbers: Numbers
    graph: Graph
    place: Place


Found = Set | Added


@contextmanager
def scanning(file: Path) -> Iterator[Scanner]:
    with opened(file) as stream:
        yield Scanner.of_bytes(str(file), stream.data)


@dataclass
class _Shell:
    """What a sourced file shares with the one that sourced it."""

    folders: list[Path]
    vocabulary: Vocabulary = field(default_factory=Vocabulary)


class Commands:
    """Reads a file and those that it sources. Without `adds`, episodes are passed over."""

    def __init__(
        self, scanner: Scanner, folder: Path, *, adds: bool, depth: int = 0, shell: _Shell | None = None
    ) -> None:
        self._scanner = scanner
        self._repeats = clauses.Repeats()
        self._shell = shell or _Shell([folder])
        self._folders, self._vocabulary = self._shell.folders, self._shell.vocabulary
        self._adds = adds
        self._depth = depth

    def __iter__(self) -> Iterator[Found]:
        words: list[str] = []
        start = self._scanner.place()
        for match in self._scanner.matches(_WORD):
            if match.lastgroup == "end":
                yield from self._command(words, start)
                words = []
            elif match.lastgroup != "skip":
                place = self._scanner.place(match.start())
                start = start if words else place
                yield from self._word(match[0], words, place)
        yield from self._command(words, start)

    def _word(self, text: str, words: list[str], place: Place) -> Iterator[Found]:
        """Add a word to a command, and give the episodes that it holds."""
        command, word = self._vocabulary.in_full(words[:3]), _unquoted(text)
        if command == ["epmem", "--add"] and self._adds:
            yield from self._argument(text, place)
        elif text == "{" and (not words or (command and command[:2] != ["epmem", "--add"])):
            word = braced(self._scanner, place)
        elif text == "{":
            yield from self._inside(self._scanner, place)
        elif text[0] in '"|' and words[:1] == ["sp"]:
            yield from self._inside(Scanner.within(unescaped(text[1:-1]) + "}", place), place)
        elif text[0] == "|" and command[:2] == ["epmem", "--set"]:
            word = f"|{word}|"
            _warn(
                place, f"Soar keeps the pipes of {word} as part of the name, and so does epmill. Use braces."
            )
        words.append(substituted(text) if text[0] not in '{"|' else word)

    def _command(self, words: list[str], place: Place) -> Iterator[Found]:
        match self._vocabulary.in_full(words):
            case ["epmem", "--set", name, value]:
                yield Set(name, value, place)
            case ["epmem", "--set" | "--s", *_]:
                _warn(place, "Soar refuses this command, so it is not read. Write epmem --set NAME VALUE.")
            case ["epmem", "--add", *rest] if self._adds and len(rest) != 1:
                raise place.error("epmem --add takes one argument. Put braces round the episode.")
            case ["pushd", folder]:
                self._folders.append(self._path(folder))
            case ["cd", folder]:
                self._folders[-1] = self._path(folder)
            case ["popd"]:
                self._leave()
            case ["alias", "-r" | "--remove", name]:
                self._vocabulary.aliases.pop(name, None)
            case ["alias", name, first, *rest]:
                self._vocabulary.aliases[name] = [first, *rest]
            case ["load", "file", *rest]:
                for name in (word for word in rest if not word.startswith("-")):
                    yield from self._source(name, place)

    def _path(self, name: str) -> Path:
        """Soar takes a backslash for a slash on every system."""
        return self._folders[-1] / escaped(name).replace("\\", "/")

    def _leave(self) -> None:
        if len(self._folders) > 1:
            self._folders.pop()

    def _source(self, name: str, place: Place) -> Iterator[Found]:
        if self._depth >= MAX_SOURCE_DEPTH:
            raise place.error(f"files source each other more than {MAX_SOURCE_DEPTH} deep. Break the loop.")
        file = self._path(name)
        if not self._adds and not os.path.isfile(file):  # noqa: PTH113
            _warn(place, f"{file} is missing; its settings are not read.")
            return
        # Soar goes to the file's folder and back only if the name has one. Otherwise a `cd` in it lasts.
        moves = bool(re.search(r"[/\\]", name))
        if moves:
            self._folders.append(file.parent)
        with self._named(file, place) as scanner:
            yield from Commands(
                scanner, file.parent, adds=self._adds, depth=self._depth + 1, shell=self._shell
            )
        if moves:
            self._leave()

    @staticmethod
    @contextmanager
    def _named(file: Path, place: Place) -> Iterator[Scanner]:
        try:
            found = file.is_file()
        except OSError:
            found = False
        if not found:
            raise place.error(f"there is no file {str(file)[:200]}. Check the path.")
        with scanning(file) as scanner:
            yield scanner

    def _argument(self, word: str, place: Place) -> Iterator[Added]:
        """The episodes of the one argument of `epmem --add`."""
        if word[0] not in "{|" and _NEEDS_TCL.search(word):
            raise place.error(f"this episode needs a Tcl substitution, and {_NOT_RUN}")
        text = _unquoted(word)
        if word == "{":
            episodes = clauses.episodes(self._scanner, opened=True, repeats=self._repeats)
            yield from (Added(*each, place) for each in episodes)
        elif re.match(r"\s*[({#]", text):
            episodes = clauses.episodes(Scanner.within(text, place), repeats=self._repeats)
            yield from (Added(*each, place) for each in episodes)
        else:
            with self._named(self._path(text), place) as scanner:
                yield from (Added(*each, place) for each in clauses.episodes(scanner, repeats=self._repeats))

    def _inside(self, scanner: Scanner, opening: Place) -> Iterator[Found]:
        """The episodes that a rule spells out between its braces."""
        depth = 1
        for match in scanner.matches(_INSIDE):
            if match.lastgroup == "brace":
                depth += 1 if match[0] == "{" else -1
                if not depth:
                    return
            elif self._adds and match.lastgroup == "literal":
                yield from self._argument(match["literal"], scanner.place(match.start("literal")))
            elif self._adds and match.lastgroup == "add":
                raise scanner.place(match.start()).error(
                    f"this episode is made as the agent runs, and {_NOT_RUN}"
                )
            elif match.lastgroup == "set":
                _warn(
                    scanner.place(match.start()), "this setting is not read, as epmill runs no rules or Tcl."
                )
        raise opening.error("this brace is never closed. Close it.")


def _unquoted(word: str) -> str:
    return substituted(word[1:-1]) if word[0] == '"' else unescaped(word[1:-1]) if word[0] == "|" else word


def _warn(place: Place, problem: str) -> None:
    logging.getLogger("epmill").warning(str(place.error(problem)))
