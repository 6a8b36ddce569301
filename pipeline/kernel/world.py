"""A world: a user's Python file that plays an agent's environment."""

import sys
import traceback
from collections.abc import Callable
from contextlib import chdir, redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from types import ModuleType
from typing import Any

from ..errors import InputError
from .agent import Agent


class WorldError(InputError):
    """A world failed. The error's note has the traceback."""


class World:
    """Loads the file afresh and starts it. Its code runs in `folder`, where its user is."""

    def __init__(self, file: Path, folder: Path, agent: Agent) -> None:
        self._file, self._folder, self._agent = file, folder, agent
        self._printed = StringIO()
        # As for a script, what lies beside it can be imported. A dataclass looks for its module by name.
        sys.path.insert(0, str(file.parent))
        module = sys.modules["__world__"] = ModuleType("__world__")
        module.__file__ = str(file)
        code = file.read_bytes()
        self._call(lambda: exec(compile(code, file, "exec"), vars(module)))
        if not callable(getattr(module, "step", None)):
            raise WorldError(f"{file} has no function step(agent), which a world needs. Define it.")
        self._step = module.step
        if hasattr(module, "start"):
            self._call(module.start, agent.sml)

    def step(self) -> bool:
        """Whether the run goes on."""
        return self._call(self._step, self._agent.sml) is not False

    def take_printed(self) -> str:
        text, self._printed = self._printed.getvalue(), StringIO()
        return text

    def _call(self, function: Callable[..., Any], *arguments: object) -> Any:
        try:
            with chdir(self._folder), redirect_stdout(self._printed), redirect_stderr(self._printed):
                return function(*arguments)
        except (Exception, SystemExit) as error:
            told = traceback.TracebackException.from_exception(error)
            told.stack[:] = [frame for frame in told.stack if frame.filename != __file__]
            failure = WorldError(
                f"{self._file}: the world failed with {type(error).__name__}. Mend it there."
            )
            failure.add_note(self.take_printed() + "".join(told.format()).rstrip())
            raise failure from None
