"""An agent in the kernel of this process."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from typing import Any

from ..errors import EpmillError
from ..text.graphs import spelling_of
from ..text.paths import quoted, sourceable
from ..text.printed import Printout, Triple

ANY_DEPTH = 10_000


class CommandError(EpmillError):
    """Soar refused a command."""


def require_kernel(purpose: str) -> None:
    if find_spec("soar_sml") is None:
        raise EpmillError(
            f"{purpose} needs the Soar kernel. Install epmill with its extra, epmill[soar]: "
            "pip install '.[soar]' in a clone, or pip install soar-sml."
        )


class Agent:
    def __init__(self, sml: Any) -> None:
        self.sml = sml
        """The `soar_sml.Agent`, for its input and output links."""
        self._failures: list[Exception] = []

    def attempt(self, command: str) -> tuple[bool, str]:
        """Whether a command succeeded, and what it printed."""
        output = self.sml.ExecuteCommandLine(command)
        return self.sml.GetLastCommandLineResult(), output

    def __call__(self, *commands: str) -> str:
        """Run commands that must succeed, and give what the last printed."""
        output = ""
        for command in commands:
            done, output = self.attempt(command)
            if not done:
                raise CommandError(f"Soar refused `{command[:200]}`: {output.strip()}")
        return output

    def source(self, file: str | PathLike[str]) -> str:
        return self(f"source {sourceable(file)}")

    def setting(self, name: str) -> str:
        """One of epmem's."""
        return self(f"epmem --get {name}").partition(" is ")[2].strip()

    def last_episode(self) -> int:
        return int(self("epmem --stats time")) - 1

    def states(self) -> list[str]:
        """From the top down."""
        return re.findall(r"^[ \d]*: +==>S: (\w+)", self("print --stack --states"), re.MULTILINE)

    def print_below(self, name: str, depth: int = ANY_DEPTH) -> str:
        return self(f"print --internal --depth {depth} {name}")

    def printed(self, name: str, depth: int = ANY_DEPTH) -> Printout:
        """Working memory below an identifier. Floats have six decimals."""
        return Printout(self.print_below(name, depth))

    def values_of(self, name: str) -> dict[str, str]:
        return self.printed(name, depth=1).values_of(name)

    def holding(self, number: str) -> set[Triple]:
        """The WMEs whose value is exactly a float, given as a typed symbol."""
        return set(
            Printout(self.attempt(f"print --internal --exact (* ^* {spelling_of(number)})")[1]).timetags
        )

    def require_on_disk(self) -> None:
        """Where Soar cannot use a file, it says so and goes on with an empty memory."""
        if self.setting("database") != "file":
            raise CommandError("Soar would not open the database.")

    def use(self, database: str | PathLike[str]) -> None:
        """Make a file the episodic memory. Without `append on`, Soar would erase it."""
        path = quoted(Path(database).resolve())
        self("epmem --set append on", "epmem --set database file", f"epmem --set path {path}")

    def record_into(self, database: str | PathLike[str]) -> None:
        """Store an episode at every decision, after any that the file holds."""
        self.use(database)
        self("epmem --set trigger dc", "epmem --set learning on")

    def run(self, decisions: int) -> bool:
        """Whether the agent ran them all, and did not halt or interrupt itself."""
        self(f"run {decisions}")
        return not self.has_stopped

    @property
    def has_stopped(self) -> bool:
        import soar_sml

        return self.sml.GetRunState() in (soar_sml.sml_RUNSTATE_HALTED, soar_sml.sml_RUNSTATE_INTERRUPTED)

    def on(self, event: str, callback: Callable[[], None]) -> None:
        """Call back at a moment of each decision, such as AFTER_OUTPUT_PHASE."""
        import soar_sml

        self.sml.RegisterForRunEvent(
            getattr(soar_sml, f"smlEVENT_{event}"), lambda *_: self._guarded(callback), None
        )

    def after_init(self, callback: Callable[[], None]) -> None:
        import soar_sml

        event = soar_sml.smlEVENT_AFTER_AGENT_REINITIALIZED
        self.sml.GetKernel().RegisterForAgentEvent(event, lambda *_: self._guarded(callback), None)

    def define(self, name: str, function: Callable[[str], None]) -> None:
        """Let rules call a function with (exec NAME ...)."""
        self.sml.GetKernel().AddRhsFunction(name, lambda *given: self._guarded(function, given[-1]), None)

    def raise_from_callbacks(self) -> None:
        if self._failures:
            raise self._failures[0]

    def _guarded(self, callback: Callable[..., None], *arguments: str) -> str:
        """An error cannot pass through the kernel, so it waits for `raise_from_callbacks`."""
        try:
            callback(*arguments)
        except Exception as error:
            self._failures.append(error)
        return ""


@contextmanager
def soar(name: str = "epmill") -> Iterator[Agent]:
    """A silent agent, in a kernel of its own that opens no port."""
    import soar_sml

    kernel = soar_sml.Kernel.CreateKernelInCurrentThread(True, 0)
    try:
        agent = Agent(kernel.CreateAgent(name))
        agent("trace 0")
        yield agent
    finally:
        kernel.Shutdown()
