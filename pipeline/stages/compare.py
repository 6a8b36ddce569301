"""The proof that every kept episode is what it was."""

from ..core.history import History
from .evict import restricted, without
from .filter import filtered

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
    expected = original
    if history.episodes < original.episodes:
        expected = restricted(original, f"{history.schema}.spans", "compare")
    both = history.derive("compare")
    both.link(expected, "other")
    with both.session() as session:
        found = session.rows("compare/intervals", marks=history.origin.layout == original.origin.layout)
    if expected is not original:
        expected.discard()
    return [(kind, count, example) for kind, count, example in found]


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
