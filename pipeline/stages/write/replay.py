"""A history played back an episode at a time, for the formats that spell out every one."""

from collections.abc import Iterator

from ...core.history import History
from ...text.display import counted
from ...text.graphs import Numbers, Value
from ..history.changes import changes

Episode = dict[int, list[tuple[str, Value]]]
"""The attributes and values of each node that the top state reaches, nearest first."""


def replay(history: History) -> Iterator[tuple[Numbers, Episode]]:
    """Each episode, with its number unless that is one more than the last, and that of a trial that it begins."""
    slots: dict[int, dict[tuple[str, Value], None]] = {}
    present = detached = previous = 0
    trials = {first: trial for trial, first, *_ in history["trial_spans"].rows() if trial > 1}
    (marks,) = history["intervals"].select("lti", "lti != 0").aggregate("count(distinct lti)")
    for number, batch in changes(history):
        for step, node, attribute, value in batch:
            present += step
            if step > 0:
                slots.setdefault(node, {})[attribute, value] = None
            else:
                del slots[node][attribute, value]
        episode = reachable(slots)
        detached += present - sum(map(len, episode.values()))
        if number % 2**16 == 0:
            history.workspace.step(f"Writing episode {number:,} of {history.last_episode:,}")
        yield Numbers(None if number == previous + 1 else number, trials.get(number)), episode
        previous = number
    note = history.workspace.note
    note("lti_marks_lost", marks, f"Text has no place for LTIs, so {counted(marks, 'node')} lost that mark.")
    note(
        "detached_wmes",
        detached,
        f"Left out {counted(detached, 'WME')} that the episode's top state does not reach.",
    )


def reachable(slots: dict[int, dict[tuple[str, Value], None]]) -> Episode:
    episode: Episode = {0: []}
    order = [0]
    for node in order:
        episode[node] = list(slots.get(node, ()))
        for _, value in episode[node]:
            if isinstance(value, int) and value not in episode:
                episode[value] = []
                order.append(value)
    return episode
