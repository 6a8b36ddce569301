"""Eviction: a history of fewer episodes, each exactly what it was."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, fields, replace

from ..core.history import MAX_NUMBER, History
from ..core.workspace import Session
from ..errors import InputError
from ..settings.option import size_in_bytes
from ..settings.retention import ANYWHERE, Retention, condition, episode_range, novel_paths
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
    # The rules see the history as their prior, as the filters' SQL expects to.
    rules = history.derive("choose")
    with rules.session() as session:
        _choose(history, session, retention)

        def keeping(newest: int) -> Retained:
            session.run("evict/newest", rule="--max-size", age=newest)
            counts = dict(session.rows("evict/count_rules"))
            kept = history
            if settings and session.value("evict/choose") < history.episodes:
                history.workspace.step("Evicting episodes")
                kept = restricted(history, f"{rules.schema}.chosen", "evict", **settings)
            return Retained(history, kept, renumbered(kept) if retention.renumber else kept, counts)

        if retention.max_size is None:
            return keeping(0)
        return _fitting(history, keeping, measure, retention.max_size)


def _choose(history: History, session: Session, retention: Retention) -> None:
    """Fill `reasons(rule, lo, hi)` with what every rule but --max-size keeps."""

    def keep(query: str, rule: str, **parameters: object) -> None:
        found = session.value(query, rule=rule, **parameters)
        message = (
            f"{rule} keeps no episode of {history.origin.name}. Check it with --dry-run before relying on it."
        )
        history.workspace.note(f"idle_rule {rule}", not found, message)

    session.run("evict/reasons")
    session.run("evict/newest", rule="--evict-age", age=retention.evict_age)
    if retention.keep_every:
        session.run("evict/every", rule="--keep-every", step=retention.keep_every)
    for text in retention.keep_range:
        first, last = (min(end, MAX_NUMBER + 1) for end in episode_range(text))
        keep("evict/range", f"--keep-range {text}", first=first, last=last)
    for text in retention.keep_matching:
        path, symbol = condition(text)
        follow_paths(session, [path], [], below=False)
        keep("evict/matching", f"--keep-matching {text}", symbol=symbol, context=retention.context)
    for path in novel_paths(retention):
        if path == ANYWHERE:
            session.run("evict/novel_anywhere", rule="--keep-novel")
        else:
            follow_paths(session, [path], [])
            keep("evict/novel", f"--keep-novel {path}")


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
            fits, best, best_size, tried = guess, tried, tried_size, best
            slope = max((over_size - best_size) / (over - fits), 1) if over_size else slope
        else:
            over, over_size = guess, tried_size
        for each in {tried.final, tried.kept} - {history}:
            each.discard()
    return best


def restricted(history: History, spans: str, stage: str, **settings: object) -> History:
    """The episodes of a history that the relation `spans` names, by first_episode and last_episode."""
    result = history.derive(stage, **settings)
    with result.session() as session:
        session.execute(f"create table raw_spans as from {spans}")
        result.set_episodes(session)
        session.run("evict/restrict")
        result.set_intervals(session)
        session.run("core/prune")
        result.finish(session)
    return result


def without(history: History, other: History, stage: str) -> History | None:
    """The episodes of a history that another lacks, if there are any."""
    difference = history.derive("difference")
    difference.link(other, "other")
    with difference.session() as session:
        left = session.value("evict/difference")
    if left == history.episodes:
        return history
    return restricted(history, f"{difference.schema}.difference", stage) if left else None


def renumbered(history: History) -> History:
    """The same episodes, numbered from 1."""
    if history.last_episode == history.episodes:
        return history
    result = history.derive("renumber")
    with result.session() as session:
        spans = session.value("evict/renumber")
        _adopt_numbers(result, session)
    numbering = hashlib.sha256(f"{history.origin.numbering} {spans}".encode()).hexdigest()[:16]
    result.origin = replace(result.origin, numbering=numbering)
    return result


def numbered_back(history: History, mapping: str, numbering: str) -> History:
    """Undo a renumbering by its map, a CSV file. Episodes recorded since follow on from its last."""
    result = history.derive("number back")
    with result.session() as session:
        session.run("evict/number_back", file=mapping)
        _adopt_numbers(result, session)
    result.origin = replace(result.origin, numbering=numbering)
    return result


def _adopt_numbers(history: History, session: Session) -> None:
    history.set_episodes(session)
    session.run("evict/same_contents")
    history.finish(session)
