"""The figures of a report. docs/how-it-works.md says how bytes are counted, and what the forecast assumes.

Bytes that cannot be measured are scaled as in Soar's own recordings of the rover. All that lies more than 32 steps
down is one path, which ends in `**`. The forecast allows for rows that grow wider as their numbers need more bytes.

No database states its phase. It is taken for `output` if episodes show proposals that pass with no operator
selected.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import cast

from ...core.history import History
from ...core.runner import Call
from ...rules.habits import KnownHabits
from ...settings.option import size_in_bytes
from ...settings.reporting import Reporting
from ...text.habits import NO_HABITS, Habits
from ..history.episodes import evidence
from . import figures
from .advice import Use
from .costs import Costs, is_measured
from .figures import Digest, Fragments, Growth, Size, Totals, rows
from .savings import find_fragments, try_exclusions
from .subtrees import main_subtrees
from .trials import learning, learning_curve

EMPTY_DATABASE = 376_832
"""A page for each table and index, and the schema, at Soar's default page size."""

_TREES, _SCHEMA_BYTES = 45, 9216
# Soar fills its pages less than an export does: this is the rover's file over its modelled size.
_USUAL_SLACK = 1.14
# Above this, the file has room that nothing uses.
_CREDIBLE_SLACK = 0.9, 2
# A name is measured if a subtree that it heads has this much.
_LEAST_SHARE, _LEAST_BYTES = 0.01, 8192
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


def analyse(recorded: History, settings: Reporting, habits: Habits = NO_HABITS) -> Growth:
    history = evidence(recorded)
    history.workspace.step("Measuring growth")
    costs = Costs(history)
    file = _calibration(history, costs.bytes)
    growth = costs.call(
        "report/growth", scale=file.scale, least=max(costs.bytes * _LEAST_SHARE, _LEAST_BYTES)
    )
    subtrees = rows(growth["growth_by_subtree"], figures.Subtree)
    shown = [each["path"] for each in main_subtrees(subtrees)]
    series = costs.call("report/series", buckets=growth["growth_timeline"], shown=shown, scale=file.scale)
    forecast = [
        Size(episode=episode, bytes=file.bytes + added) for episode, added in growth["growth_forecast"].rows()
    ]
    trials = sorted(rows(history["trial_spans"], figures.Trial), key=lambda row: row["trial"])
    history.workspace.step("Measuring what each name costs")
    fragments = find_fragments(costs, file.scale)
    totals = _totals(costs, growth, file, len(trials), fragments)
    totals["faded_episodes"] = recorded.clock.faded
    if settings.budget is not None:
        totals["budget"] = budget = size_in_bytes(settings.budget, "--budget")
        totals["budget_episode"] = _reaching(forecast, budget)
    horizon = max(10 * history.last_episode, totals["budget_episode"] or 0)
    last = next((index for index, row in enumerate(forecast) if row["episode"] >= horizon), len(forecast))
    operators = costs.call("report/operators", scale=file.scale)
    selections = _shows_selections(operators)
    savings = try_exclusions(costs, growth["costly_names"], file.bytes, fragments=fragments is not None)
    advice = None
    if isinstance(habits, KnownHabits):
        use = Use(recorded, habits)
        advice = use.advice(costs, growth["growth_by_subtree"], savings, fragments, settings.protect)
    return Growth(
        name=history.origin.name,
        totals=totals,
        paths=rows(growth["growth_by_path"], figures.PathCost),
        subtrees=subtrees,
        subtree_timeline=rows(series["subtree_timeline"], figures.SubtreeSize),
        timeline=rows(growth["growth_timeline"], figures.Moment),
        forecast=forecast[: last + 1],
        savings=savings,
        advice=advice,
        fragments=fragments,
        trials=trials,
        curve=learning_curve(trials),
        learning=learning(trials),
        operators=rows(operators["growth_by_operator"], figures.Operator) if selections else [],
        operator_changes=rows(operators["changes_by_operator"], figures.OperatorChange) if selections else [],
        lengths=rows(growth["window_lengths"], figures.LengthBand),
        thresholds=rows(growth["window_lengths"], figures.Threshold),
        long_windows=rows(growth["longest_windows_by_path"], figures.LongWindow),
    )


def digest_of(growth: Growth) -> Digest:
    step = max(len(growth["timeline"]) // _DIGEST_POINTS, 1)
    advice = growth["advice"]
    return Digest(
        totals=growth["totals"],
        paths=sorted(growth["paths"], key=lambda row: -row["recent_share"])[:10],
        subtrees=main_subtrees(growth["subtrees"]),
        savings=growth["savings"][:_DIGEST_SAVINGS],
        recommendations=advice["recommendations"] if advice else [],
        usable=[each for each in advice["usable"] if each["parent"] is None] if advice else [],
        timeline=[
            Size(episode=row["episode"], bytes=row["bytes"]) for row in growth["timeline"][::-step][::-1]
        ],
        curve=growth["curve"],
        learning=growth["learning"],
    )


def completed(stored: Digest) -> Digest:
    """A digest from a summary.json. One that --resume takes from a release without trials is of one trial."""
    stored = cast(Digest, {"savings": [], "recommendations": [], "usable": [], **stored})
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


def _calibration(history: History, modelled: int) -> _Calibration:
    if not is_measured(history):
        return _Calibration(EMPTY_DATABASE + round(modelled * _USUAL_SLACK), EMPTY_DATABASE, _USUAL_SLACK)
    size, page = history.origin.bytes, history.origin.page_size
    fixed = min(_TREES * page + (page if page >= 8192 else _SCHEMA_BYTES), size)
    scale = (size - fixed) / modelled
    # Many rows of a small file lie in the empty database's pages, so its size understates them.
    least = _USUAL_SLACK if modelled < fixed else _CREDIBLE_SLACK[0]
    return _Calibration(size, fixed, scale if least <= scale <= _CREDIBLE_SLACK[1] else _USUAL_SLACK)


def _totals(
    costs: Costs, growth: Call, file: _Calibration, trials: int, fragments: Fragments | None
) -> Totals:
    history = costs.history
    totals = {
        **history.size(),
        "missing_episodes": history.gaps,
        "bytes": file.bytes,
        "fixed_bytes": file.fixed,
        "measured": is_measured(history),
        **growth["recent_rates"].record(),
        "budget": None,
        "budget_episode": None,
        "trials": trials,
        "episodes_per_trial": history.episodes / trials,
        "bytes_per_trial": costs.bytes * file.scale / trials,
        "fragment_wmes": fragments["wmes"] if fragments else 0,
        "fragment_bytes": fragments["bytes"] if fragments else 0,
    }
    return cast(Totals, totals)


def _shows_selections(operators: Call) -> bool:
    """Whether the run was recorded with `phase selection`. No database says so itself."""
    if not operators["selected_operators"].count():
        return False
    ((seen, unseen),) = operators["phase_evidence"].rows()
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
