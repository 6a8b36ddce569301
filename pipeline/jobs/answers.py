"""Whether the kernel answers an agent's cues as it did."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..core.history import History
from ..settings import Cues
from ..stages.inspect.compare import Problem
from ..stages.inspect.floats import MAX_READINGS, readings
from ..stages.retain.fade import Spared
from ..text.cues import Cue, Retrieval
from .memories import BALANCE, ask

_TRIES = 12


class Got(NamedTuple):
    answer: str
    """In the original's numbers."""
    is_faded: bool


class Memory(NamedTuple):
    source: Path
    history: History
    as_numbered: History
    """The same, in the original's episode numbers."""

    def answers(self, cues: Sequence[Cue], settings: Cues) -> list[Got]:
        history = self.history
        given = ask(history.workspace, self.source, cues, lambda: history, settings)
        answered = history.call(
            "inspect/answers",
            answers=[each.episode for each in given],
            old_episodes=self.as_numbered["episodes"],
        )
        found = {episode: (number, faded) for episode, number, faded in answered["answered_episodes"].rows()}
        rows = (found.get(each.episode, (each.episode, False)) for each in given)
        return [
            Got(str(each._replace(episode=number)), faded)
            for each, (number, faded) in zip(given, rows, strict=True)
        ]


def changed_answers(
    new: Memory, old: Memory, retrievals: Sequence[Retrieval], settings: Cues
) -> list[Problem]:
    """A row for each cue that the new memory answers otherwise, or may."""
    if settings.balance < 1:
        return [("not compared", len(retrievals), BALANCE)]
    meant = readings(old.history, retrievals)
    numbers = [number for number, each in enumerate(meant, 1) for _ in each]
    cues = [cue for each in meant for cue in each]
    before, after = old.answers(cues, settings), new.answers(cues, settings)
    changed = {index for index in range(len(cues)) if before[index].answer != after[index].answer}
    if doubted := [index for index in sorted(changed) if cues[index].may_vary]:
        again = [cues[index] for index in doubted for _ in range(_TRIES)]
        was, now = old.answers(again, settings), new.answers(again, settings)
        for turn, index in enumerate(doubted):
            tries = slice(turn * _TRIES, (turn + 1) * _TRIES)
            if _texts(before[index], *was[tries]) & _texts(after[index], *now[tries]):
                changed.remove(index)
                message = (
                    f"Soar answers cue {numbers[index]:,} in more than one way, from one and the same memory."
                )
                new.history.workspace.note("unsteady_cues", 1, message)
    holds_reads = Spared.by(new.history.origin.applied).holds_reads
    problems: dict[int, Problem] = {}
    for index, (number, cue, had, has) in enumerate(zip(numbers, cues, before, after, strict=True)):
        if index in changed:
            kind, fault = "changed answer", f"got {had.answer}, and now gets {has.answer}"
        elif "crash" in (had.answer, has.answer):
            kind, fault = "not compared", "crashes Soar on both"
        elif has.is_faded and not had.is_faded and not holds_reads:
            kind, fault = (
                "faded answer",
                f"gets {has.answer}, which was faded with no word of what the agent reads",
            )
        elif len(meant[number - 1]) > MAX_READINGS:
            kind, fault = "not compared", "has floats that the trace rounded too far; use `record --cue-log`"
        else:
            continue
        problems.setdefault(number, (kind, 1, f"cue {number:,} {fault}: {cue}"))
    return list(problems.values())


def _texts(*answers: Got) -> set[str]:
    return {each.answer for each in answers}
