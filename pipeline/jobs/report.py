"""The job that says what makes the memory grow."""

from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import polars as pl

from ..core.publish import publish
from ..settings import DEFAULTS, Settings
from ..stages.report import figures
from ..stages.report.findings import compare, findings
from ..stages.report.growth import analyse, digest_of
from ..stages.report.page import write_comparison, write_page
from .agents import with_agent
from .common import PathLike, habits_of, opened, paths_of
from .inputs import named_runs

_SHAPES = {
    "paths": figures.PathCost,
    "timeline": figures.Moment,
    "forecast": figures.Size,
    "savings": figures.Saving,
    "lengths": figures.LengthBand,
    "thresholds": figures.Threshold,
    "subtrees": figures.Subtree,
    "trials": figures.Trial,
    "operators": figures.Operator,
    "operator_changes": figures.OperatorChange,
}
_ADVICE = {"usable": figures.Usable, "recommendations": figures.Recommendation, "needed": figures.Needed}


@dataclass(frozen=True, kw_only=True)
class Report:
    """The `findings`, and the figures behind them, which are also the keys of the JSON. Each table has a `run`.

    - `runs`: counts, `bytes` and whether they were `measured`, the `fixed_bytes` of an empty database, the recent
      `bytes_per_episode`, `wmes_per_episode` and `changes_per_episode`, the `budget_episode`, `trials` with their
      means, `fragment_wmes`, `fragment_bytes`, and the `faded_episodes`, which all other figures leave out.
    - `subtrees`: each `path` with all below it: `parent`, `step`, `depth`, `bytes`, `share` (0 to 1),
      `recent_share`, `bytes_per_episode`, `paths`.
    - `paths`: each `path` alone: `kind`, `bytes`, `share`, `recent_share`, `intervals`, `wmes`, `symbols`,
      `distinct_values`.
    - `timeline`: at up to 120 episodes, the `bytes`, `intervals`, `wmes` and `symbols` so far, the WMEs `present`,
      and their `churn`. `forecast` has the `bytes` at later ones.
    - `savings`: for the 20 costliest names, what `exclude` would save: `path`, `saved_bytes`, `share`,
      `also_removes`.
    - With an agent, `recommendations` are the safe ones, with their `agent_line` and `flag`, and `needed` those
      that must stay, with `why`. `usable` has each subtree's `usable_bytes` and `usable_share`.
    - `trials`: `trial`, `first_episode`, `last_episode`, `episodes`.
    - `operators`: each `operator`, the episodes in which it was `selected`, the WMEs `added` and `removed`, and
      `bytes`. `operator_changes` has the same by path, with `times_added` and `times_removed`.
    - `lengths`: how many `windows` are `at_least` so long. `thresholds`: how many `wmes` have a window that long.
    """

    findings: tuple[str, ...]
    runs: pl.DataFrame
    paths: pl.DataFrame
    timeline: pl.DataFrame
    forecast: pl.DataFrame
    savings: pl.DataFrame
    usable: pl.DataFrame
    recommendations: pl.DataFrame
    needed: pl.DataFrame
    lengths: pl.DataFrame
    thresholds: pl.DataFrame
    subtrees: pl.DataFrame
    trials: pl.DataFrame
    operators: pl.DataFrame
    operator_changes: pl.DataFrame

    def to_dict(self) -> dict[str, list[Any]]:
        tables = {each.name: getattr(self, each.name).to_dicts() for each in fields(self)[1:]}
        return {"findings": list(self.findings), **tables}


def report(
    sources: PathLike | Iterable[PathLike],
    output: PathLike | None = None,
    settings: Settings = DEFAULTS,
    *,
    force: bool = False,
) -> Report:
    """Analyse one run or compare several, and write the HTML page if `output` is given."""
    paths = named_runs(paths_of(sources))
    settings, agent = with_agent(settings)
    inputs = [*paths.values(), settings.cues, settings.agent]
    with publish(Path(output), force=force, inputs=inputs) if output else nullcontext() as draft:
        runs = {}
        for name, path in paths.items():
            with opened(path, settings) as history:
                habits = habits_of(history.workspace, settings, agent)
                runs[name if len(paths) > 1 else history.origin.name] = analyse(history, settings, habits)
        first, *others = runs.values()
        digests = {name: digest_of(run) for name, run in runs.items()}
        if draft and others:
            write_comparison(digests, draft)
        elif draft:
            write_page(first, draft)
    advice = {name: run["advice"] for name, run in runs.items() if run["advice"]}
    return Report(
        findings=tuple(compare(digests) if others else findings(first)),
        runs=_frame({name: [run["totals"]] for name, run in runs.items()}, figures.Totals),
        **{
            table: _frame({name: run[table] for name, run in runs.items()}, shape)  # type: ignore[literal-required]
            for table, shape in _SHAPES.items()
        },
        **{
            table: _frame({name: each[table] for name, each in advice.items()}, shape)  # type: ignore[literal-required]
            for table, shape in _ADVICE.items()
        },
    )


def _frame(rows: Mapping[str, Iterable[Mapping[str, object]]], shape: type) -> pl.DataFrame:
    """The rows of every run. With none, the frame still has its columns."""
    named = [{"run": name, **row} for name, of_run in rows.items() for row in of_run]
    return pl.DataFrame(named, schema=["run", *shape.__annotations__], infer_schema_length=None)
