"""Eviction: a history of fewer episodes, each exactly what it was."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ...core.clock import Clock
from ...core.history import History
from ...core.relation import Relation
from ...errors import InputError
from ...settings import Settings
from ...settings.option import size_in_bytes
from ...settings.retention import path_list, rules_given
from ...text.display import counted
from ...text.habits import NO_HABITS, Habits
from ...text.patterns import Pattern
from ..history.episodes import renumbered, restricted
from ..history.filter import note_unused
from .fade import Fading
from .keep import Kept, add_up, kept_by_rules, most_kept_by_cues, newest, note_slips
from .promise import promise, why_so_many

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
    habits: Habits
    spared_wmes: Relation | None = None
    promise: str | None = None

    def mortal(self, history: History) -> Relation:
        """Those windows of a history that vanish unless they touch a chosen episode."""
        if self.spared_wmes is None:
            return history["windows"]
        return history.call("retain/mortal", spared_wmes=self.spared_wmes)["fading_windows"]


def retain(history: History, settings: Settings, measure: Measure, habits: Habits = NO_HABITS) -> Retained:
    """With no keep rule, nothing goes. An episode that a cue can get stays: whole, unless what is read is known."""
    space = history.workspace
    space.step("Choosing episodes")
    rules = rules_given(settings)
    if rules and habits.name:
        rules["cues"] = habits.name
    named = tuple(path for text in settings.keep_latest + settings.fade for path in path_list(text))
    if named:
        note_unused(history, {path: Pattern.parse(path).names for path in named}, "unmatched_paths")
    fades = bool(settings.fade or (rules and habits.bounded and habits.reads is not None))
    # Fading leaves every episode, with all that a cue needs of it.
    by_rules = kept_by_rules(history, settings, habits if rules and not fades else NO_HABITS)
    if (
        not fades
        and habits.reads is not None
        and most_kept_by_cues(history, add_up(history, by_rules)[1], habits)
    ):
        fades, by_rules = True, [each for each in by_rules if not each.rule.startswith(habits.flag)]
    # A faded episode that lacked the path of some ^neg-query would win that cue, so every path is spared.
    fading = Fading(history, named, habits, settings.balance) if fades else None

    def keeping(fitted: int) -> Retained:
        fitting = [Kept("--max-size", newest(history, fitted))] if fitted else []
        spans, counts = add_up(history, by_rules + fitting)
        kept, chosen = history, history.clock
        if fading:
            space.step("Fading episodes")
            chosen = Clock(space, history.clock.ranges_at(spans))
            if chosen.episodes < history.episodes:
                kept = fading.all_but(chosen, history.origin.after("fade", **rules, **fading.spared.record()))
        elif rules:
            space.step("Evicting episodes")
            kept = restricted(history, history.clock.ranges_at(spans), "evict", **rules)
            chosen = kept.clock
        final = renumbered(kept) if settings.renumber else kept
        return Retained(history, kept, final, counts, chosen, habits, fading.spared_wmes if fading else None)

    size = settings.max_size
    best = keeping(0) if size is None else _fitting(history, keeping, measure, size, habits)
    note_slips(history, by_rules, best.rules)
    return replace(best, promise=promise(history, best.final, best.rules, settings, habits))


def _fitting(
    history: History, keeping: Callable[[int], Retained], measure: Measure, size: str | int, habits: Habits
) -> Retained:
    """Search for the most newest episodes that fit. Each try is really written, so the answer is never over."""
    limit = size_in_bytes(size, "--max-size")
    fits, best = 1, keeping(1)
    best_size = measure(best.final)
    if best_size > limit:
        raise InputError(
            f"{history.origin.name}: the {counted(best.chosen.episodes, 'episode')} that must stay"
            f"{', with the faded rest,' * bool(best.kept.clock.faded)} cannot fit in "
            f"--max-size {size}, at {best_size:,} bytes. Raise it, or keep fewer. "
            f"{why_so_many(history, best.rules, habits)}".rstrip()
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
