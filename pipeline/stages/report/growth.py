"""The figures of a report. docs/report.md says how bytes are counted, and what the forecast assumes."""

from dataclasses import dataclass
from itertools import pairwise
from typing import cast

from ...core.history import History
from ...core.scope import Scope
from ...settings.option import size_in_bytes
from ...settings.reporting import Reporting
from ..history.episodes import evidence
from .figures import Digest, Fragments, Growth, Size, Totals, rows
from .savings import find_fragments, try_exclusions
from .subtrees import main_subtrees

EMPTY_DATABASE = 376_832
"""A page for each table and index, and the schema, at Soar's default page size."""

_TREES, _SCHEMA_BYTES = 45, 9216
# Soar fills its pages less than an export does: this is the rover's file over its modelled size.
_USUAL_SLACK = 1.14
# Below this, many rows still lie in the empty database's pages. Above, the file has room that nothing uses.
_CREDIBLE_SLACK = 0.9, 2
_BUCKETS = 120
_CURVE_POINTS = 200
_DEEPEST_PATH = 32
# With `phase selection`, a rejected proposal, or input during a tie, can look like the default.
_MOST_UNSEEN = 0.05
_DIGEST_POINTS = 20
_DIGEST_SAVINGS = 8


@dataclass(frozen=True)
class _Calibration:
    bytes: int
    fixed: int
    scale: float
    """The factor from modelled bytes to the file's."""


def analyse(history: History, settings: Reporting) -> Growth:
    faded, history = history.clock.faded, evidence(history)
    history.workspace.step("Measuring growth")
    costs = _costs(history)
    modelled = costs["modelled_bytes"].value()
    file = _calibration(history, modelled)
    scaled = costs.given("scaled", scale=file.scale)
    subtrees = rows(scaled["growth_by_subtree"])
    shown = scaled.given("shown", shown=[each["path"] for each in main_subtrees(subtrees)])
    forecast = [
        Size(episode=episode, bytes=file.bytes + added) for episode, added in scaled["growth_forecast"].rows()
    ]
    history.workspace.step("Trying exclusions")
    fragments = find_fragments(history, costs, file.scale)
    totals = _totals(history, scaled, file, fragments)
    totals["faded_episodes"] = faded
    if settings.budget is not None:
        totals["budget"] = budget = size_in_bytes(settings.budget, "--budget")
        totals["budget_episode"] = _reaching(forecast, budget)
    horizon = max(10 * history.last_episode, totals["budget_episode"] or 0)
    last = next((index for index, row in enumerate(forecast) if row["episode"] >= horizon), len(forecast))
    selections = _shows_selections(costs)
    return Growth(
        name=history.origin.name,
        totals=totals,
        paths=rows(scaled["growth_by_path"]),
        subtrees=subtrees,
        subtree_timeline=rows(shown["subtree_timeline"]),
        timeline=rows(scaled["growth_timeline"]),
        forecast=forecast[: last + 1],
        savings=try_exclusions(costs, file.bytes, fragments),
        fragments=fragments,
        trials=rows(costs["public_trials"]),
        curve=rows(costs["learning_curve"]),
        learning=rows(costs["trial_lengths"])[0],
        operators=rows(scaled["growth_by_operator"]) if selections else [],
        operator_changes=rows(scaled["changes_by_operator"]) if selections else [],
        lengths=rows(scaled["windows_by_length"]),
        thresholds=rows(scaled["wmes_by_threshold"]),
        long_windows=rows(scaled["longest_windows_by_path"]),
    )


def digest_of(growth: Growth) -> Digest:
    step = max(len(growth["timeline"]) // _DIGEST_POINTS, 1)
    return Digest(
        totals=growth["totals"],
        paths=sorted(growth["paths"], key=lambda row: -row["recent_share"])[:10],
        subtrees=main_subtrees(growth["subtrees"]),
        savings=growth["savings"][:_DIGEST_SAVINGS],
        timeline=[
            Size(episode=row["episode"], bytes=row["bytes"]) for row in growth["timeline"][::-step][::-1]
        ],
        curve=growth["curve"],
        learning=growth["learning"],
    )


def completed(stored: Digest) -> Digest:
    """A digest from a summary.json. One that --resume takes from a release without trials is of one trial."""
    stored = cast(Digest, {"savings": [], **stored})
    if "curve" in cast(dict[str, object], stored):
        return stored
    episodes = stored["totals"]["episodes"]
    added = {"trials": 1, "episodes_per_trial": episodes, "bytes_per_trial": stored["timeline"][-1]["bytes"]}
    lacking = {
        "totals": {**stored["totals"], **added},
        "subtrees": stored["paths"],
        "curve": [{"trial": 1, "trials": 1, "episodes": episodes}],
        "learning": {"trials": 1, "tenth": 1, "early": episodes, "late": episodes},
    }
    return cast(Digest, {**stored, **lacking})


def _costs(history: History) -> Scope:
    """A scope for the models of `sql/report/`."""
    scope = history.scope
    return scope.given(
        "report",
        intervals=scope.new("decoded_intervals") if scope["intervals"].kind == "view" else scope["intervals"],
        buckets=min(_BUCKETS, history.episodes),
        points=_CURVE_POINTS,
        deepest=_DEEPEST_PATH,
        # A file that epmill wrote has its rows joined across restarts.
        restarts_cost=not (_is_measured(history) and history.origin.lineage[1:]),
    )


def _is_measured(history: History) -> bool:
    """Whether the run is all that a database holds, so that the file's size is its own."""
    return history.origin.recording in ("soar", "jsoar") and not history.origin.applied


def _calibration(history: History, modelled: int) -> _Calibration:
    if not _is_measured(history):
        return _Calibration(EMPTY_DATABASE + round(modelled * _USUAL_SLACK), EMPTY_DATABASE, _USUAL_SLACK)
    size, page = history.origin.bytes, history.origin.page_size
    fixed = min(_TREES * page + (page if page >= 8192 else _SCHEMA_BYTES), size)
    scale = (size - fixed) / modelled
    return _Calibration(
        size, fixed, scale if _CREDIBLE_SLACK[0] <= scale <= _CREDIBLE_SLACK[1] else _USUAL_SLACK
    )


def _totals(history: History, scaled: Scope, file: _Calibration, fragments: Fragments | None) -> Totals:
    trials = scaled["trial_spans"].count()
    totals = {
        **history.size(),
        "missing_episodes": history.gaps,
        "bytes": file.bytes,
        "fixed_bytes": file.fixed,
        "measured": _is_measured(history),
        **scaled["recent_rates"].record(),
        "budget": None,
        "budget_episode": None,
        "trials": trials,
        "episodes_per_trial": history.episodes / trials,
        "bytes_per_trial": scaled["modelled_bytes"].value() * file.scale / trials,
        "fragment_wmes": fragments["wmes"] if fragments else 0,
        "fragment_bytes": fragments["bytes"] if fragments else 0,
    }
    return cast(Totals, totals)


def _shows_selections(costs: Scope) -> bool:
    """Whether the run was recorded with `phase selection`. No database says so itself."""
    if not costs["selected_operators"].count():
        return False
    ((seen, unseen),) = costs["phase_evidence"].rows()
    return bool(unseen <= _MOST_UNSEEN * seen)


def _reaching(forecast: list[Size], budget: int) -> int | None:
    """The episode at which the forecast passes a size, or None if that is beyond it."""
    if forecast[0]["bytes"] >= budget:
        return forecast[0]["episode"]
    for one, other in pairwise(forecast):
        if other["bytes"] >= budget:
            share = (budget - one["bytes"]) / (other["bytes"] - one["bytes"])
            return int(one["episode"] + share * (other["episode"] - one["episode"]))
    return None
