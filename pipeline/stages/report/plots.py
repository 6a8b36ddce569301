"""Scales and shapes: a chart as the paths and texts that templates/parts.html draws as SVG.

An agent's text enters only as a text or a label, which the template escapes.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ...text.display import printable

Point = tuple[float, float]
Format = Callable[[float], str]
Style = Literal["area", "line", "dashed", "faint", "window"]

# Narrow enough to read on a phone. A wide page sets two side by side.
WIDTH = 440
_HEIGHT = 230
_TOP, _BOTTOM, _LEFT, _RIGHT = 10, 38, 56, 18
_LANE, _LANE_LABELS, _LABEL = 20, 180, 27


class Mark(NamedTuple):
    style: Style
    colour: str
    shape: str
    label: str = ""


class Text(NamedTuple):
    x: float
    y: float
    text: str
    anchor: Literal["start", "middle", "end"] = "middle"


class Series(NamedTuple):
    name: str
    colour: str
    points: Sequence[Point]
    style: Style = "line"


@dataclass
class Plot:
    height: int
    width: int = WIDTH
    rules: list[str] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)
    legend: dict[str, str] = field(default_factory=dict)
    """The colour of each name."""


@dataclass(frozen=True)
class Scale:
    """From `low` to `high` in the data is from `start` to `end` on the page."""

    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low) if self.high > self.low else 0.5
        return round(self.start + share * (self.end - self.start), 1)

    def ticks(self, most: int = 5, least_step: float = 0) -> list[float]:
        """Round numbers, at steps of 1, 2 or 5 times a power of ten."""
        if self.high <= self.low:
            return [self.low]
        rough = max((self.high - self.low) / most, least_step)
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(digit * power for digit in (1, 2, 5, 10) if digit * power >= rough)
        return [turn * step for turn in range(math.ceil(self.low / step), math.floor(self.high / step) + 1)]


def count(value: float, unit: str = "") -> str:
    """As 1.5k, or with a unit as 1.5 kB."""
    power = min(int(math.log10(max(value, 1))) // 3, 5)
    return f"{value / 1000**power:.6g}{' ' * bool(unit)}{' kMGTP'[power].strip()}{unit}"


def in_bytes(value: float) -> str:
    return count(value, "B")


def shortened(text: str, length: int = _LABEL) -> str:
    """The end of a path says the most."""
    text = printable(text)
    return text if len(text) <= length else "…" + text[1 - length :]


def polyline(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{x:g} {y:g}" for x, y in points)


def box(left: float, top: float, right: float, bottom: float) -> str:
    return polyline([(left, top), (right, top), (right, bottom), (left, bottom)]) + "Z"


def dot(x: float, y: float, radius: float) -> str:
    return f"M{x - radius:g} {y:g}a{radius} {radius} 0 1 0 {2 * radius} 0a{radius} {radius} 0 1 0 {-2 * radius} 0"


def lines(series: Sequence[Series], x_title: str, y_format: Format = count) -> Plot:
    plot, x, y = _frame([point for each in series for point in each.points], x_title, y_format)
    for each in series:
        places = [(x(across), y(up)) for across, up in each.points]
        plot.marks.append(Mark(each.style, each.colour, polyline(places), each.name))
        if len(places) <= 12 and each.style == "line":
            plot.marks.append(
                Mark("area", each.colour, "".join(dot(*place, 3) for place in places), each.name)
            )
    plot.legend = {each.name: each.colour for each in series if each.style != "faint"}
    return plot


def stacked(series: Sequence[Series], x_title: str, y_format: Format) -> Plot:
    """Areas, one upon another. All have their points at the same places."""
    across = [place for place, _ in series[0].points]
    levels = [[0.0] * len(across)]
    for each in series:
        levels.append([below + value for below, (_, value) in zip(levels[-1], each.points, strict=True)])
    plot, x, y = _frame(list(zip(across, levels[-1], strict=True)), x_title, y_format)
    for each, floor, ceiling in zip(series, levels, levels[1:], strict=False):
        if across[1:]:
            edge = [*zip(across, ceiling, strict=True), *reversed([*zip(across, floor, strict=True)])]
            shape = polyline((x(place), y(value)) for place, value in edge) + "Z"
        else:
            shape = box(x(across[0]) - 30, y(ceiling[0]), x(across[0]) + 30, y(floor[0]))
        plot.marks.append(Mark("area", each.colour, shape, each.name))
    plot.legend = {each.name: each.colour for each in series}
    return plot


def columns(counts: Sequence[tuple[float, int]], colour: str, x_title: str) -> Plot:
    """Counts that span many powers of ten, on a scale that keeps 0."""
    powers = len(str(max([1, *(value for _, value in counts)])))
    x, y = Scale(0, len(counts), _LEFT, WIDTH - _RIGHT), Scale(0, powers + 0.3, _HEIGHT - _BOTTOM, _TOP)
    plot = Plot(_HEIGHT, texts=[Text(x(len(counts) / 2), _HEIGHT - 8, x_title)])

    def height(value: int) -> float:
        return y(math.log10(value) + 0.3 if value else 0)

    _rule_across(plot, [(height(10**power), count(10**power)) for power in range(powers + 1)])
    for turn, (name, value) in enumerate(counts):
        shape = box(x(turn + 0.1), height(value), x(turn + 0.9), y(0))
        plot.marks.append(Mark("area", colour, shape, f"{name:,}: {value:,}"))
        if len(counts) <= 13 or turn % 3 == 0:
            plot.texts.append(Text(x(turn + 0.5), y(0) + 12, count(name)))
    return plot


def lanes(series: Sequence[Series], x_title: str, x_format: Format = count) -> Plot:
    """A row of bars for each series. A point is where a bar starts and ends."""
    ends = [end for each in series for bar in each.points for end in bar]
    floor = _TOP + _LANE * len(series)
    plot, x = Plot(floor + _BOTTOM), Scale(min(ends), max(ends), _LANE_LABELS, WIDTH - _RIGHT)
    _label_along(plot, x, x.ticks(4, 1), x_format, x_title)
    plot.rules += [polyline([(x(tick), _TOP), (x(tick), floor)]) for tick in x.ticks(4, 1)]
    for turn, each in enumerate(series):
        top = _TOP + _LANE * turn
        plot.texts.append(Text(_LANE_LABELS - 8, top + _LANE / 2, shortened(each.name), "end"))
        plot.marks += [
            Mark(
                each.style,
                each.colour,
                box(x(start), top + 3, max(x(end), x(start) + 0.5), top + _LANE - 3),
                each.name,
            )
            for start, end in each.points
        ]
    return plot


def _frame(points: Sequence[Point], x_title: str, y_format: Format) -> tuple[Plot, Scale, Scale]:
    across, up = zip(*points, strict=True)
    x = Scale(min(across), max(across), _LEFT, WIDTH - _RIGHT)
    y = Scale(0, max(up) * 1.05 or 1, _HEIGHT - _BOTTOM, _TOP)
    plot = Plot(_HEIGHT)
    _rule_across(plot, [(y(tick), y_format(tick)) for tick in y.ticks()])
    _label_along(plot, x, x.ticks(6, 1), count, x_title)
    return plot, x, y


def _rule_across(plot: Plot, ticks: list[tuple[float, str]]) -> None:
    for height, label in ticks:
        plot.rules.append(polyline([(_LEFT, height), (WIDTH - _RIGHT, height)]))
        plot.texts.append(Text(_LEFT - 6, height, label, "end"))


def _label_along(plot: Plot, x: Scale, ticks: list[float], x_format: Format, title: str) -> None:
    floor = plot.height - _BOTTOM
    plot.rules += [polyline([(x(tick), floor), (x(tick), floor + 4)]) for tick in ticks]
    plot.texts += [Text(x(tick), floor + 13, x_format(tick)) for tick in ticks]
    plot.texts.append(Text((x.start + x.end) / 2, plot.height - 8, title))
