"""The keep rules: which episodes each would keep."""

from collections.abc import Iterator

from ...core.history import MAX_NUMBER, History
from ...core.scope import Relation, Scope
from ...settings.retention import ANYWHERE, Retention, condition, episode_range, novel_paths, path_list
from ...settings.trials import trial_choices
from ...text.habits import Habits
from ..history.filter import follow_paths
from .cues import Needed, latest, on_steps, under_patterns

_BY_CUES = "--cues:"
_FEW = 1000


def rule_spans(history: History, unfaded: History | None, retention: Retention, habits: Habits) -> Relation:
    """What every rule but --max-size keeps. `unfaded` is the whole episodes, for the rules that judge by content."""
    spans = history.scope.new("rule_spans")

    def keep(model: str, rule: str, scope: Scope = history.scope, **parameters: object) -> int:
        return spans.append(scope.given("rule", rule=rule, **parameters)[model])

    def warn_if_idle(rule: str, kept: int) -> None:
        message = (
            f"{rule} keeps no episode of {history.origin.name}. Check it with --dry-run before relying on it."
        )
        history.workspace.note(f"idle_rule {rule}", not kept, message)

    def keep_some(model: str, rule: str, scope: Scope = history.scope, **parameters: object) -> None:
        warn_if_idle(rule, keep(model, rule, scope, **parameters))

    def keep_from(part: History, found: Relation) -> int:
        if part is not history:
            moving = history.scope.given("fade", found_spans=found, fewer_spans=part.scope["spans"])
            found = moving["relocated_spans"]
        return spans.append(found)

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
    # A WME is not new for following an episode that merely no longer holds it.
    if unfaded:
        for path in novel_paths(retention):
            rule, found = _novel(unfaded, path)
            warn_if_idle(rule, keep_from(unfaded, found) or path == ANYWHERE)
    # The kernel takes faded episodes as they are, but what they lack must not cost a whole one its place.
    for part in dict.fromkeys([history, unfaded or history]):
        for _, found in _for_cues(part, retention, habits):
            keep_from(part, found)
    if habits.behind or habits.ahead:
        steps = history.scope.given("steps", rule_spans=spans, behind=habits.behind, ahead=habits.ahead)
        keep("stepped_episodes", f"{_BY_CUES} ^next and ^previous", steps, cue_rules=_BY_CUES)
    return spans


def note_costly_paths(history: History, kept: dict[str, int]) -> None:
    """Say why a long run hardly shrinks. `kept` is how many episodes each rule keeps."""
    count, rule = max(
        ((count, rule) for rule, count in kept.items() if "--keep-latest" in rule), default=(0, "")
    )
    message = (
        f"{rule} alone keeps {count:,} of {history.episodes:,} episodes. "
        "Giving those paths to --fade instead would keep their answers too."
    )
    history.workspace.note("costly_paths", count > max(history.episodes / 2, _FEW), message)


def _novel(history: History, path: str) -> Needed:
    if path == ANYWHERE:
        return Needed("--keep-novel", history.scope.given("rule", rule="--keep-novel")["novel_episodes"])
    rule = f"--keep-novel {path}"
    return Needed(
        rule, follow_paths(history.scope, [path], []).given("rule", rule=rule)["novel_episodes_at_path"]
    )


def _for_cues(history: History, retention: Retention, habits: Habits) -> Iterator[Needed]:
    for text in retention.keep_latest:
        history.workspace.step(f"Finding the states of {text}")
        yield from latest(
            history, under_patterns(history, path_list(text)), f"--keep-latest {text}", negated=True
        )
    for usage in habits.usages:
        if usage.paths:
            text = ",".join(usage.texts)
            history.workspace.step(f"Finding the states of {text}")
            paths = on_steps(history, usage.paths, usage.chains)
            yield from latest(history, paths, f"{_BY_CUES} --keep-latest {text}", negated=usage.negated)
