"""The HTML pages: one file each, with no script and nothing to fetch."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ...core.runner import Call
from ...core.workspace import Workspace
from ...text.display import counted, printable, size
from . import charts, findings, subtrees
from .figures import ConsolidatedPath, Digest, Growth, rows
from .growth import digest_of
from .plots import shortened

_GRAPH_KINDS = 24


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("epmill.pipeline.stages.report"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: (
            printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value
        ),
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(
        size=size, counted=counted, shortened=shortened, number="{:,.0f}".format, percent="{:.1%}".format
    )
    return templates


def compile_templates() -> None:
    """Do this part of drawing ahead of time, while the figures are awaited."""
    for name in _templates().list_templates():
        _templates().get_template(name)


def _render(template: str, file: Path, **context: Any) -> None:
    file.write_text(
        _templates()
        .get_template(template)
        .render(charts=charts, subtrees=subtrees, words=findings, **context),
        encoding="utf-8",
        newline="",
    )


def write_page(
    growth: Growth,
    file: Path,
    summary: Mapping[str, object] | None = None,
    graph: list[ConsolidatedPath] | None = None,
) -> None:
    _render("run.html", file, growth=growth, summary=summary, graph=graph)


def write_run_page(
    workspace: Workspace, judged: Call | None, growth: Growth, summary: Mapping[str, object], file: Path
) -> Digest:
    """Write the page of a `run`, and return the part of its figures that a comparison needs."""
    graph = None
    if judged and judged["written_objects"].count():
        shown = workspace.call("report/script_graph", **judged.take("facts_by_path"), most=_GRAPH_KINDS)
        graph = rows(shown["consolidated_paths"], ConsolidatedPath)
    workspace.step("Drawing the report")
    write_page(growth, file, summary, graph)
    return digest_of(growth)


def write_comparison(runs: Mapping[str, Digest], file: Path) -> None:
    fastest_first = sorted(runs.items(), key=lambda item: -item[1]["totals"]["bytes_per_episode"])
    _render("comparison.html", file, runs=dict(fastest_first))
