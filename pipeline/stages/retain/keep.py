"""The keep rules. An episode stays whole if any of them keeps it.

To add one:
1. Declare its option in settings/retention.py, and name it in `KEEP_RULES` there.
2. Write a stage under sql/retain/keep/, whose output has the spans (lo, hi) that it keeps. These are positions:
   1 is the first episode that exists and 2 the next, whatever their numbers. `every/` there is one to copy.
3. Yield that output in `by_number` or `by_content` below.
4. Say what it keeps in `rules` and `kept_by` of tests/test_retention.py, which try it on random runs.
5. Run `make reference graph`, and then `make lint test`.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ...core.history import MAX_NUMBER, History
from ...core.relation import Relation
from ...settings import Retention, Settings
from ...settings.retention import ANYWHERE, condition, episode_range, novel_paths, path_list
from ...settings.trials import trial_choices
from ...text.habits import Habits
from ..history.episodes import unfaded
from ..history.paths import follow
from ..history.trials import chosen_trials
from .cues import CuePaths

_FEW = 1000


class Kept(NamedTuple):
    rule: str
    """As --dry-run lists it."""
    spans: Relation
    may_be_idle: bool = False
    """If not, it is most likely by a slip that the rule keeps nothing."""


def kept_by_rules(history: History, settings: Settings, habits: Habits) -> list[Kept]:
    """What every rule but --max-size keeps, with every episode that the cues of `habits` can get."""
    kept = [
        *by_number(history, settings),
        *by_content(history, settings),
        *by_cues(history, settings, habits),
    ]
    if settings.keep_novel or settings.keep_latest or (habits.usages and not habits.bounded):
        # A WME is not new for following an episode that merely no longer holds it. And though the kernel takes
        # faded episodes as they are, what they lack must not cost a whole one its place.
        whole = unfaded(history)
        if whole is history:
            kept += by_novelty(history, settings)
        elif whole:
            found = [*by_novelty(whole, settings), *by_cues(whole, settings, habits)]
            kept += [each._replace(spans=_moved(each.spans, whole, history)) for each in found]
    return kept


def newest(history: History, age: int) -> Relation:
    return history.call("retain/keep/newest", age=age)["newest_episodes"]


def by_number(history: History, retention: Retention) -> Iterator[Kept]:
    yield Kept("the last episode", history["spans"].select("max(hi) as lo, max(hi) as hi"))
    if retention.evict_age:
        yield Kept("--evict-age", newest(history, retention.evict_age))
    if retention.keep_every:
        every = history.call("retain/keep/every", step=retention.keep_every)
        yield Kept("--keep-every", every["periodic_episodes"], may_be_idle=True)
    for text in retention.keep_range:
        first, last = (min(end, MAX_NUMBER + 1) for end in episode_range(text))
        in_range = history.call("retain/keep/range", first=first, last=last)
        yield Kept(f"--keep-range {text}", in_range["episodes_in_range"])
    for text in retention.keep_trials:
        yield Kept(f"--keep-trials {text}", chosen_trials(history, trial_choices([text], "--keep-trials")))


def by_content(history: History, retention: Retention) -> Iterator[Kept]:
    for text in retention.keep_matching:
        path, symbol = condition(text)
        followed = follow(history, [path], below=False)._asdict()
        matching = history.call("retain/keep/matching", **followed, symbol=symbol, context=retention.context)
        yield Kept(f"--keep-matching {text}", matching["matching_episodes"])


def by_novelty(history: History, retention: Retention) -> Iterator[Kept]:
    for path in novel_paths(retention):
        if path == ANYWHERE:
            novel = history.call("retain/keep/novel", moves=None, led_to=None)
            yield Kept("--keep-novel", novel["novel_episodes"], may_be_idle=True)
        else:
            novel = history.call("retain/keep/novel", **follow(history, [path], below=True)._asdict())
            yield Kept(f"--keep-novel {path}", novel["novel_episodes_at_path"])


def by_cues(history: History, settings: Settings, habits: Habits) -> Iterator[Kept]:
    def answers(rule: str, paths: CuePaths, *, negated: bool) -> Iterator[Kept]:
        for remark, spans in paths.answers(settings.balance, negated=negated):
            yield Kept(rule + remark, spans, may_be_idle=True)

    for text in settings.keep_latest:
        history.workspace.step(f"Finding the states of {text}")
        yield from answers(f"--keep-latest {text}", CuePaths.under(history, path_list(text)), negated=True)
    if habits.bounded:
        yield Kept(f"{habits.flag}: any episode, by a bound, a step or a number", history["spans"])
        return
    for usage in habits.usages:
        if usage.paths or usage.subtrees:
            text = ",".join(usage.texts)
            history.workspace.step(f"Finding the states of {text}")
            rule = f"{habits.flag}: --keep-latest {text}"
            yield from answers(rule, CuePaths.of(history, usage), negated=usage.negated)


def most_kept_by_cues(history: History, counts: dict[str, int], habits: Habits) -> tuple[int, str] | None:
    """The count and the rule of a cue that alone keeps most of the episodes."""
    by_cue = ((count, rule) for rule, count in counts.items() if rule.startswith(habits.flag))
    return max((each for each in by_cue if each[0] > history.episodes / 2), default=None)


def _moved(spans: Relation, part: History, history: History) -> Relation:
    """Spans of a history of fewer episodes, in the positions of the whole."""
    return history.clock.clip(part.clock.dated(spans).select("first_episode, last_episode"))


def add_up(history: History, kept: list[Kept]) -> tuple[Relation, dict[str, int]]:
    """The spans that any rule keeps, and how many episodes each rule keeps by itself."""
    rules = sorted({each.rule for each in kept})
    spans = history.workspace.union(
        *(each.spans.select(f"{rules.index(each.rule)} as subject, lo, hi") for each in kept)
    )
    counts = history.call("retain/evict", rule_spans=spans)["episodes_by_rule"].rows()
    return spans, {rules[number]: count for number, count in sorted(counts)}


def note_slips(history: History, kept: list[Kept], counts: dict[str, int]) -> None:
    """Warn of a rule that keeps nothing, and of paths that keep most of a long run."""
    space, name = history.workspace, history.origin.name
    for rule, _, may_be_idle in kept:
        message = f"{rule} keeps no episode of {name}. Check it with --dry-run before relying on it."
        space.note(f"idle_rule {rule}", not may_be_idle and rule not in counts, message)
    latest = ((count, rule) for rule, count in counts.items() if rule.startswith("--keep-latest"))
    count, rule = max(latest, default=(0, ""))
    message = (
        f"{rule} alone keeps {count:,} of {history.episodes:,} episodes. "
        "Giving those paths to --fade instead would keep their answers too."
    )
    space.note("costly_paths", count > max(history.episodes / 2, _FEW), message)
