"""What an eviction promises an agent, and what it does not, in words."""

from collections.abc import Sequence

from ...core.history import History
from ...settings.retention import Retention
from ...text import patterns
from ...text.cues import Steps, path_text
from ...text.display import counted
from ...text.habits import Habits
from ...text.patterns import Pattern
from .cues import attribute_of

UNKNOWN = (
    "epmill does not know what the agent retrieves, so this eviction may change what it does. "
    "--cues, with a short trace, keeps the episodes that its cues need."
)


def promise(before: History, after: History, retention: Retention, habits: Habits) -> str | None:
    """None if there is none to make. An eviction that knows no cues warns instead."""
    space, evicted = before.workspace, after.episodes < before.episodes
    named = (*retention.keep_latest, *retention.fade)
    if not (habits.usages or named):
        space.note("cues_unknown", evicted, UNKNOWN)
        return None
    which = [f"shaped like one of {habits.name}, whatever its values,"] if habits.usages else []
    which += [f"on {' or on '.join(named)}"] if named else []
    filters = [stage for stage in before.origin.applied if stage["stage"] == "filter"]
    cut = sorted(
        path_text(steps)
        for steps in habits.paths
        if any(_is_cut(steps, stage["include"], stage["exclude"]) for stage in filters)
    )
    space.note(
        "cue_paths_filtered", len(cut), f"The filters drop {', '.join(cut)}, which the agent's cues use."
    )
    renumbered = after.origin.numbering != before.origin.numbering
    exceptions = {
        "it has ^before or ^prohibit": evicted and not renumbered,
        "it has ^before, ^after or ^prohibit": renumbered,
        f"it uses {', '.join(cut) or 'what the filters dropped'}": cut or (filters and named),
        "--trials left its answer out": any(stage["stage"] == "trials" for stage in before.origin.applied),
    }
    limits = {
        "Other cues may not": True,
        "the episodes have new numbers": renumbered,
        "^next, ^previous and ^retrieve miss the evicted episodes": evicted,
        f"{counted(after.clock.faded, 'faded episode')} may lack all but those paths, so give --fade any other "
        "that the agent reads from an episode": after.clock.faded,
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
