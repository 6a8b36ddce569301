"""Eviction: a history of fewer episodes, each exactly what it was."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, fields, replace

from ..core.clock import Clock
from ..core.history import MAX_NUMBER, History
from ..core.scope import Relation, Scope
from ..errors import InputError
from ..settings.option import size_in_bytes
from ..settings.retention import ANYWHERE, Retention, condition, episode_range, novel_paths
from ..settings.trials import trial_choices
from ..text.display import counted
from .filter import follow_paths

Measure = Callable[[History], int]
"""Gives the size of the database that a history would make."""

# --max-size stops looking once it is this close.
_CLOSE_ENOUGH = 0.98


@dataclass(frozen=True)
class Retained:
    whole: History
    kept: History
    final: History
    """What is kept, after any renumbering."""
    rules: dict[str, int]
    """How many episodes each rule keeps by itself."""


def retain(history: History, retention: Retention, measure: Measure) -> Retained:
    history.workspace.step("Choosing episodes")
    settings = {each.name: getattr(retention, each.name) for each in fields(Retention)}
    settings = {
        name: value for name, value in settings.items() if value and name not in ("archive", "renumber")
    }
    rule_spans = _rule_spans(history, retention)

    def keeping(newest: int) -> Retained:
        choice = history.scope.given("evict", rule_spans=rule_spans, rule="--max-size", age=newest)
        kept = history
        if settings:
            history.workspace.step("Evicting episodes")
            kept = restricted(history, choice["kept_ranges"], "evict", **settings)
        counts = dict(choice["episodes_by_rule"].rows())
        return Retained(history, kept, renumbered(kept) if retention.renumber else kept, counts)

    if retention.max_size is None:
        return keeping(0)
    return _fitting(history, keeping, measure, retention.max_size)


def _rule_spans(history: History, retention: Retention) -> Relation:
    """What every rule but --max-size keeps."""
    spans = history.scope.new("rule_spans")

    def keep(model: str, rule: str, scope: Scope = history.scope, **parameters: object) -> int:
        return spans.append(scope.given("rule", rule=rule, **parameters)[model])

    def keep_some(model: str, rule: str, scope: Scope = history.scope, **parameters: object) -> None:
        message = (
            f"{rule} keeps no episode of {history.origin.name}. Check it with --dry-run before relying on it."
        )
        history.workspace.note(f"idle_rule {rule}", not keep(model, rule, scope, **parameters), message)

    keep("newest_episodes", "--evict-age", age=retention.evict_age)
    if retention.keep_every:
        keep("periodic_episodes", "--keep-every", step=retention.keep_every)
    for text in retention.keep_range:
        first, last = (min(end, MAX_NUMBER + 1) for end in episode_range(text))
        keep_some("episodes_in_range", f"--keep-range {text}", first=first, last=last)
    for text in retention.keep_trials:
        keep_some(
            "episodes_of_trials", f"--keep-trials {text}", choices=trial_choices([text], "--keep-trials")
        )
    for text in retention.keep_matching:
        path, symbol = condition(text)
        paths = follow_paths(history.scope, [path], [], below=False)
        keep_some(
            "matching_episodes", f"--keep-matching {text}", paths, symbol=symbol, context=retention.context
        )
    for path in novel_paths(retention):
        if path == ANYWHERE:
            keep("novel_episodes", "--keep-novel")
        else:
            keep_some(
                "novel_episodes_at_path", f"--keep-novel {path}", follow_paths(history.scope, [path], [])
            )
    return spans


def _fitting(
    history: History, keeping: Callable[[int], Retained], measure: Measure, size: str | int
) -> Retained:
    """Search for the most newest episodes that fit. Each try is really written, so the answer is never over."""
    limit = size_in_bytes(size, "--max-size")
    fits, best = 1, keeping(1)
    best_size = measure(best.final)
    if best_size > limit:
        raise InputError(
            f"{history.origin.name}: the {counted(best.kept.episodes, 'episode')} that must stay cannot fit in "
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


def restricted(history: History, ranges: Relation, stage: str, **settings: object) -> History:
    """Those episodes of a history that `ranges(first_episode, last_episode)` names. It must name no others."""
    clock = Clock(history.workspace, ranges, history.clock.trial_starts)
    if clock.episodes == history.episodes:
        return history
    pieces = clock.clip(history.scope["dated_intervals"])
    return history.cut_to(pieces, clock, history.origin.after(stage, **settings))


def without(history: History, other: History, stage: str) -> History | None:
    """The episodes of a history that another lacks, if there are any."""
    ranges = history.scope.given("evict", other_spans=other.scope["spans"])["lacked_ranges"]
    return restricted(history, ranges, stage) if ranges.count() else None


def renumbered(history: History) -> History:
    """The same episodes, numbered from 1."""
    if history.last_episode == history.episodes:
        return history
    old_numbers = f"{history.origin.numbering} {history.scope['numbering_digest'].value()}"
    numbering = hashlib.sha256(old_numbers.encode()).hexdigest()[:16]
    return _numbered(history, history.scope["renumbered_range"], "renumber", numbering)


def numbered_back(history: History, mapping: str, numbering: str) -> History:
    """Undo a renumbering by its map, a CSV file. Episodes recorded since follow on from its last."""
    ranges = history.scope.given("renumber", file=mapping)["numbered_back_ranges"]
    return _numbered(history, ranges, "number back", numbering)


def _numbered(history: History, ranges: Relation, stage: str, numbering: str) -> History:
    """The same contents under other episode numbers. Positions stay as they are."""
    numbers = Clock(history.workspace, ranges).scope.given(
        "trials", old_trial_spans=history.scope["trial_spans"]
    )
    clock = Clock(history.workspace, numbers["spans"], numbers["renumbered_trial_starts"])
    scope = clock.scope.given("renumber", old_spans=history.scope["spans"], **history.tables)
    dated = {name: scope[f"renumbered_{name}"] for name in ("deliberate", "ltis")}
    origin = replace(history.origin.after(stage), numbering=numbering)
    return History(origin, clock, **{**history.tables, **dated})
