"""Eviction: a history of fewer episodes, each exactly what it was."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ...core.clock import Clock
from ...core.history import History
from ...core.scope import Relation
from ...errors import InputError
from ...settings.option import size_in_bytes
from ...settings.retention import Retention, path_list, rules_given
from ...text.display import counted
from ...text.habits import NO_HABITS, Habits
from ...text.patterns import Pattern
from ..history.episodes import renumbered, restricted, unfaded
from ..history.filter import note_unused
from .fade import Spared, faded
from .keep import note_costly_paths, rule_spans
from .promise import promise

Measure = Callable[[History], int]
"""Gives the size of the database that a history would make."""

# --max-size stops looking once it is this close.
_CLOSE_ENOUGH = 0.98


@dataclass(frozen=True)
class Retained:
    whole: History
    kept: History
    """The episodes that still exist, faded or not."""
    final: History
    """What is kept, after any renumbering."""
    rules: dict[str, int]
    """How many episodes each rule keeps by itself."""
    chosen: Clock
    """The episodes that stay as they were."""
    unfading_wmes: Relation | None = None
    promise: str | None = None


def retain(history: History, retention: Retention, measure: Measure, habits: Habits = NO_HABITS) -> Retained:
    history.workspace.step("Choosing episodes")
    rules = rules_given(retention) | ({"cues": habits.name} if habits.usages else {})
    named = tuple(path for text in retention.keep_latest + retention.fade for path in path_list(text))
    if named:
        note_unused(history, {path: Pattern.parse(path).names for path in named}, "unmatched_paths")
    judges_content = retention.keep_novel or retention.keep_latest or habits.usages
    spans = rule_spans(history, unfaded(history) if judges_content else None, retention, habits)
    # A faded episode that lacked the path of some ^neg-query would win that cue, so every path is spared.
    spared = Spared(frozenset(named), habits.paths)
    unfading = spared.wmes(history) if retention.fade or habits.bounded else None

    def keeping(newest: int) -> Retained:
        choice = history.scope.given("evict", rule_spans=spans, rule="--max-size", age=newest)
        kept, chosen = history, history.clock
        if unfading:
            history.workspace.step("Fading episodes")
            chosen = Clock(history.workspace, choice["kept_ranges"])
            if chosen.episodes < history.episodes:
                kept = faded(
                    history, chosen, unfading, history.origin.after("fade", **rules, **spared.record())
                )
        elif rules:
            history.workspace.step("Evicting episodes")
            kept = restricted(history, choice["kept_ranges"], "evict", **rules)
            chosen = kept.clock
        counts = dict(choice["episodes_by_rule"].rows())
        return Retained(
            history, kept, renumbered(kept) if retention.renumber else kept, counts, chosen, unfading
        )

    best = (
        keeping(0) if retention.max_size is None else _fitting(history, keeping, measure, retention.max_size)
    )
    note_costly_paths(history, best.rules)
    return replace(best, promise=promise(history, best.final, retention, habits))


def _fitting(
    history: History, keeping: Callable[[int], Retained], measure: Measure, size: str | int
) -> Retained:
    """Search for the most newest episodes that fit. Each try is really written, so the answer is never over."""
    limit = size_in_bytes(size, "--max-size")
    fits, best = 1, keeping(1)
    best_size = measure(best.final)
    if best_size > limit:
        raise InputError(
            f"{history.origin.name}: the {counted(best.chosen.episodes, 'episode')} that must stay"
            f"{', with the faded rest,' * bool(best.kept.clock.faded)} cannot fit in "
            f"--max-size {size}, at {best_size:,} bytes. Raise it, or keep fewer."
        )
    # Until a try is too big, one past the whole run stands in for it, at a guess of 80 bytes an interval.
    over, over_size = history.episodes + 1, None
    slope = max(80 * history.size()["intervals"] / history.episodes, 8)
    tries = 0
    while over - fits > 1 and (
        best_size < limit * _CLOSE_ENOUGH or (over_size is None and over - fits < over / 20)
    ):
        tries += 1
        guess = fits + int((limit * (1 + _CLOSE_ENOUGH) / 2 - best_size) / slope)
        if tries > 3 or guess <= fits:
            # Growth is too uneven for a straight line.
            guess = (fits + over) // 2 if over_size else fits * 2
        guess = min(max(guess, fits + 1), over - 1)
        tried = keeping(guess)
        tried_size = measure(tried.final)
        slope = max((tried_size - best_size) / (guess - fits), 1)
        if tried_size <= limit:
            fits, best, best_size = guess, tried, tried_size
            slope = max((over_size - best_size) / (over - fits), 1) if over_size else slope
        else:
            over, over_size = guess, tried_size
        del tried
    return best
