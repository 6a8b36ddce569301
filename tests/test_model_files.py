"""The form of `sql/`: every name in a query leads to one file or one declared input, and nothing is unused.

No model is run. What each reads is taken from DuckDB's own parser, and the runner must agree with it.
"""

import ast
import json
import re
import runpy
from dataclasses import replace

import duckdb
import pytest
from places import ROOT

from epmill.pipeline.core.models import SQL, Model, Stage, all_stages, macros

# The macros that give one value, but take the name of a relation as their last argument.
LOOKUPS = {"episode_of"}


def uses(node, own=frozenset()):
    """The relations ("reads", name) and functions ("calls", name) in a parse tree, but for its own CTEs."""
    if isinstance(node, list):
        for each in node:
            yield from uses(each, own)
    if not isinstance(node, dict):
        return
    own |= {node.get("cte_name")}
    for cte in node.get("cte_map", {}).get("map", ()):
        yield from uses(cte["value"], own)
        own |= {cte["key"]}
    if node.get("type") == "BASE_TABLE" and node["table_name"] not in own:
        yield "reads", ".".join(node["qualified_name"]["path"])
    arguments = node["function"]["arguments"] if node.get("type") == "TABLE_FUNCTION" else []
    if node.get("function_name") in LOOKUPS:
        arguments = node["arguments"][-1:]
    for argument in arguments:
        literal = argument["expression"].get("literal", {})
        if literal.get("kind") == "STRING" and literal["text"] not in own:
            yield "reads", literal["text"]
    if "function_name" in node:
        yield "calls", node["function_name"]
    yield from uses([each for key, each in node.items() if key != "cte_map"], own)


def misreadings(model, select):
    tree = json.loads(duckdb.execute("select json_serialize_sql(?)", [select]).fetchall()[0][0])
    if tree["error"]:
        yield f"is no select: {tree['error_message']}"
        return
    found = set(uses(tree["statements"]))
    for name in {*model.reads} ^ {name for use, name in found if use == "reads"}:
        yield f"has the relation {name}, which the runner and DuckDB read differently"
    for name in ({*model.calls} ^ {name for use, name in found if use == "calls"}) & macros().keys():
        yield f"has the macro {name}, which the runner and DuckDB read differently"
    # A macro finds its arguments by name, and its own CTEs come first.
    for name in macros().keys() & model.calls:
        own = re.findall(r"(\w+) as (?:not )?(?:materialized )?\(\n", macros()[name].text)
        for arguments in re.findall(rf"\b{name}\(([^()]*)\)", model.text):
            for hidden in {*own} & {*re.findall(r"'(\w+)'", arguments)}:
                yield f"gives {hidden} to {name}, which has a CTE of that name"


def faults_of_model(stage, model):
    header, _ = model.text.split(f"-- kind: {model.kind}\n")
    if not re.search(r"\brow\b", header) or not all(line.startswith("--") for line in header.splitlines()):
        yield "has no header that says what one row is"
    (statement,) = duckdb.extract_statements(model.text)
    if {*statement.named_parameters} != model.parameters:
        yield "has parameters that the runner and DuckDB read differently"
    if model.kind == "view" and model.parameters:
        yield "is a view, and so cannot take parameters"
    for name in model.parameters - stage.parameters.keys():
        yield f"takes ${name}, which is not declared"
    for name in model.reads:
        if name == model.name or (name in stage.models) == (name in stage.inputs):
            yield f"reads {name}, which is not exactly one other model or one input"
    if model.kind != "appended":
        yield from misreadings(model, model.text)
    elif not re.search(rf"^create table {model.name} \(", model.text, re.MULTILINE):
        yield "does not create the table of its name"


def faults_of_stage(stage):
    for model in stage.models.values():
        yield from (f"{model.name} {fault}" for fault in faults_of_model(stage, model))
    used = [*stage.outputs]
    for name in used:
        if name in stage.models:
            used += {*stage.models[name].reads, *stage.models[name].parameters} - {*used}
    for name in {*stage.models, *stage.inputs, *stage.parameters} - {*used}:
        yield f"{name} is unused"
    for name in {*stage.outputs} - stage.models.keys():
        yield f"{name} is an output, but no model"


def named_by_python():
    """A test of whether the source has a name, whole or as in call[f"used_{table}"]."""
    nodes = [
        node
        for file in ROOT.glob("pipeline/**/*.py")
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
    ]
    strings = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    word = "(?:" + "|".join(each for each in strings if re.fullmatch(r"\w+", each)) + ")"
    built = {
        "".join(re.escape(part.value) if isinstance(part, ast.Constant) else word for part in text.values)
        for node in nodes
        if isinstance(node, ast.Subscript)
        for text in ast.walk(node.slice)
        if isinstance(text, ast.JoinedStr)
    }
    pattern = re.compile("|".join(built))
    return lambda name: name in strings or pattern.fullmatch(name)


def test_every_name_leads_to_one_file_or_one_declared_input():
    named, stages = named_by_python(), all_stages()
    faults = [f"sql/{stage.name}: {fault}" for stage in stages for fault in faults_of_stage(stage)]
    faults += [
        f"sql/{stage.name}: no Python names {name}"
        for stage in stages
        for name in (stage.name, *stage.outputs)
        if not named(name)
    ]
    files = {model.file for stage in stages for model in stage.models.values()}
    faults += [
        f"{name} is in no stage, or has no line `-- kind:`"
        for file in SQL.rglob("*.sql")
        if file.parent != SQL / "lib" and (name := file.relative_to(SQL.parent).as_posix()) not in files
    ]
    assert faults == []


def test_the_picture_and_the_map_are_those_of_the_files():
    page = runpy.run_path(ROOT / "docs" / "draw_stages.py")["page"]()
    assert page == (ROOT / "docs" / "stages.md").read_text(encoding="utf-8"), "run `make graph`"
    manual = (ROOT / "docs" / "development.md").read_text(encoding="utf-8")
    named = re.findall(r"`((?:sql|pipeline|tests)/[\w/.]+)`", manual)
    assert named and [path for path in named if not (ROOT / path).exists()] == []


def test_each_macro_stands_once_and_is_used():
    used = [name for stage in all_stages() for model in stage.models.values() for name in model.calls]
    used += [name for macro in macros().values() for name in macro.calls]
    assert macros().keys() - {*used} == set()
    texts = [file.read_text(encoding="utf-8") for file in SQL.glob("lib/*.sql")]
    assert sum(len(duckdb.extract_statements(text)) for text in texts) == len(macros())
    for macro in macros().values():
        table, body = re.fullmatch(r"(?s)create macro \w+\(.*?\) as( table)?(.*);", macro.text).groups()
        assert list(misreadings(macro, body if table else f"select {body}")) == [], macro.name


@pytest.mark.parametrize(
    ("select", "declared", "fault"),
    [
        (
            "select n from numbers, others",
            {},
            "relation others, which the runner and DuckDB read differently",
        ),
        ("select n from numbers join others using (n)", {}, "reads others, which is not exactly one"),
        ("select n + $shift from numbers", {}, "takes $shift, which is not declared"),
        ("select n from numbers", {"parameters": {"shift": ""}}, "shift is unused"),
        ("select 1", {}, "numbers is unused"),
        ("select n from numbers", {"outputs": ["result", "more"]}, "more is an output, but no model"),
        (
            "select * from merged('run_openings', 0)",
            {"inputs": {"run_openings": "lo"}},
            "has a CTE of that name",
        ),
    ],
)
def test_a_fault_of_form_is_found(select, declared, fault):
    model = Model("result", "toy", "table", f"-- One row.\n-- kind: table\n{select};")
    stage = Stage("toy", "", {"numbers": "n"}, {}, ["result"], {"result": model})
    (found,) = faults_of_stage(replace(stage, **declared))
    assert fault in found
