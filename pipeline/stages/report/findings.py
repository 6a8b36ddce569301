"""What the figures mean, in plain sentences."""

import shlex
from collections.abc import Iterator, Mapping
from itertools import islice

from ...text.display import counted, size
from .figures import Advice, Digest, Growth, Learning, Size, Totals, Usable
from .savings import DROP_FRAGMENTS
from .subtrees import children_of, heart_of, main_subtrees, meaning

CAUSES = {
    "counter": "a counter, which needs a new symbol at almost every change",
    "flicker": "values that flicker, costing an interval each time",
    "links": "links that come and go",
    "accumulates": "structure that keeps being added",
    "steady": "steady values",
}

_NO_ADVICE = (
    "This is a cost, and no advice to exclude it: epmill does not know what the agent asks for or reads, "
    "and an agent cannot retrieve what it excludes. "
    "With --agent FILE, the agent's rules would tell which names are safe."
)

_NOTABLE_SHARE = 0.05
_MOST_SUBTREES = 30
# A file shrinks by whole pages, so a saving this much short of its subtree needs no other cause.
_ROUNDING = 64_000


def findings(growth: Growth) -> list[str]:
    totals = growth["totals"]
    if totals["episodes"] == 1:
        single = "One episode shows no growth. Record more for a rate, a cause and a forecast."
        return [_size(growth), single, *_fragments(growth)]
    return [
        _size(growth),
        *_causes(growth),
        *_fragments(growth),
        *_rates(totals),
        *_trials(growth),
        *_outlook(growth),
        *(_advice(growth, growth["advice"]) if growth["advice"] else _costliest_name(growth)),
        *_operators(growth),
    ]


def _size(growth: Growth) -> str:
    totals, added = growth["totals"], growth["timeline"][-1]["bytes"]
    takes = "takes" if totals["measured"] else "would take, as Soar records it, about"
    trials = f" in {totals['trials']:,} trials" if totals["trials"] > 1 else ""
    opening = (
        f"{growth['name']} holds {counted(totals['episodes'], 'episode')}{trials} and {takes} "
        f"{size(totals['bytes'])}, of which {size(totals['fixed_bytes'])} is the empty database."
    )
    if faded := totals.get("faded_episodes"):
        opening += f" That leaves out {counted(faded, 'faded episode')}, as does all that follows."
    spare = totals["bytes"] - totals["fixed_bytes"] - added
    if spare < -added / 100:
        return f"{opening} Its rows take about {size(added)}, as many still fit in that database's pages."
    if spare > added / 100:
        return f"{opening} Its rows take about {size(added)}, and an export frees the rest."
    return opening


def _causes(growth: Growth) -> list[str]:
    sentences: list[str] = []
    children = children_of(growth["subtrees"])
    kinds = {row["path"]: row["kind"] for row in growth["paths"]}
    savings = {row["path"]: row["saved_bytes"] for row in growth["savings"]}
    for rank, each in zip(("largest", "second", "third"), main_subtrees(growth["subtrees"]), strict=False):
        if sentences and each["share"] < _NOTABLE_SHARE:
            break
        path, heart = each["path"], heart_of(each, children)["path"]
        cause = None if children[heart] else CAUSES.get(kinds[heart])
        if heart != path:
            detail = f" Most of it is {heart}{f': {cause}' if cause else ''}."
        elif children[path]:
            detail = f" It is spread over {counted(each['paths'], 'path')}."
        else:
            detail = f" That is {cause}." if cause else ""
        saved = savings.get(path)
        if children[path] and saved is not None and saved < each["bytes"] / 2 - _ROUNDING:
            detail += f" Only {size(saved)} hangs on it alone, as other paths reach the same nodes."
        named = f"{path}, {meaning(path)}" if meaning(path) else path
        sentences.append(
            f"The {rank} part is {named}, with {each['share']:.0%} of what the run added and "
            f"{each['recent_share']:.0%} of recent growth.{detail}"
        )
    return sentences


def _fragments(growth: Growth) -> list[str]:
    if not (found := growth["fragments"]):
        return []
    return [
        f"The top state cannot reach {counted(found['wmes'], 'WME')}, for some or all of their time, against "
        f"{found['reachable_wmes']:,} that it can. These unreachable fragments take {size(found['bytes'])}, and no cue "
        f"can match them. To drop them: {fragments_command(growth)}"
    ]


def fragments_command(growth: Growth) -> str:
    return f"epmill run {shlex.quote(growth['name'])} -o out {DROP_FRAGMENTS}"


def _rates(totals: Totals) -> list[str]:
    sentences = [
        f"It grows by {totals['bytes_per_episode']:,.0f} bytes an episode. Working memory holds about "
        f"{totals['wmes_per_episode']:,.0f} WMEs, and {totals['changes_per_episode']:,.1f} come or go in each episode."
    ]
    if totals["missing_episodes"]:
        sentences.append(
            f"It lacks {counted(totals['missing_episodes'], 'episode')} between its first and last, so the rate and "
            "the forecast overstate what an unthinned run adds."
        )
    return sentences


def _trials(growth: Growth) -> list[str]:
    totals = growth["totals"]
    if totals["trials"] == 1:
        return []
    return [
        f"A trial has {totals['episodes_per_trial']:,.1f} episodes on average, and adds "
        f"{size(totals['bytes_per_trial'])}. {trend(growth['learning'])}"
    ]


def trend(learning: Learning) -> str:
    early, late, tenth = learning["early"], learning["late"], learning["tenth"]
    if tenth == 1:
        return f"The first has {counted(round(early), 'episode')}, and the last {late:,.0f}."
    return f"The first {tenth:,} average {early:,.1f} episodes, and the last {tenth:,} average {late:,.1f}."


def ahead(growth: Growth) -> Size:
    """The forecast at ten times the run's length."""
    return min(
        growth["forecast"], key=lambda row: abs(row["episode"] - 10 * growth["totals"]["last_episode"])
    )


def _outlook(growth: Growth) -> list[str]:
    totals, then = growth["totals"], ahead(growth)
    sentences = [
        f"If it goes on as in its latest half, it will take {size(then['bytes'])} at episode {then['episode']:,}."
    ]
    if totals["budget"] is not None:
        sentences.append(f"The budget of {size(totals['budget'])} {budget_outlook(totals)}.")
    return sentences


def budget_outlook(totals: Totals) -> str:
    episode = totals["budget_episode"]
    if totals["bytes"] >= (totals["budget"] or 0):
        return "is already passed"
    if episode is None:
        return "is beyond the forecast, which ends at episode 10^12"
    return f"is reached near episode {round(episode, 3 - len(str(episode))):,}"


def _costliest_name(growth: Growth) -> list[str]:
    return [
        f"The costliest name is {most['exclude']}: without it, a compacted database would be "
        f"{size(most['saved_bytes'])} smaller, or {most['share']:.0%} of this file. {_NO_ADVICE}"
        for most in growth["savings"][:1]
        if most["saved_bytes"]
    ]


def usable_share(growth: Growth, advice: Advice) -> float:
    """Of what the run added, its episode numbers included."""
    usable = sum(each["usable_bytes"] for each in advice["usable"] if each["parent"] is None)
    return usable / max(sum(each["bytes"] for each in growth["subtrees"] if each["depth"] == 1), 1)


def telling_subtrees(advice: Advice) -> list[Usable]:
    """The large subtrees, each after its parent, down to where the agent can use all of one or none."""
    large = [each for each in advice["usable"] if each["share"] >= _NOTABLE_SHARE / 5]

    def under(parent: str | None) -> Iterator[Usable]:
        for each in large:
            if each["parent"] == parent:
                yield each
                if 0 < each["usable_share"] < 1:
                    yield from under(each["path"])

    return list(islice(under(None), _MOST_SUBTREES))


def _advice(growth: Growth, advice: Advice) -> list[str]:
    share = usable_share(growth, advice)
    sentences = [f"{' '.join(advice['summary'])} So it can use {share:.0%} of what the run added."]
    sentences += [
        f"It is safe to exclude {each['exclude']}, which saves {size(each['saved_bytes'])}, or {each['share']:.0%} "
        f"of this file: {each['agent_line'] or each['flag']}"
        for each in advice["recommendations"][:3]
    ] or ["No exclusion that is safe would save much."]
    sentences += [
        f"{each['exclude']} costs {size(each['saved_bytes'])}, but must stay: {each['why']}."
        for each in advice["needed"][:2]
        if each["share"] >= _NOTABLE_SHARE
    ]
    return sentences


def _operators(growth: Growth) -> list[str]:
    if not growth["operators"]:
        return [
            "The episodes do not show what each operator changes. For that, record with: epmem --set phase selection"
        ]
    first = growth["operators"][0]
    return [
        f"The costliest operator is {first['operator']}: selected {counted(first['selected'], 'time')}, "
        f"it added {size(first['bytes'])}."
    ]


def main_cause(run: Digest) -> str:
    return max(run["subtrees"], key=lambda row: (row["recent_share"], row["bytes"]))["path"]


def compare(runs: Mapping[str, Digest]) -> list[str]:
    totals = {name: run["totals"] for name, run in runs.items()}
    episodes, trials, whole, fixed = (
        sum(each[name] for each in totals.values()) for name in ("episodes", "trials", "bytes", "fixed_bytes")
    )
    sentences = [
        f"In all, {counted(len(runs), 'run')} with {counted(episodes, 'episode')} in {size(whole)}, "
        f"of which {size(fixed)} is their empty databases."
    ]
    by_rate = sorted(runs, key=lambda name: -totals[name]["bytes_per_episode"])
    for word, name in (("fastest", by_rate[0]), ("slowest", by_rate[-1]))[: len(runs)]:
        sentences.append(
            f"{name} grows {word}, by {totals[name]['bytes_per_episode']:,.0f} bytes an episode, "
            f"most of all under {main_cause(runs[name])}."
        )
    if trials > len(runs):
        sentences += _compare_trials(runs, trials)
    left = {
        n: each["budget_episode"] - each["last_episode"]
        for n, each in totals.items()
        if each["budget_episode"]
    }
    if left:
        name = min(left, key=left.__getitem__)
        budget = size(totals[name]["budget"] or 0)
        sentences.append(
            f"{name} is nearest to the budget of {budget}, which {budget_outlook(totals[name])}."
        )
    return sentences


def _compare_trials(runs: Mapping[str, Digest], trials: int) -> list[str]:
    cost = {name: run["totals"]["bytes_per_trial"] for name, run in runs.items()}
    most, least = max(cost, key=cost.__getitem__), min(cost, key=cost.__getitem__)
    learners = {name: run["learning"] for name, run in runs.items() if run["learning"]["trials"] > 1}
    best = min(learners, key=lambda name: learners[name]["late"])
    return [
        f"They have {trials:,} trials. A trial adds most in {most}, {size(cost[most])}, "
        f"and least in {least}, {size(cost[least])}.",
        f"{best} ends with the shortest trials. {trend(learners[best])}",
    ]
