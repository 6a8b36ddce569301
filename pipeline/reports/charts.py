"""The charts of a page, drawn once as SVG, so that the page needs no script.

An agent's text enters only as data, never in a field name or an expression.
"""

from collections.abc import Iterable
from typing import Any

import altair as alt
import vl_convert
from markupsafe import Markup

from ..text.display import counted, printable, size
from .growth import Growth

Rows = list[dict[str, Any]]

# Narrow enough to read on a phone. A wide page sets two side by side.
_WIDTH, _HEIGHT = 420, 240
_INK, _GREY = "#2563a8", "#a8b0ba"
_SERIES = ["#2563a8", "#e08a1e", "#2a9d78", "#c0504d", "#8064a2", "#4bacc6", "#8c6d31", "#d16ba5"]
_KINDS = {
    "counter": "#c0504d",
    "flicker": "#e08a1e",
    "links": "#2563a8",
    "accumulates": "#8064a2",
    "steady": "#2a9d78",
    "overhead": _GREY,
}
_BYTES = "replace(format(datum.value, '.3~s') + 'B', /([0-9])([kMGTP]?B)/, '$1 $2')"
_COUNT = "format(datum.value, datum.value < 1000 ? '~f' : '~s')"
_LABEL = 26


def _chart(rows: Rows) -> alt.Chart:
    return alt.Chart(alt.InlineData(values=rows))


def _svg(chart: Any, height: int = _HEIGHT) -> Markup:
    spec = chart.properties(width=_WIDTH, height=height).to_dict(validate=False)
    spec["autosize"] = {"type": "fit-x", "contains": "padding"}
    spec["config"] = {
        "font": "Arial, Helvetica, sans-serif",
        "aria": False,
        "view": {"stroke": None},
        "axis": {
            "labelFontSize": 12,
            "titleFontSize": 12,
            "titleFontWeight": "normal",
            "gridColor": "#eceff2",
            "labelLimit": 190,
        },
        "legend": {"orient": "top", "title": None, "labelFontSize": 12, "columns": 2, "labelLimit": 180},
    }
    return Markup(vl_convert.vegalite_to_svg(spec, allowed_base_urls=[]))


def start_engine() -> None:
    _svg(_chart([]).mark_line().encode(_episodes(), _bytes()))


def _short(text: str, length: int = _LABEL) -> str:
    """The end of a path says the most."""
    text = printable(text)
    return text if len(text) <= length else "…" + text[1 - length :]


def _episodes(field: str = "episode") -> alt.X:
    axis = alt.Axis(labelExpr=_COUNT, tickCount=5, tickMinStep=1, grid=False)
    return alt.X(f"{field}:Q", title="episode", axis=axis, scale=alt.Scale(zero=False, nice=False))


def _bytes(stack: Any = None) -> alt.Y:
    return alt.Y("bytes:Q", title=None, axis=alt.Axis(labelExpr=_BYTES, tickCount=5), stack=stack)


def _colours(names: list[str], colours: list[str] = _SERIES) -> alt.Color:
    return alt.Color("series:N", scale=alt.Scale(domain=names, range=colours))


def _lines(rows: Rows, names: list[str], y: alt.Y) -> Markup:
    lines = _chart(rows).mark_line(point=len(rows) <= 12 * len(names))
    return _svg(lines.encode(_episodes(), y, _colours(names, _SERIES * (len(names) // len(_SERIES) + 1))))


def _stacked(rows: Rows, names: list[str], colours: list[str]) -> Markup:
    chart = _chart([{**row, "order": names.index(row["series"])} for row in rows])
    marks = chart.mark_area() if len({row["episode"] for row in rows}) > 1 else chart.mark_bar(size=60)
    return _svg(marks.encode(_episodes(), _bytes("zero"), _colours(names, colours), alt.Order("order:Q")))


def _labels(texts: Iterable[str]) -> list[str]:
    """Spaces keep apart the labels that were cut to the same text."""
    cut = [_short(text) for text in texts]
    return [" " * cut[:index].count(label) + label for index, label in enumerate(cut)]


def _lanes() -> alt.Y:
    """Rows in their order down an axis."""
    return alt.Y("label:N", sort=None, title=None, axis=alt.Axis(ticks=False, labelPadding=6))


def size_over_time(growth: Growth) -> Markup:
    names, fixed = ["the empty database", "episodes"], growth["totals"]["fixed_bytes"]
    rows = [
        {"episode": row["episode"], "series": name, "bytes": count}
        for row in growth["timeline"]
        for name, count in zip(names, (fixed, row["bytes"]), strict=True)
    ]
    return _stacked(rows, names, [_GREY, _INK])


def counts_over_time(growth: Growth, names: dict[str, str]) -> Markup:
    rows = [
        {"episode": row["episode"], "series": names[n], "count": row[n]}
        for row in growth["timeline"]
        for n in names
    ]
    return _lines(
        rows, list(names.values()), alt.Y("count:Q", title=None, axis=alt.Axis(labelExpr=_COUNT, tickCount=5))
    )


def ranked_paths(growth: Growth) -> Markup:
    top = growth["paths"][:12]
    rows = [
        {"bytes": row["bytes"], "series": row["kind"], "label": label}
        for row, label in zip(top, _labels(row["path"] for row in top), strict=True)
    ]
    kinds = [kind for kind in _KINDS if any(row["kind"] == kind for row in top)]
    x = alt.X("bytes:Q", title=None, axis=alt.Axis(labelExpr=_BYTES, tickCount=3))
    bars = _chart(rows).mark_bar().encode(x, _lanes(), _colours(kinds, [_KINDS[kind] for kind in kinds]))
    return _svg(bars, 20 * len(rows))


def paths_over_time(growth: Growth) -> Markup:
    paths = list(dict.fromkeys(row["path"] for row in growth["path_timeline"]))
    names = dict(zip(paths, _labels(path or "all other paths" for path in paths), strict=True))
    rows = [
        {"episode": r["episode"], "bytes": r["bytes"], "series": names[r["path"]]}
        for r in growth["path_timeline"]
    ]
    return _stacked(
        rows, list(names.values()), [_SERIES[i] if path else _GREY for i, path in enumerate(paths)]
    )


def _columns(rows: Rows, title: str, y_title: str) -> Markup:
    """Counts that span many powers of ten, as stems on a scale that keeps 0."""
    most = max([1, *(row["count"] for row in rows)])
    ticks = [0, *(10**power for power in range(len(str(most))))]
    x = alt.X("label:N", sort=None, title=title, axis=alt.Axis(labelAngle=-45 if len(rows) > 9 else 0))
    y = alt.Y(
        "count:Q",
        title=y_title,
        scale=alt.Scale(type="symlog"),
        axis=alt.Axis(values=ticks, labelExpr=_COUNT),
    )
    return _svg(_chart(rows).mark_bar(color=_INK).encode(x, y))


def _round(number: int) -> str:
    return (
        size(number)
        .replace(".0 ", " ")
        .removesuffix("bytes")
        .removesuffix("byte")
        .removesuffix("B")
        .replace(" ", "")
    )


def window_lengths(growth: Growth) -> Markup:
    rows = [{"label": _round(row["at_least"]), "count": row["windows"]} for row in growth["lengths"]]
    return _columns(rows, "length in episodes, from", "windows")


def thresholds(growth: Growth) -> Markup:
    rows = [{"label": _round(row["threshold"]), "count": row["wmes"]} for row in growth["thresholds"]]
    return _columns(rows, "--threshold", "WMEs that qualify")


def long_windows(growth: Growth) -> Markup:
    lanes = list(dict.fromkeys(row["path"] for row in growth["long_windows"]))
    labels = dict(zip(lanes, _labels(lanes), strict=True))
    rows = [
        {"label": labels[row["path"]], "first": row["first_episode"], "last": row["last_episode"] + 1}
        for row in growth["long_windows"]
    ]
    bars = _chart(rows).mark_bar(color=_INK, fillOpacity=0.35, stroke=_INK, strokeWidth=0.6, height=11)
    return _svg(bars.encode(_episodes("first"), alt.X2("last:Q"), _lanes()), max(17 * len(lanes), 17))


def forecast(growth: Growth) -> Markup:
    totals = growth["totals"]
    rows = [
        {"episode": row["episode"], "bytes": row["bytes"] + totals["fixed_bytes"], "series": "recorded"}
        for row in growth["timeline"]
    ]
    rows += [{**row, "series": "forecast"} for row in growth["forecast"]]
    if totals["budget_episode"]:
        rows += [
            {"episode": rows[i]["episode"], "bytes": totals["budget"], "series": "budget"} for i in (0, -1)
        ]
    names = list(dict.fromkeys(row["series"] for row in rows))
    dashes = alt.StrokeDash("series:N", scale=alt.Scale(domain=names, range=[[1, 0], [6, 4], [1, 0]]))
    return _svg(
        _chart(rows)
        .mark_line()
        .encode(_episodes(), _bytes(), _colours(names, [_INK, _SERIES[1], _SERIES[3]]), dashes)
    )


def before_and_after(summary: dict[str, Any]) -> Markup:
    names = {
        "episodes": "episodes",
        "bytes": "bytes",
        "intervals": "intervals",
        "wmes": "WMEs",
        "symbols": "symbols",
    }
    before, after = summary["before"], summary["after"]
    rows = [
        {"label": label, "series": when, "share": counts[name] / max(before[name], after[name], 1)}
        for name, label in names.items()
        for when, counts in (("before", before), ("after", after))
    ]
    bars = (
        _chart(rows)
        .mark_bar()
        .encode(
            alt.X("share:Q", title=None, axis=alt.Axis(format="%", tickCount=5)),
            alt.Y("label:N", sort=None, title=None),
            alt.YOffset("series:N", sort=None),
            _colours(["before", "after"], [_GREY, _INK]),
        )
    )
    return _svg(bars, 170)


def consolidated_graph(kinds: Rows) -> Markup:
    """Objects of one path are one dot. The tree is their paths, and an arc is a link to another kind."""
    rows = {kind["steps"]: index for index, kind in enumerate(kinds)}
    dots: Rows = []
    branches: Rows = []
    arcs: Rows = []
    for y, kind in enumerate(kinds):
        x = min(kind["depth"], 6) * 18 + 70
        count = f" \N{MULTIPLICATION SIGN}{kind['objects']:,}" if kind["objects"] > 1 else ""
        dots.append(
            {
                "x": x,
                "y": y,
                "text": f"{_short(kind['step'], 18)}{count}: {counted(kind['facts'], 'fact')}",
            }
        )
    for y, kind in enumerate(kinds):
        if kind["parent"] in rows:
            above = dots[rows[kind["parent"]]]
            corners = [(above["x"], above["y"]), (above["x"], y), (dots[y]["x"], y)]
            branches += [{"line": y, "order": n, "x": a, "y": b} for n, (a, b) in enumerate(corners)]
        for target in (rows[steps] for steps in kind["links_to"] if steps in rows):
            bend = max(dots[y]["x"] - 40 - 9 * abs(target - y), 0)
            turns = [
                (dots[y]["x"], y),
                (bend, y - 0.5 * (target == y)),
                (bend, target + 0.5 * (target == y)),
                (dots[target]["x"], target),
            ]
            arcs += [{"line": f"{y} {target}", "order": n, "x": a, "y": b} for n, (a, b) in enumerate(turns)]
    at = (
        alt.X("x:Q", axis=None, scale=alt.Scale(domain=[0, _WIDTH])),
        alt.Y("y:Q", axis=None, scale=alt.Scale(domain=[len(kinds) - 0.5, -0.5], nice=False)),
    )
    along = (*at, alt.Detail("line:N"), alt.Order("order:Q"))
    layers = alt.layer(
        _chart(branches).mark_line(color=_GREY, strokeWidth=1.5).encode(*along),
        _chart(arcs).mark_line(color=_SERIES[1], strokeWidth=1.3, interpolate="basis").encode(*along),
        _chart(dots).mark_circle(color=_INK, size=110, opacity=1).encode(*at),
        _chart(dots).mark_text(align="left", dx=10, fontSize=13).encode(*at, alt.Text("text:N")),
    )
    return _svg(layers, 24 * len(kinds))


def compared_sizes(runs: list[Growth]) -> Markup:
    labels = _labels(run["name"] for run in runs)
    rows = [
        {"episode": row["episode"], "bytes": row["bytes"], "series": label}
        for run, label in zip(runs, labels, strict=True)
        for row in run["timeline"]
    ]
    return _lines(rows, labels, _bytes())


def compared_rates(runs: list[Growth]) -> Markup:
    rows = [
        {"rate": run["totals"]["bytes_per_episode"], "label": label}
        for run, label in zip(runs, _labels(run["name"] for run in runs), strict=True)
    ]
    bars = (
        _chart(rows)
        .mark_bar(color=_INK)
        .encode(alt.X("rate:Q", title="bytes an episode", axis=alt.Axis(tickCount=4)), _lanes())
    )
    return _svg(bars, 20 * len(rows))
