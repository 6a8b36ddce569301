"""The job that says what makes the memory grow."""

from collections import Counter
from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import polars as pl

from ..core.publish import publish
from ..reports.findings import compare, findings
from ..reports.growth import analyse, analyse_for_page
from ..settings import DEFAULTS, Settings
from .common import PathLike, opened, paths_of
from .inputs import expand


@dataclass(frozen=True, kw_only=True)
class Report:
    """The findings, and the figures behind them. Each table has a `run` column; docs/report.md has the others."""

    findings: tuple[str, ...]
    runs: pl.DataFrame
    paths: pl.DataFrame
    timeline: pl.DataFrame
    forecast: pl.DataFrame
    recommendations: pl.DataFrame
    lengths: pl.DataFrame
    thresholds: pl.DataFrame

    def to_dict(self) -> dict[str, Any]:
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
    paths = expand(paths_of(sources))
    alike = Counter(path.name for path in paths)
    with publish(Path(output), force=force, inputs=paths) if output else nullcontext() as draft:
        runs = []
        for path in paths:
            with opened(path, settings) as history:
                name = (
                    history.origin.name
                    if len(paths) == 1
                    else path.name
                    if alike[path.name] == 1
                    else str(path)
                )
                runs.append({**(analyse_for_page if draft else analyse)(history, settings), "name": name})
        if draft:
            # Altair is slow to import, and only a page needs it.
            from ..reports import page

            if len(runs) == 1:
                page.write_page(runs[0], draft)
            else:
                page.write_comparison(runs, draft)
    rows = {
        each.name: [{"run": run["name"], **row} for run in runs for row in run[each.name]]
        for each in fields(Report)[2:]
    }
    return Report(
        findings=tuple(findings(runs[0]) if len(runs) == 1 else compare(runs)),
        runs=pl.DataFrame([{"run": run["name"], **run["totals"]} for run in runs], infer_schema_length=None),
        **{
            name: pl.DataFrame(table or {"run": []}, infer_schema_length=None) for name, table in rows.items()
        },
    )
