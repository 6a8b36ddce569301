"""The charts of a page: which figures each shows, and in what colours."""

from collections import defaultdict
from collections.abc import Mapping
from statistics import fmean
from typing import Literal

from ...text.display import counted
from . import plots
from .figures import ConsolidatedPath, CurvePoint, Digest, Growth
from .plots import Mark, Plot, Point, Series, Text, in_bytes
from .subtrees import main_subtrees

INK, ORANGE, RED, GREY = "#2563a8", "#e08a1e", "#c0504d", "#b4bcc6"
COLOURS = [INK, ORANGE, "#2a9d78", RED, "#8064a2", "#4bacc6", "#8c6d31", "#d16ba5"]

Count = Literal["intervals", "wmes", "symbols", "present", "churn"]


def subtree_colours(growth: Growth) -> dict[str, str]:
    return {
        each["path"]: colour for each, colour in zip(main_subtrees(growth["subtrees"]), COLOURS, strict=False)
    }


def subtrees_over_time(growth: Growth) -> Plot:
    colours, points = subtree_colours(growth), defaultdict(list)
    for row in growth["subtree_timeline"]:
        points[row["path"]].append((row["episode"], row["bytes"]))
    series = [
        Series(path or "all else", colours.get(path or "", GREY), each) for path, each in points.items()
    ]
    return plots.stacked(series, "episode", in_bytes)


def ranked_paths(growth: Growth) -> Plot:
    colours = subtree_colours(growth)

    def colour(path: str) -> str:
        within = (
            each for top, each in colours.items() if f"{path.lstrip('.')}.".startswith(f"{top.lstrip('.')}.")
        )
        return next(within, GREY)

    bars = [
        Series(row["path"], colour(row["path"]), [(0, row["bytes"])], "area") for row in growth["paths"][:11]
    ]
    return plots.lanes(bars, "", in_bytes)


def size_over_time(growth: Growth) -> Plot:
    fixed, sizes = growth["totals"]["fixed_bytes"], _file_sizes(growth)
    series = [
        Series("the empty database", GREY, [(episode, fixed) for episode, _ in sizes]),
        Series("what the run added", INK, [(episode, size - fixed) for episode, size in sizes]),
    ]
    return plots.stacked(series, "episode", in_bytes)


def _file_sizes(growth: Growth) -> list[Point]:
    """In a small file, rows lie in the empty database's own pages."""
    totals = growth["totals"]
    return [
        (row["episode"], min(row["bytes"] + totals["fixed_bytes"], totals["bytes"]))
        for row in growth["timeline"]
    ]


def counts_over_time(growth: Growth, names: dict[Count, str]) -> Plot:
    series = [
        Series(name, colour, [(row["episode"], row[column]) for row in growth["timeline"]])
        for (column, name), colour in zip(names.items(), COLOURS, strict=False)
    ]
    return plots.lines(series, "episode")


def forecast(growth: Growth) -> Plot:
    totals, past = growth["totals"], _file_sizes(growth)
    future = [(row["episode"], row["bytes"]) for row in growth["forecast"]]
    series = [Series("recorded", INK, past), Series("forecast", ORANGE, future, "dashed")]
    if totals["budget"] and totals["budget_episode"]:
        ends = [(past[0][0], totals["budget"]), (future[-1][0], totals["budget"])]
        series.append(Series("budget", RED, ends, "dashed"))
    return plots.lines(series, "episode", in_bytes)


def _curve(curve: list[CurvePoint]) -> list[Point]:
    return [(point["trial"], point["episodes"]) for point in curve]


def learning_curve(growth: Growth) -> Plot:
    width = growth["curve"][0]["trials"]
    name = "episodes" if width == 1 else f"episodes, as the mean of {width:,} trials"
    return plots.lines([Series(name, INK, _curve(growth["curve"]))], "trial")


def window_lengths(growth: Growth) -> Plot:
    counts = [(row["at_least"], row["windows"]) for row in growth["lengths"]]
    return plots.columns(counts, INK, "length in episodes, from")


def thresholds(growth: Growth) -> Plot:
    return plots.columns(
        [(row["threshold"], row["wmes"]) for row in growth["thresholds"]], INK, "--threshold"
    )


def long_windows(growth: Growth) -> Plot:
    bars = defaultdict(list)
    for row in growth["long_windows"]:
        bars[row["path"]].append((row["first_episode"], row["last_episode"] + 1))
    return plots.lanes([Series(path, INK, each, "window") for path, each in bars.items()], "episode")


def before_and_after(before: Mapping[str, int], after: Mapping[str, int]) -> Plot:
    names = {
        "episodes": "episodes",
        "bytes": "bytes",
        "intervals": "intervals",
        "wmes": "WMEs",
        "symbols": "symbols",
    }
    bars = [
        Series(
            f"{label} {when}", colour, [(0, 100 * counts[name] / max(before[name], after[name], 1))], "area"
        )
        for name, label in names.items()
        for when, colour, counts in (("before", GREY, before), ("after", INK, after))
    ]
    return plots.lanes(bars, "", "{:.0f}%".format)


def consolidated_graph(kinds: list[ConsolidatedPath]) -> Plot:
    """Objects of one path are one dot. The tree is their paths, and an arc is a link to another kind."""
    places = {
        kind["steps"]: (min(kind["depth"], 6) * 18 + 70, 24 * row + 14) for row, kind in enumerate(kinds)
    }
    plot = Plot(24 * len(kinds) + 4)
    for kind in kinds:
        x, y = places[kind["steps"]]
        if kind["parent"] is not None and (above := places.get(kind["parent"])):
            plot.marks.append(Mark("line", GREY, plots.polyline([above, (above[0], y), (x, y)])))
        for to_x, to_y in (places[steps] for steps in kind["links_to"] if steps in places):
            bend, loop = max(x - 40 - abs(to_y - y) // 3, 0), 16 * (to_y == y)
            plot.marks.append(
                Mark("line", ORANGE, f"M{x} {y}C{bend} {y - loop} {bend} {to_y + loop} {to_x} {to_y}")
            )
        many = f" \N{MULTIPLICATION SIGN}{kind['objects']:,}" if kind["objects"] > 1 else ""
        label = f"{plots.shortened(kind['step'], 18)}{many}: {counted(kind['facts'], 'fact')}"
        plot.texts.append(Text(x + 10, y, label, "start"))
    plot.marks += [Mark("area", INK, plots.dot(*place, 5.5)) for place in places.values()]
    return plot


def compared_sizes(runs: Mapping[str, Digest]) -> Plot:
    series = [
        Series(name, colour, [(row["episode"], row["bytes"]) for row in run["timeline"]])
        for (name, run), colour in zip(runs.items(), COLOURS, strict=False)
    ]
    return plots.lines(series, "episode", in_bytes)


def compared_rates(runs: Mapping[str, Digest], rate: Literal["bytes_per_episode", "bytes_per_trial"]) -> Plot:
    bars = [Series(name, INK, [(0, run["totals"][rate])], "area") for name, run in list(runs.items())[:30]]
    return plots.lanes(bars, "", in_bytes)


def compared_curves(runs: Mapping[str, Digest]) -> Plot:
    """Each run in its colour or, where they are too many for that, in grey under their mean."""
    if len(runs) <= len(COLOURS):
        coloured = zip(runs.items(), COLOURS, strict=False)
        return plots.lines(
            [Series(name, colour, _curve(run["curve"])) for (name, run), colour in coloured], "trial"
        )
    width = max(run["curve"][0]["trials"] for run in runs.values())
    lengths = defaultdict(list)
    for point in (point for run in runs.values() for point in run["curve"]):
        lengths[(point["trial"] - 1) // width * width + 1].append(point["episodes"])
    mean = Series(
        f"mean of {len(runs):,} runs", INK, [(trial, fmean(lengths[trial])) for trial in sorted(lengths)]
    )
    each = [Series(name, GREY, _curve(run["curve"]), "faint") for name, run in list(runs.items())[:100]]
    return plots.lines([*each, mean], "trial")
