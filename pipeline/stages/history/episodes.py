"""A history of some of its episodes, or of the same under other numbers."""

import hashlib
from dataclasses import replace

from ...core.clock import Clock
from ...core.history import History
from ...core.relation import Relation
from ...errors import InputError
from ...text.display import counted


def restricted(history: History, ranges: Relation, stage: str, **settings: object) -> History:
    """Those episodes of a history that `ranges(first_episode, last_episode)` names. It must name no others."""
    clock = Clock(history.workspace, ranges, history.clock.trial_starts, history.clock.faded_marks)
    if clock.episodes == history.episodes:
        return history
    return history.during(clock, history.origin.after(stage, **settings))


def without(history: History, other: History, stage: str) -> History | None:
    """The episodes of a history that another lacks, if there are any."""
    return outside(history, other["spans"], stage)


def outside(history: History, spans: Relation, stage: str) -> History | None:
    """The episodes of a history that `spans(first_episode, last_episode)` lacks, if there are any."""
    ranges = history.clock.without(spans)
    return restricted(history, ranges, stage) if ranges.count() else None


def unfaded(history: History) -> History | None:
    """The whole episodes, if there are any. Only of these is it known what they did not hold."""
    marks = history.clock.faded_marks
    return outside(history, marks, "unfaded") if marks else history


def evidence(history: History) -> History:
    """The whole episodes, for the work that takes an absence as a fact."""
    name, faded = history.origin.name, history.clock.faded
    whole = unfaded(history)
    if whole is None:
        raise InputError(f"{name}: all of these episodes are faded. Choose others, or restore them first.")
    message = (
        f"{name} has {counted(faded, 'faded episode')}. Facts and figures come from the whole ones alone."
    )
    history.workspace.note("faded_left_out", faded, message)
    return whole


def renumbered(history: History) -> History:
    """The same episodes, numbered from 1."""
    if history.last_episode == history.episodes:
        return history
    (digest,) = history["spans"].aggregate("sum(md5_number_lower(first_episode || '-' || last_episode))")
    numbering = hashlib.sha256(f"{history.origin.numbering} {digest}".encode()).hexdigest()[:16]
    ranges = history["spans"].select("lo as first_episode, hi as last_episode")
    return _numbered(history, ranges, "renumber", numbering)


def numbered_back(history: History, mapping: str, numbering: str) -> History:
    """Undo a renumbering by its map, a CSV file. Episodes recorded since follow on from its last."""
    ranges = history.call("history/numbers", file=mapping)["numbered_back_ranges"]
    return _numbered(history, ranges, "number back", numbering)


def _numbered(history: History, ranges: Relation, stage: str, numbering: str) -> History:
    """The same contents under other episode numbers. Positions stay as they are."""
    numbers = Clock(history.workspace, ranges)
    new = history.call("history/renumber", new_episodes=numbers["episodes"])
    clock = Clock(history.workspace, numbers["spans"], new["renumbered_trial_starts"]).faded_like(
        history.clock
    )
    dated = {name: new[f"renumbered_{name}"] for name in ("deliberate", "ltis")}
    origin = replace(history.origin.after(stage), numbering=numbering)
    return History(origin, clock, **{**history.tables, **dated})
