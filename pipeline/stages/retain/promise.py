"""What an eviction promises an agent, and what it does not, in words."""

from collections.abc import Sequence

from ...core.history import History
from ...rules.habits import KnownHabits
from ...settings.retention import Retention, rules_given
from ...text import patterns
from ...text.cues import Steps, path_text
from ...text.display import counted
from ...text.habits import Habits
from ...text.patterns import Pattern
from .cues import attribute_of
from .keep import most_kept_by_cues

UNKNOWN = (
    "epmill does not know what the agent retrieves, so this eviction may change what it does. "
    "--agent, with the file that sources it, keeps all that its rules can ask for and read."
)
_NO_RULE = (
    "Nothing is evicted, as no keep rule was given and cues only add to what is kept. "
    "Add one, such as --evict-age 1000."
)
_WAYS_TO_ANY_EPISODE = {
    "query": "^before, ^after or ^prohibit",
    "retrieve": "^retrieve",
    "next": "^next",
    "previous": "^previous",
}


def promise(
    before: History, after: History, kept: dict[str, int], retention: Retention, habits: Habits
) -> str | None:
    """None if there is none to make. An eviction that knows no cues warns instead.

    `kept` is how many episodes each rule keeps.
    """
    if habits.name and not rules_given(retention):
        return _NO_RULE
    if habits.never_retrieves:
        return f"{habits.name} never retrieves an episode, so only the keep rules count."
    if not (habits.usages or retention.keep_latest or retention.fade):
        before.workspace.note("cues_unknown", after.episodes < before.episodes, UNKNOWN)
        return None
    return f"{why_so_many(before, kept, habits)} {_same_answers(before, after, retention, habits)}".lstrip()


def why_so_many(history: History, kept: dict[str, int], habits: Habits) -> str:
    """If the cues keep most episodes, why they do, and what would let more go."""
    if not (most := most_kept_by_cues(history, kept, habits)):
        return ""
    count, rule = most
    if habits.bounded:
        ways = dict.fromkeys(_WAYS_TO_ANY_EPISODE[each.command] for each in habits.usages if each.bounded)
        cause = f"Every episode stays whole: with {' and with '.join(ways)}, the agent can get any of them"
    else:
        paths = rule.partition("--keep-latest ")[2]
        cause = f"{count:,} of {history.episodes:,} episodes stay whole: a cue on {paths} can get any of them"
    if isinstance(habits, KnownHabits) and (reason := habits.needs.everything):
        return f"{cause}, and all of an episode counts, as {reason}. Change that, and the rest can go."
    return (
        f"{cause}, and {habits.name} does not show what it reads from one. "
        "Give --fade PATH for each path that it reads, or --agent, and the rest of each episode can go."
    )


def _note_filtered(history: History, habits: Habits) -> list[str]:
    """The paths that the agent uses and a filter drops."""
    filters = [stage for stage in history.origin.applied if stage["stage"] == "filter"]
    cut = sorted(
        path_text(steps)
        for steps in habits.used.ends | habits.used.subtrees
        if steps and any(_is_cut(steps, stage["include"], stage["exclude"]) for stage in filters)
    )
    message = f"The filters drop {', '.join(cut)}, which the agent asks by or reads."
    history.workspace.note("cue_paths_filtered", len(cut), message)
    return cut


def _same_retrievals(before: History, after: History, habits: KnownHabits) -> str:
    """What went, and the promise to an agent whose rules are known."""
    stages = {stage["stage"] for stage in before.origin.applied}
    evicted, faded = before.episodes - after.episodes, after.clock.faded
    cut = _note_filtered(before, habits)
    read = "all that its rules read" if habits.reads is not None or not faded else "what --fade names"
    limits = {
        f"the filters drop {', '.join(cut) or 'some of that'}": "filter" in stages,
        "--trials leaves the episode out": "trials" in stages,
        "it goes by episode numbers, which are new": after.origin.numbering != before.origin.numbering,
    }
    unless = " or ".join(text for text, holds in limits.items() if holds)
    sentences = {
        f"Dropped {counted(evicted, 'episode')} that no cue can get.": evicted,
        f"Dropped from {counted(faded, 'episode')} what the agent neither asks by nor reads.": faded,
        f"Each retrieval gets the episode that it would have got, with {read}"
        f"{f', unless {unless}' * bool(unless)}.": True,
        habits.assumption: habits.assumption,
    }
    return " ".join(text for text, holds in sentences.items() if holds)


def _same_answers(before: History, after: History, retention: Retention, habits: Habits) -> str:
    if isinstance(habits, KnownHabits):
        return _same_retrievals(before, after, habits)
    evicted, cut = after.episodes < before.episodes, _note_filtered(before, habits)
    named = (*retention.keep_latest, *retention.fade)
    which = [f"shaped like one of {habits.name}, whatever its values,"] if habits.usages else []
    which += [f"on {' or on '.join(named)}"] if named else []
    filters = [stage for stage in before.origin.applied if stage["stage"] == "filter"]
    renumbered = after.origin.numbering != before.origin.numbering
    exceptions = {
        "it has ^before or ^prohibit": evicted and not renumbered,
        "it has ^before, ^after or ^prohibit": renumbered,
        f"it uses {', '.join(cut) or 'what the filters dropped'}": cut or (filters and named),
        "--trials left its answer out": any(stage["stage"] == "trials" for stage in before.origin.applied),
    }
    faded = counted(after.clock.faded, "faded episode")
    limits = {
        "Other cues may not": True,
        "the episodes have new numbers": renumbered,
        "^next, ^previous and ^retrieve miss the evicted episodes": evicted,
        f"{faded} may lack all but those paths, so give --fade any other that the agent reads from an "
        "episode": after.clock.faded,
        "no episode holds what the filters dropped": filters,
    }
    unless = " or ".join(text for text, holds in exceptions.items() if holds)
    return (
        f"A cue {' or '.join(which)} gets the episode that it got before{f', unless {unless}' * bool(unless)}. "
        f"{'; '.join(text for text, holds in limits.items() if holds)}."
    )


def _is_cut(steps: Steps, include: Sequence[str], exclude: Sequence[str]) -> bool:
    wanted, banned = (patterns.begin(map(Pattern.parse, texts)) for texts in (include, exclude))
    included = not include
    for attribute in map(attribute_of, steps):
        wanted, banned = patterns.advance(wanted, attribute), patterns.advance(banned, attribute)
        if patterns.matched(banned):
            return True
        included |= patterns.matched(wanted)
    return not included
