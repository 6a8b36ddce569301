"""What the figures mean, in plain sentences."""

from typing import Any

from ..text.display import counted, size
from .growth import Growth

CAUSES = {
    "counter": "a counter, which needs a new symbol at almost every change",
    "flicker": "values that flicker, costing an interval each time",
    "links": "links that come and go",
    "accumulates": "structure that keeps being added",
    "steady": "steady values",
    "overhead": "the list of episodes itself",
}


def findings(growth: Growth) -> list[str]:
    totals = growth["totals"]
    takes = "takes" if totals["measured"] else "would take, as Soar records it, about"
    episodes = counted(totals["episodes"], "episode")
    sentences = [
        f"{growth['name']} holds {episodes} and {takes} {size(totals['bytes'])}, "
        f"of which {size(totals['fixed_bytes'])} is the empty database."
    ]
    if totals["episodes"] == 1:
        return [*sentences, "One episode shows no growth. Record more for a rate, a cause and a forecast."]
    sentences.append(
        f"It grows by {totals['bytes_per_episode']:,.0f} bytes an episode. Working memory holds about "
        f"{totals['wmes_per_episode']:,.0f} WMEs, and {totals['changes_per_episode']:,.1f} come or go in each episode."
    )
    if totals["missing_episodes"]:
        sentences.append(
            f"It lacks {counted(totals['missing_episodes'], 'episode')} between its first and last, so the rate and "
            "the forecast overstate what an unthinned run adds."
        )
    growing = sorted(growth["paths"], key=lambda row: -row["recent_share"])
    for rank, row in zip(("largest", "second", "third"), growing, strict=False):
        if row["recent_share"] >= 0.05:
            sentences.append(
                f"The {rank} cause is {row['path']}, with {row['recent_share']:.0%} of recent growth: "
                f"{CAUSES[row['kind']]}."
            )
    sentences += _outlook(growth)
    for best in growth["recommendations"][:1]:
        how = f"in the agent, {best['agent_line']}" if best["agent_line"] else f"give epmill {best['flag']}"
        sentences.append(
            f"The largest single saving is {size(best['saved_bytes'])}, or {best['share']:.0%}: {how}"
        )
    return sentences


def _outlook(growth: Growth) -> list[str]:
    totals = growth["totals"]
    ahead = min(growth["forecast"], key=lambda row: abs(row["episode"] - 10 * totals["last_episode"]))
    sentences = [
        f"If it goes on as in its latest half, it will take {size(ahead['bytes'])} at episode {ahead['episode']:,}."
    ]
    if totals["budget"] is not None:
        sentences.append(f"The budget of {size(totals['budget'])} {budget_outlook(totals)}.")
    return sentences


def budget_outlook(totals: dict[str, Any]) -> str:
    episode = totals["budget_episode"]
    if totals["bytes"] >= totals["budget"]:
        return "is already passed"
    if episode is None:
        return "is beyond the forecast, which ends at episode 10^12"
    return f"is reached near episode {round(episode, 3 - len(str(episode))):,}"


def main_cause(growth: Growth) -> str:
    return str(max(growth["paths"], key=lambda row: (row["recent_share"], row["bytes"]))["path"])


def compare(runs: list[Growth]) -> list[str]:
    by_rate = sorted(runs, key=lambda run: -run["totals"]["bytes_per_episode"])
    episodes, total = (sum(run["totals"][name] for run in runs) for name in ("episodes", "bytes"))
    sentences = [f"In all, {counted(len(runs), 'run')} with {counted(episodes, 'episode')} in {size(total)}."]
    for word, run in (("fastest", by_rate[0]), ("slowest", by_rate[-1]))[: len(runs)]:
        sentences.append(
            f"{run['name']} grows {word}, by {run['totals']['bytes_per_episode']:,.0f} bytes an episode, "
            f"most of all under {main_cause(run)}."
        )
    if timed := [run for run in runs if run["totals"]["budget_episode"]]:
        first = min(timed, key=lambda run: run["totals"]["budget_episode"] - run["totals"]["last_episode"])
        totals = first["totals"]
        sentences.append(
            f"{first['name']} is nearest to the budget of {size(totals['budget'])}, which {budget_outlook(totals)}."
        )
    return sentences
