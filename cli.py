"""The `epmill` command: arguments in, one library call, a rendering out."""

import atexit
import gc
from typing import TYPE_CHECKING

from .pipeline.interrupts import interruptibly

if TYPE_CHECKING:
    from .pipeline.commands.application import app

__all__ = ["app", "main"]


def main() -> None:
    interruptibly(_start)


def _start() -> None:
    # All else is imported only now, so that Ctrl-C is handled while it loads.
    # Imports make many objects that all last, so collecting at Python's pace, or at the exit, finds nothing.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    from .pipeline.commands.application import start

    start()


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name != "app":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from .pipeline.commands.application import app

        return app


if __name__ == "__main__":
    main()
