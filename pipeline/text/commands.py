"""The `epmem` commands of a .soar file, found without running anything."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from . import clauses
from .graphs import PIPED, UNCLOSED_PIPED, Graph, unescaped
from .scanner import Place, Scanner
from .streams import opened

MAX_SOURCE_DEPTH = 50

_QUOTED = r'"[^"\\]*(?:\\.[^"\\]*)*"'
_UNCLOSED_QUOTED = r'"[^"\\]*+(?:\\.[^"\\]*+)*+\\?\Z'
_ADD = r"epmem\s+(?:--add|-a)\b"
_WORD = re.compile(
    rf"""(?P<skip>\#[^\n]*|\\\n) | (?P<end>[\n;]) | (?P<brace>\{{) | (?P<quoted>{_QUOTED}|{PIPED})
    | (?P<unclosed>{_UNCLOSED_QUOTED}|{UNCLOSED_PIPED}) | (?P<bare>[^\s;]+)""",
    re.VERBOSE | re.DOTALL,
)
_INSIDE = re.compile(
    rf"""(?<!\S)\#[^\n]* | \(\s*cmd\s+{_ADD}\s*(?P<literal>{PIPED})\s*\) | {PIPED} | (?<!\S)"[^"{{}}]*"
    | (?P<unclosed>(?:\(\s*cmd\s+{_ADD}\s*)?(?:{UNCLOSED_PIPED})) | (?P<add>{_ADD}) | (?P<brace>[{{}}])""",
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
    number: int | None
    graph: Graph
    place: Place


@contextmanager
def scanning(file: Path) -> Iterator[Scanner]:
    with opened(file) as stream:
        yield Scanner.of_bytes(str(file), stream.data)


class Commands:
    """Reads a file and those that it sources. Without `adds`, episodes are passed over unread."""

    def __init__(self, scanner: Scanner, folder: Path, *, adds: bool, depth: int = 0) -> None:
        self._scanner = scanner
        self._folders = [folder]
        self._adds = adds
        self._depth = depth

    def __iter__(self) -> Iterator[Set | Added]:
        words: list[str] = []
        start = self._scanner.place()
        for match in self._scanner.matches(_WORD):
            kind, place = match.lastgroup, self._scanner.place(match.start())
            adding = self._adds and words in (["epmem", "--add"], ["epmem", "-a"])
            if kind == "end":
                yield from self._command(words, start)
                words = []
            elif kind != "skip":
                start = start if words else place
                words.append(unescaped(match[0][1:-1]) if kind == "quoted" else match[0])
                if adding:
                    yield from self._argument(match[0], place)
                elif kind == "brace":
                    yield from self._inside(self._scanner, place)
                elif kind == "quoted" and words[0] == "sp":
                    yield from self._inside(Scanner.within(words[-1] + "}", place), place)
        yield from self._command(words, start)

    def _command(self, words: list[str], place: Place) -> Iterator[Set | Added]:
        match words:
            case ["epmem", "--set" | "-s", name, value]:
                yield Set(name, value, place)
            case ["epmem", "--add" | "-a", *rest] if self._adds and len(rest) != 1:
                raise place.error("epmem --add takes one argument. Put braces round the episode.")
            case ["pushd", folder]:
                self._folders.append(self._folders[-1] / folder)
            case ["cd", folder]:
                self._folders[-1] /= folder
            case ["popd"] if len(self._folders) > 1:
                self._folders.pop()
            case ["source", *rest] | ["load", "file", *rest]:
                for name in (word for word in rest if not word.startswith("-")):
                    yield from self._source(self._folders[-1] / name, place)

    def _source(self, file: Path, place: Place) -> Iterator[Set | Added]:
        if self._depth >= MAX_SOURCE_DEPTH:
            raise place.error(f"files source each other more than {MAX_SOURCE_DEPTH} deep. Break the loop.")
        if not self._adds and not file.is_file():
            logging.getLogger("epmill").warning(
                str(place.error(f"{file} is missing; its settings are not read."))
            )
            return
        with self._named(file, place) as scanner:
            yield from Commands(scanner, file.parent, adds=self._adds, depth=self._depth + 1)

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
            yield from (Added(*each, place) for each in clauses.episodes(self._scanner, opened=True))
        elif re.match(r"\s*[({#]", text):
            yield from (Added(*each, place) for each in clauses.episodes(Scanner.within(text, place)))
        else:
            with self._named(self._folders[-1] / text, place) as scanner:
                yield from (Added(*each, place) for each in clauses.episodes(scanner))

    def _inside(self, scanner: Scanner, opening: Place) -> Iterator[Added]:
        """Pass over the inside of braces, but for the episodes that a rule spells out."""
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
        raise opening.error("this brace is never closed. Close it.")


def _unquoted(word: str) -> str:
    if word[0] == '"':
        controls = {"n": "\n", "r": "\r", "t": "\t"}
        return re.sub(r"\\(.)", lambda found: controls.get(found[1], found[1]), word[1:-1], flags=re.DOTALL)
    return unescaped(word[1:-1]) if word[0] == "|" else word
