"""The figures of a report. docs/report.md says how bytes are counted, and what the forecast assumes."""

from itertools import pairwise
from typing import Any

from ..core.history import History
from ..core.scope import Scope
from ..settings.option import size_in_bytes
from ..settings.reporting import Reporting
from .recommend import recommend

Growth = dict[str, Any]

EMPTY_DATABASE = 376_832
"""A page for each table and index, at Soar's default page size."""

# Soar fills its pages less than an export does: this is the rover's file over its modelled size.
_USUAL_SLACK = 1.14
# Below this, the empty database's first pages hold most rows, and the file's size says little.
_TELLING_BYTES = 1_000_000
_BUCKETS = 120

# The model behind each table of a report.
_TABLES = {
    "paths": "growth_by_path",
    "timeline": "growth_timeline",
    "path_timeline": "path_timeline",
    "lengths": "windows_by_length",
    "thresholds": "wmes_by_threshold",
    "long_windows": "longest_windows_by_path",
}


def analyse(history: History, settings: Reporting) -> Growth:
    history.workspace.step("Measuring growth")
    costs = _costs(history)
    modelled = costs["modelled_bytes"].value()
    fixed, scale, measured = _calibration(history, modelled)
    scaled = costs.given("scaled", scale=scale)
    tables = {name: scaled[model].records() for name, model in _TABLES.items()}
    size = fixed + round(modelled * scale)
    forecast = [
        {"episode": row["episode"], "bytes": size + row["added"]}
        for row in scaled["growth_forecast"].records()
    ]
    recent = scaled["recent_rates"].record()
    history.workspace.step("Trying exclusions")
    recommendations = recommend(history, costs, modelled)
    budget = None if settings.budget is None else size_in_bytes(settings.budget, "--budget")
    totals = {
        **history.size(),
        "missing_episodes": history.gaps,
        "bytes": size,
        "fixed_bytes": fixed,
        "measured": measured,
        **recent,
        "budget": budget,
        "budget_episode": None if budget is None else _reaching(forecast, budget),
    }
    horizon = max(10 * history.last_episode, totals["budget_episode"] or 0)
    shown = next((index for index, row in enumerate(forecast) if row["episode"] >= horizon), len(forecast))
    return {
        "name": history.origin.name,
        "totals": totals,
        "forecast": forecast[: shown + 1],
        "recommendations": recommendations,
        **tables,
    }


def analyse_for_page(history: History, settings: Reporting) -> Growth:
    """Analyse while the chart engine starts, which takes a second or two."""

    def start_charts() -> None:
        from .charts import start_engine

        start_engine()

    growth: Growth = history.workspace.together(lambda: analyse(history, settings), start_charts)[0]
    return growth


def _costs(history: History) -> Scope:
    """A scope for the models of `sql/report/`."""
    scope = history.scope
    intervals = scope.new("decoded_intervals") if scope["intervals"].kind == "view" else scope["intervals"]
    buckets = min(_BUCKETS, history.episodes)
    return scope.given("report", intervals=intervals, node_paths=scope["node_paths"], buckets=buckets)


def _calibration(history: History, modelled: float) -> tuple[int, float, bool]:
    """The fixed size, the factor from modelled bytes to the file's, and whether the file itself gave them."""
    origin = history.origin
    if origin.recording not in ("soar", "jsoar") or origin.applied:
        return EMPTY_DATABASE, _USUAL_SLACK, False
    fixed = min(EMPTY_DATABASE, origin.bytes)
    scale = (origin.bytes - fixed) / modelled
    if modelled < _TELLING_BYTES or not 0.8 <= scale <= 2:
        scale = min(_USUAL_SLACK, origin.bytes / modelled)
        fixed = origin.bytes - round(modelled * scale)
    return fixed, scale, True


def _reaching(forecast: list[dict[str, Any]], budget: int) -> int | None:
    """The episode at which the forecast passes a size, or None if that is beyond it."""
    if forecast[0]["bytes"] >= budget:
        return int(forecast[0]["episode"])
    for one, other in pairwise(forecast):
        if other["bytes"] >= budget:
            share = (budget - one["bytes"]) / (other["bytes"] - one["bytes"])
            return int(one["episode"] + share * (other["episode"] - one["episode"]))
    return None
