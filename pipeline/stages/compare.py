"""The proof that every kept episode is what it was."""

from ..core.history import History
from .evict import restricted, without
from .filter import filtered
from .shapes import first_difference

Problem = tuple[str, int, str]
"""A kind of fault, how many there are, and an example."""


def differences(history: History, original: History) -> list[Problem]:
    """Where the episodes of a history differ from those of the same numbers in its original."""
    history.workspace.step("Comparing with the original")
    if extra := without(history, original, "compare"):
        example = f"episode {extra.first_episode} is not in {original.origin.name}"
        shared = without(history, extra, "compare")
        return [
            ("extra episodes", extra.episodes, example),
            *(differences(shared, original) if shared else []),
        ]
    expected = restricted(original, history.scope["spans"], "compare")
    theirs = {
        f"original_{name}": expected.scope[name] for name in ("symbols", "wmes", "intervals", "windows")
    }
    both = history.scope.given("compare", marks=history.origin.layout == original.origin.layout, **theirs)
    found = both["interval_differences"].rows()
    problems = [(kind, count, example) for kind, count, example in found]
    if not problems or history.origin.run == original.origin.run:
        return problems
    if _is_from_text(history) or _is_from_text(original):
        return _but_for_nodes(history, expected)
    if (_may_be_from_text(history) or _may_be_from_text(original)) and not _but_for_nodes(history, expected):
        return []
    return problems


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
    return len(history.origin.lineage) > 1 and not history.scope["marked_ltis"].count()


def _is_rounded(history: History) -> bool:
    """Soar's traces have six decimals of each float. JSoar's have them all."""
    traced = history.origin.recording == "trace" or (
        not _is_from_text(history) and _may_be_from_text(history)
    )
    return traced and not history.scope["unrounded_floats"].count()


def under_recorded_filters(original: History, history: History) -> History:
    """An original, filtered as the history that was made from it says it has been since."""
    had = original.origin.applied
    since = (
        history.origin.applied[len(had) :]
        if history.origin.applied[: len(had)] == had
        else history.origin.applied
    )
    for stage in since:
        if stage["stage"] == "filter":
            original = filtered(original, stage["include"], stage["exclude"])
    return original
