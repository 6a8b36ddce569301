"""Whether the kernel answers an agent's cues as it did."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..core.history import History
from ..stages.inspect.compare import Problem
from ..text.cues import Cue
from ..text.display import counted
from .recall import ask

_TRIES = 12


class Memory(NamedTuple):
    source: Path
    history: History
    as_numbered: History
    """The same, in the original's episode numbers."""

    def answers(self, cues: Sequence[Cue]) -> tuple[list[str], int]:
        """Each answer in the original's numbers, and how many are faded episodes."""
        given = ask(self.history.workspace, self.source, cues, lambda: self.history)
        scope = self.history.scope.given(
            "answers",
            answers=[each.episode for each in given],
            old_episodes=self.as_numbered.scope["episodes"],
        )
        found = {episode: (number, faded) for episode, number, faded in scope["answered_episodes"].rows()}
        rows = [found.get(each.episode, (each.episode, False)) for each in given]
        texts = [str(each._replace(episode=number)) for each, (number, _) in zip(given, rows, strict=True)]
        return texts, sum(faded for _, faded in rows)


def changed_answers(new: Memory, old: Memory, cues: Sequence[Cue]) -> list[Problem]:
    space = new.history.workspace
    (before, _), (after, faded) = old.answers(cues), new.answers(cues)
    message = (
        f"{counted(faded, 'cue')} got a faded episode, from which the agent can read only what fading spared."
    )
    space.note("faded_answers", faded, message)
    changed = [index for index in range(len(cues)) if before[index] != after[index]]
    doubted = [index for index in changed if cues[index].may_vary]
    if doubted:
        again = [cues[index] for index in doubted for _ in range(_TRIES)]
        (was, _), (now, _) = old.answers(again), new.answers(again)
        for turn, index in enumerate(doubted):
            tries = slice(turn * _TRIES, (turn + 1) * _TRIES)
            if {before[index], *was[tries]} & {after[index], *now[tries]}:
                changed.remove(index)
                message = (
                    f"Soar answers cue {index + 1:,} in more than one way, from one and the same memory."
                )
                space.note("unsteady_cues", 1, message)
    return [
        (
            "changed answer",
            1,
            f"cue {index + 1:,} got {before[index]}, and now gets {after[index]}: {cues[index]}",
        )
        for index in changed
    ]
