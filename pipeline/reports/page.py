"""The HTML pages: one file each, with no script and nothing to fetch."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ..core.scope import Scope
from ..core.workspace import Workspace
from ..text.display import printable, size
from . import charts, findings
from .growth import Growth

_GRAPH_KINDS = 24
_TIMELINE_POINTS = 20


def _render(template: str, file: Path, **context: Any) -> None:
    templates = Environment(
        loader=PackageLoader("epmill.pipeline.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: (
            printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value
        ),
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(size=size, number="{:,.0f}".format, percent="{:.1%}".format)
    file.write_text(
        templates.get_template(template).render(charts=charts, words=findings, **context), encoding="utf-8"
    )


def write_page(
    growth: Growth, file: Path, summary: dict[str, Any] | None = None, graph: charts.Rows | None = None
) -> None:
    _render("run.html", file, growth=growth, summary=summary, graph=graph)


def write_run_page(
    workspace: Workspace, judged: Scope | None, growth: Growth, summary: dict[str, Any], file: Path
) -> Growth:
    """Write the page of a `run`, and return the part of its figures that a comparison needs."""
    graph = None
    if judged and judged["written_objects"].count():
        graph = judged.given("report", most=_GRAPH_KINDS)["consolidated_paths"].records()
    workspace.step("Drawing the report")
    write_page(growth, file, summary, graph)
    step = max(len(growth["timeline"]) // _TIMELINE_POINTS, 1)
    return {
        "totals": growth["totals"],
        "paths": sorted(growth["paths"], key=lambda row: -row["recent_share"])[:10],
        "recommendations": growth["recommendations"],
        "timeline": [
            {key: row[key] for key in ("episode", "bytes")} for row in growth["timeline"][::-step][::-1]
        ],
    }


def write_comparison(runs: list[Growth], file: Path) -> None:
    _render("comparison.html", file, runs=sorted(runs, key=lambda run: -run["totals"]["bytes_per_episode"]))
