"""The proof that every kept episode is what it was."""

from typing import Any

from ...core.history import History
from ...core.relation import Relation
from ...settings import Settings
from ...text.habits import Habits
from ..history.episodes import restricted, unfaded, without
from ..history.filter import filtered
from ..retain.fade import Spared
from ..retain.keep import add_up, by_cues
from .shapes import first_difference

Problem = tuple[str, int, str]
"""A kind of fault, how many there are, and an example."""


def differences(history: History, original: History) -> list[Problem]:
    """Where the episodes of a history differ from those of the same numbers in its original.

    A faded episode may lack anything but the paths that were spared.
    """
    history.workspace.step("Comparing with the original")
    if extra := without(history, original, "compare"):
        example = f"episode {extra.first_episode} is not in {original.origin.name}"
        shared = without(history, extra, "compare")
        return [
            ("extra episodes", extra.episodes, example),
            *(differences(shared, original) if shared else []),
        ]
    if marks := history.clock.faded_marks:
        whole = unfaded(history)
        problems = _faded_differences(
            restricted(history, marks, "compare"), original, Spared.by(_since(original, history))
        )
        return (differences(whole, original) if whole else []) + problems
    expected = restricted(original, history["spans"], "compare")
    if count := expected.clock.faded:
        whole = unfaded(expected)
        example = f"{original.origin.name} holds too little of them to prove them by"
        rest = differences(restricted(history, whole["spans"], "compare"), whole) if whole else []
        return [("episodes that are faded in the original", count, example), *rest]
    problems = _listed(history, expected)
    if not problems or history.origin.run == original.origin.run:
        return problems
    if _is_from_text(history) or _is_from_text(original):
        return _but_for_nodes(history, expected)
    if (_may_be_from_text(history) or _may_be_from_text(original)) and not _but_for_nodes(history, expected):
        return []
    return problems


def shortfalls(history: History, original: History, settings: Settings, habits: Habits) -> list[Problem]:
    """What an agent could get from the original and not from the history."""
    if not habits.usages:
        return []
    history.workspace.step("Looking for what the agent needs")
    spans, _ = add_up(original, list(by_cues(original, Settings(balance=settings.balance), habits)))
    needed = restricted(original, original.clock.ranges_at(spans), "compare")
    if missing := without(needed, history, "compare"):
        return [
            (
                "episodes that the agent can get are missing",
                missing.episodes,
                f"episode {missing.first_episode}",
            )
        ]
    held = restricted(history, needed["spans"], "compare")
    return [
        ("WMEs that the agent uses are missing" if "lost" in kind else kind, count, example)
        for kind, count, example in _faded_differences(held, original, Spared(used=habits.usable))
        if "lost" in kind or kind == "not compared"
    ]


def _listed(history: History, expected: History, spared_pieces: Relation | None = None) -> list[Problem]:
    """The differences from the same episodes of the original. With `spared_pieces`, these are faded."""
    theirs = {f"original_{name}": expected[name] for name in ("symbols", "wmes", "intervals", "windows")}
    marks = history.origin.layout == expected.origin.layout
    both = history.call("inspect/compare", **theirs, spared_pieces=spared_pieces, marks=marks)
    examples = history.call(
        "inspect/examples",
        differences=both["faded_differences" if spared_pieces else "unmatched_intervals"],
        both_symbols=both["both_symbols"],
        both_wmes=both["both_wmes"],
    )
    return [(kind, count, example) for kind, count, example in examples["interval_differences"].rows()]


def _faded_differences(faded: History, original: History, spared: Spared) -> list[Problem]:
    """Where faded episodes hold what they did not, or lack what fading spared."""
    if faded.origin.run != original.origin.run and (_is_from_text(faded) or _is_from_text(original)):
        reason = "Text has no node numbers to compare faded episodes by. Check against the recording that was faded."
        return [("not compared", faded.episodes, reason)]
    expected = restricted(original, faded["spans"], "compare")
    return _listed(faded, expected, spared.pieces(expected))


def _but_for_nodes(history: History, original: History) -> list[Problem]:
    """The first episode that differs in more than its node numbers and LTI marks, which text does not keep."""
    found = first_difference(history, original, rounded=_is_rounded(history) or _is_rounded(original))
    if found is None:
        return []
    sides = {"WMEs that the original lacks": found.lacking, "WMEs of the original lost": found.lost}
    where = f"in episode {found.episode}, the first that differs"
    return [(kind, len(wmes), f"{wmes[0]} {where}") for kind, wmes in sides.items() if wmes] or [
        ("WMEs on other nodes", 1, f"the same WMEs hang together differently {where}")
    ]


def _is_from_text(history: History) -> bool:
    return history.origin.recording not in ("soar", "jsoar")


def _may_be_from_text(history: History) -> bool:
    """A database that epmill wrote does not say what it was made from. Text would have given it no LTIs."""
    return len(history.origin.lineage) > 1 and not history["intervals"].select("lti", "lti != 0").count()


def _is_rounded(history: History) -> bool:
    """Soar's traces have six decimals of each float. JSoar's have them all."""
    traced = history.origin.recording == "trace" or (
        not _is_from_text(history) and _may_be_from_text(history)
    )
    longer = history["symbols"].select("symbol", "float != printf('%.6f', float)::double")
    return traced and not longer.count()


def under_recorded_filters(original: History, history: History) -> History:
    """An original, filtered as the history that was made from it says it has been since."""
    for stage in _since(original, history):
        if stage["stage"] == "filter":
            original = filtered(original, stage["include"], stage["exclude"])
    return original


def _since(original: History, history: History) -> tuple[dict[str, Any], ...]:
    """The stages that made a history from its original."""
    had, has = original.origin.applied, history.origin.applied
    return has[len(had) :] if has[: len(had)] == had else has
