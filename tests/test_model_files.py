"""Each file of `sql/` is the one model that bears its name, as DuckDB's own parser reads it."""

import ast
import json
import re
from collections import Counter

import duckdb
import pytest
from places import ROOT

from epmill.pipeline.core.models import MACRO, all_stages, catalogue

# The only relations that change once they are made.
EXCEPTIONS = {
    "appended": {
        *("raw_ranges", "raw_deliberate", "raw_symbols", "raw_wmes", "raw_spans", "raw_points", "raw_ltis"),
        *("raw_link_ends", "known_objects", "known_facts", "smem_symbols", "smem_names", "smem_wmes"),
    },
    "loop state": {"reached", "rule_spans", "path_facts"},
}

SQL = ROOT / "sql"
MODEL_FILES = [file for file in sorted(SQL.glob("*/*.sql")) if file.parent.name != "lib"]
MODELS = {file.stem: catalogue().get(file.stem) for file in MODEL_FILES}
MACROS = {name: each for name, each in catalogue().items() if each.kind == MACRO}


def parsed(select):
    tree = json.loads(duckdb.execute("select json_serialize_sql(?)", [select]).fetchall()[0][0])
    assert not tree["error"], tree
    return tree["statements"]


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
    if node.get("type") == "TABLE_FUNCTION":
        for argument in node["function"]["arguments"]:
            literal = argument["expression"].get("literal", {})
            if literal.get("kind") == "STRING" and literal["text"] not in own:
                yield "reads", literal["text"]
    if "function_name" in node:
        yield "calls", node["function_name"]
    yield from uses([each for key, each in node.items() if key != "cte_map"], own)


def assert_the_runner_reads_it_rightly(model, select):
    found = set(uses(parsed(select)))
    assert set(model.reads) == {name for use, name in found if use == "reads"}, model.name
    macros = {*MACROS, "episode_at", "clipped"}
    assert macros & {*model.calls} == macros & {name for use, name in found if use == "calls"}, model.name


def test_no_name_stands_twice():
    names = [file.stem for file in MODEL_FILES]
    for file in SQL.glob("lib/*.sql"):
        statements = duckdb.extract_statements(file.read_text(encoding="utf-8"))
        names += [re.search(r"^create macro (\w+)\(", each.query, re.MULTILINE)[1] for each in statements]
    assert [name for name, count in Counter(names).items() if count > 1] == []
    assert sorted(names) == sorted(catalogue())


@pytest.mark.parametrize("file", MODEL_FILES, ids=lambda file: f"{file.parent.name}/{file.stem}")
def test_a_file_defines_the_one_relation_of_its_name(file):
    model = MODELS[file.stem]
    assert model is not None, "it has no line `-- kind:`"
    assert (file.parent.parent, model.text) == (SQL, file.read_text(encoding="utf-8"))
    header, _ = model.text.split(f"\n-- kind: {model.kind}\n")
    assert re.search(r"\brow\b", header), "its header must say what one row is"
    assert all(line.startswith("--") for line in header.splitlines())

    (statement,) = duckdb.extract_statements(model.text)
    assert set(statement.named_parameters) == model.parameters
    assert model.parameters <= set(re.findall(r"\$(\w+)", header)), "its header must name its parameters"
    assert model.kind != "view" or not model.parameters, "a view cannot take parameters"
    if model.kind == "appended":
        with duckdb.connect(config={"threads": 1}) as empty:
            made = empty.execute(statement).execute("select table_name, estimated_size from duckdb_tables()")
            assert (made.fetchall(), model.reads) == ([(file.stem, 0)], ())
    else:
        assert statement.type == duckdb.StatementType.SELECT
        assert_the_runner_reads_it_rightly(model, model.text)


def test_the_runner_knows_what_each_macro_reads():
    for macro in MACROS.values():
        table, body = re.fullmatch(r"(?s)create macro \w+\(.*?\) as( table)?(.*);", macro.text).groups()
        assert_the_runner_reads_it_rightly(macro, body if table else f"select {body}")


def test_no_macro_hides_a_relation_that_it_is_given():
    """A macro finds its arguments by name, and its own CTEs come first."""
    for name, macro in MACROS.items():
        own = set(re.findall(r"(\w+) as (?:not )?(?:materialized )?\(\n", macro.text))
        for caller in catalogue().values():
            for arguments in re.findall(rf"\b{name}\(([^()]*)\)", caller.text):
                assert not own & set(re.findall(r"'(\w+)'", arguments)), (caller.name, name)


def test_only_the_declared_relations_change():
    changing = {(each.kind, name) for name, each in MODELS.items() if each.kind not in ("table", "view")}
    assert changing == {(kind, name) for kind, names in EXCEPTIONS.items() for name in names}


def named_by_python():
    """The models that the source names, whole or as in scope[f"saved_{table}"], and those of sql/faults."""
    nodes = [
        node
        for file in ROOT.glob("pipeline/**/*.py")
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
    ]
    strings = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    word = "(?:" + "|".join(each for each in strings if re.fullmatch(r"\w+", each)) + ")"
    patterns = {
        "".join(re.escape(part.value) if isinstance(part, ast.Constant) else word for part in text.values)
        for node in nodes
        if isinstance(node, ast.Subscript)
        for text in ast.walk(node.slice)
        if isinstance(text, ast.JoinedStr)
    }
    built = re.compile("|".join(patterns))
    return [
        n for n, each in catalogue().items() if n in strings or built.fullmatch(n) or each.folder == "faults"
    ]


def test_no_model_or_macro_is_unused():
    used = named_by_python() + [
        name
        for stage in all_stages()
        for each in stage.models.values()
        for name in each.calls
        if name in MACROS
    ]
    for name in used:
        used += {*catalogue()[name].reads, *catalogue()[name].calls} & catalogue().keys() - {*used}
    assert catalogue().keys() - {*used} == set()
