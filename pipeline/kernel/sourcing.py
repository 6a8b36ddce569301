"""Sourcing an agent without letting it touch its own files.

An agent's file may name a database and then open it, which erases it. So the few commands that could are taken out
here, and Soar gets all the text between them as it stands.
"""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path

from ..errors import InputError
from ..text.commands import MAX_SOURCE_DEPTH
from ..text.display import counted
from ..text.paths import quoted
from ..text.scanner import Scanner
from ..text.words import braced, substituted
from .agent import Agent

_WORD = re.compile(
    r"""(?P<skip>\#[^\n]*|\\\n) | (?P<end>[\n;]) | (?P<brace>\{)
    | "(?P<quoted>[^"\\]*(?:\\.[^"\\]*)*)" | (?P<bare>(?:[^\s;\#\\]|\\[^\n])+)""",
    re.VERBOSE | re.DOTALL,
)
_WATCHED = (
    *(
        "alias",
        "cd",
        "debug",
        "epmem",
        "exit",
        "load",
        "output",
        "popd",
        "pushd",
        "run",
        "save",
        "smem",
        "svs",
    ),
    "visualize",
)
_IN_A_RULE = re.compile(r"\(\s*cmd\s(?=([^()]*))")
_OPTIONS = {"-s": "--set", "-b": "--backup", "-x": "--export"}


class Sourcing:
    """Sources files into an agent. It changes this process's folder, as `source` does."""

    def __init__(self, agent: Agent, scratch: Path) -> None:
        self.skipped: list[str] = []
        """A warning for each command that was left out."""
        self._agent, self._scratch = agent, scratch
        self._start = Path.cwd()
        self._folders: list[Path] = []
        self._copies: dict[Path, Path] = {}
        self._in_rules: list[str] = []
        self._aliases: dict[str, list[str]] = {}
        self._read_aliases()

    def source(self, file: Path, depth: int = 0) -> None:
        if depth > MAX_SOURCE_DEPTH:
            raise InputError(f"{file}: files source each other in a loop. Break it.")
        text = file.read_bytes().decode("utf-8-sig", "surrogateescape").replace("\r\n", "\n")
        whole, given = file.resolve(), 0
        # Soar goes to the file's folder and back only if the name has one.
        moves = file.parent != Path()
        if moves:
            self._push(file.parent)
        for start, end, words in self._commands(whole, text):
            if command := self._watched(words):
                self._give(whole, text, given, start)
                line = text.count("\n", 0, start) + 1
                try:
                    given = end if self._take(command, f"{whole}:{line}", depth) else start
                except OSError as error:
                    raise InputError(
                        f"{whole}:{line}: cannot open {error.filename} ({error.strerror}). Check the path."
                    ) from error
                if command[0] == "alias":
                    self._give(whole, text, start, given := end)
                    self._read_aliases()
        self._give(whole, text, given, len(text))
        if moves:
            self._pop()
        if not depth and self._in_rules:
            self.skipped.append(
                f"Rules give {counted(len(self._in_rules), 'command')} that would run the agent or write a file, "
                f"as at {self._in_rules[0]}. These are left out."
            )
            self._in_rules.clear()

    def _commands(self, file: Path, text: str) -> Iterator[tuple[int, int, list[str]]]:
        """Where each command starts and ends, and its words."""
        scanner = Scanner.of_text(text + "\n")
        words: list[str] = []
        start = 0
        for match in scanner.matches(_WORD):
            start = start if words else match.start()
            if match.lastgroup == "end" and words:
                yield start, match.start(), words
                words = []
            elif match.lastgroup == "brace":
                try:
                    words.append(braced(scanner, scanner.place()))
                except InputError:
                    # Soar says what is wrong. Should it read on after all, it must open nothing.
                    self._agent("alias epmem echo", "alias smem echo", "alias run echo")
                    self._give(file, text, start, len(text))
                    line = text.count("\n", 0, start) + 1
                    raise InputError(f"{file}:{line}: a brace or a pipe is never closed. Close it.") from None
            elif match.lastgroup in ("quoted", "bare"):
                words.append(substituted(match[match.lastgroup]))

    def _read_aliases(self) -> None:
        listed = re.findall(r"^(\S+) += (.+)$", self._agent("alias"), re.MULTILINE)
        self._aliases = {name: meaning.split() for name, meaning in listed}

    def _watched(self, words: list[str]) -> list[str]:
        """A command that may need care, spelt out and with its option first. Otherwise nothing."""
        first, *rest = [*self._aliases.get(words[0], words[:1]), *words[1:]]
        name = next((name for name in _WATCHED if len(first) > 1 and name.startswith(first)), None)
        if name not in ("epmem", "smem"):
            return [name, *rest] if name else []
        for index, word in enumerate(rest):
            for letter, option in _OPTIONS.items():
                if word == letter or (len(word) > 2 and option.startswith(word)):
                    return [name, option, *rest[:index], *rest[index + 1 :]]
        return []

    def _take(self, command: list[str], place: str, depth: int) -> bool:
        """Do a command in Soar's place, or leave it out. False if Soar may have it."""
        match command:
            case ["load", kind, *rest] if "file".startswith(kind):
                for name in (word for word in rest if not word.startswith("-")):
                    self.source(_path(name), depth + 1)
            case ["load", *_]:
                # A rete network or a library is named from the agent's folder, and a stretch is read in another.
                self._agent(" ".join(map(quoted, command)))
            case ["pushd", folder]:
                self._push(_path(folder))
            case ["popd"]:
                self._pop()
            case ["cd", folder]:
                os.chdir(_path(folder))
            case ["smem", "--set", "path", name]:
                self._agent(f"smem --set path {quoted(self._copy_of(Path(name)))}")
            case ["epmem", "--set", "path", name]:
                self.skipped.append(f"{place}: {name} is left alone, and the agent starts with no episodes.")
            case ["epmem", "--set", "database" | "append", _] | [_, "--set", "append-database", _]:
                pass
            case _ if _runs_or_writes(command):
                self._skip(command, place)
            case _:
                return False
        return True

    def _skip(self, command: list[str], place: str) -> None:
        self.skipped.append(
            f"{place}: `{' '.join(command)}` is left out, as epmill lets no agent's file run or write."
        )

    def _disarmed(self, file: Path, text: str) -> str:
        """With `echo` before each command of a rule that could open or write a file."""

        def disarmed(found: re.Match[str]) -> str:
            command = self._watched(found[1].replace("|", " ").split() or [""])
            opens = command[:1] == ["load"] or command[1:3] in (["--set", "path"], ["--set", "append"])
            line = text[text.rfind("\n", 0, found.start()) + 1 : found.start()]
            if not (opens or _runs_or_writes(command)) or line.lstrip().startswith("#"):
                return found[0]
            number = text.count("\n", 0, found.start()) + 1
            self._in_rules.append(f"{file}:{number}")
            return f"{found[0]}echo -- "

        return _IN_A_RULE.sub(disarmed, text)

    def _copy_of(self, smem: Path) -> Path:
        """The agent needs what its semantic memory holds, and Soar writes to it on every retrieval."""
        # Soar opens it at its first use, which may be in this folder or, later, in that of the run.
        smem = (smem if smem.exists() else self._start / smem).resolve()
        if smem not in self._copies:
            self._copies[smem] = copy = self._scratch / f"smem-{len(self._copies)}.db"
            for ending in ("", "-journal"):
                if Path(f"{smem}{ending}").is_file():
                    shutil.copyfile(f"{smem}{ending}", f"{copy}{ending}")
        return self._copies[smem]

    def _push(self, folder: Path) -> None:
        former = Path.cwd()
        os.chdir(folder)
        self._folders.append(former)

    def _pop(self) -> None:
        if self._folders:
            os.chdir(self._folders.pop())

    def _give(self, file: Path, text: str, start: int, end: int) -> None:
        """Have Soar source a stretch of a file, on the lines where it stood. Only a file can hold any bytes."""
        if not text[start:end].strip():
            return
        stretch = self._disarmed(file, "\n" * text.count("\n", 0, start) + text[start:end])
        (self._scratch / "stretch").write_bytes(stretch.encode("utf-8", "surrogateescape") + b"\n")
        with chdir(self._scratch):
            done, said = self._agent.attempt("source stretch")
        if not done:
            raise _refusal(file, said)


def _runs_or_writes(command: list[str]) -> bool:
    match command:
        case ["run" | "save" | "exit" | "visualize", *_] | [_, "--backup", *_] | ["smem", "--export", *_]:
            return True
        case ["output", kind, *_]:
            return "log".startswith(kind) or "command-to-file".startswith(kind)
        case ["debug", kind, *_]:
            # This runs any command.
            return "time".startswith(kind)
        case ["svs", "connect_viewer", *_]:
            return True
    return False


def _refusal(file: Path, said: str) -> InputError:
    """Soar's message, without the mark for each rule loaded, and with its place in the agent's own file."""
    found = re.match(r"[*#\s]*(.*?)\t[^\t\n]*stretch(:\d+)", said, re.DOTALL)
    message, line = found.groups() if found else (said, "")
    return InputError(f"{file}{line}: Soar says: {' '.join(message.split())}")


def _path(name: str) -> Path:
    """Soar takes a backslash for a slash on every system."""
    return Path(name.replace("\\", "/"))
