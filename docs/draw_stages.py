"""Writes stages.md beside itself, from the files of `sql/` and `pipeline/`. Nothing is run."""

from collections.abc import Iterator
from pathlib import Path

from epmill.pipeline.core.history import RELATIONS
from epmill.pipeline.core.models import SQL, Stage, all_stages

JOBS = ("read", "history", "consolidate", "retain", "write", "report", "inspect")

OPENING = """# The stages

`make graph` writes this page from the files. [Development](development.md) has the map to start from.

Each stage is a folder of `sql/`. An arrow runs from a stage's output to each input of the same name, and is left out
for a history's own relations, which most stages take. Where Python passes a relation on under another name, there is
no arrow: see the module that calls the stage.
"""


def arrows_into(stage: Stage, stages: list[Stage]) -> Iterator[str]:
    for source in stages:
        names = [name for name in source.outputs if name in stage.inputs and name not in RELATIONS]
        if names and source is not stage:
            label = ", ".join(names) if len(names) < 3 else f"{len(names)} relations"
            yield f"    {source.name} -- {label} --> {stage.name}"


def row_of(stage: Stage, modules: dict[str, str]) -> str:
    callers = [
        f"[{Path(name).name}](../{name})" for name, text in modules.items() if f'"{stage.name}"' in text
    ]
    takes = ", ".join(f"`{name}`" for name in (*stage.inputs, *(f"${each}" for each in stage.parameters)))
    gives = ", ".join(f"`{name}`" for name in stage.outputs)
    cells = (f"[{stage.name}](../sql/{stage.name})", stage.about, takes, gives, ", ".join(callers))
    return f"| {' | '.join(cells)} |"


def page() -> str:
    stages = sorted(all_stages(), key=lambda stage: (JOBS.index(stage.name.split("/")[0]), stage.name))
    files = {file.relative_to(SQL.parent).as_posix(): file for file in SQL.parent.glob("pipeline/**/*.py")}
    modules = {name: files[name].read_text(encoding="utf-8") for name in sorted(files)}
    lines = [OPENING]
    for job in JOBS:
        own = [stage for stage in stages if stage.name.startswith(f"{job}/")]
        lines.append(f"## {job}\n")
        if arrows := [arrow for stage in own for arrow in arrows_into(stage, stages)]:
            lines += ["```mermaid", "flowchart LR", *arrows, "```\n"]
        lines += ["| stage | about | takes | gives | called by |", "|---|---|---|---|---|"]
        lines += [*(row_of(stage, modules) for stage in own), ""]
    return "\n".join(lines)


if __name__ == "__main__":
    Path(__file__).with_name("stages.md").write_text(page(), encoding="utf-8", newline="\n")
