"""All that a program can rely on in the epmill that Python imports. Run as a script, it prints that as JSON.

Each part is a list. One whose name ends in "in order" may grow only at its end, and any other anywhere.
"""

import inspect
import json
import sys
import tempfile
from contextlib import chdir
from dataclasses import fields
from pathlib import Path
from typing import Literal, get_args, get_origin

import duckdb
import polars as pl
import typer.main
from places import RECORDINGS

from epmill import cli, pipeline
from epmill.pipeline import Settings

ROVER = RECORDINGS / "rover-149.db"
SETTINGS = Settings(
    exclude=["sensors", "unused"], evict_age=20, keep_every=50, archive=True, renumber=True, budget="10MB"
)
COLUMNS = """
    select table_name, list(column_name || ' ' || data_type order by column_index) from duckdb_columns()
    where database_name = current_database() and schema_name = current_schema() and not internal group by all
"""


def library():
    for name in pipeline.__all__:
        public = getattr(pipeline, name)
        if isinstance(public, type) and issubclass(public, Exception):
            yield f"{name}: bases", [base.__name__ for base in public.__mro__]
            continue
        parameters = inspect.signature(public).parameters.values()
        positional = [each.name for each in parameters if each.kind is not each.KEYWORD_ONLY]
        yield f"{name}: positional parameters, in order", positional
        yield f"{name}: parameters", [_with_default(each) for each in parameters]
        yield f"{name}: required", [" ".join(each.name for each in parameters if _is_required(each))]
        if isinstance(public, type):
            yield f"{name}: attributes", [each for each in dir(public) if not each.startswith("_")]


def _is_required(parameter):
    return parameter.default is parameter.empty


def _with_default(parameter):
    plain = _is_required(parameter) or isinstance(parameter.default, Settings)
    return parameter.name if plain else f"{parameter.name}={parameter.default!r}"


def commands():
    for name, command in typer.main.get_command(cli.app).commands.items():
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        yield f"epmill {name}: arguments, in order", [each.name.removesuffix("s") for each in arguments]
        yield f"epmill {name}: required", [str(sum(each.required for each in command.params))]
        yield f"epmill {name}: takes", [form for each in command.params for form in _forms(each)]


def _forms(parameter):
    """Each way in which an argument or a flag may be given."""
    name, kind = parameter.name.removesuffix("s"), parameter.type_descriptor.annotation
    if parameter.param_type_name == "argument":
        yield from [name, *[f"{name}..."] * (parameter.nargs == -1)]
        return
    for flag in parameter.opts + parameter.secondary_opts:
        yield flag if parameter.is_flag else f"{flag} VALUE"
        yield from [f"{flag} repeated"] * parameter.multiple
        yield from (f"{flag} {choice}" for choice in get_args(kind) if get_origin(kind) is Literal)


def results():
    """What each job returns when it runs in the current folder."""
    return {
        "run": pipeline.run(ROVER, "out", SETTINGS),
        "run_many": pipeline.run_many(
            ["out/store", "out/compacted.db", "none.db"], "sweep", Settings(min_runs=2)
        ),
        "ingest": pipeline.ingest(ROVER, "store"),
        "filter": pipeline.filter("store", "filtered", SETTINGS),
        "evict": pipeline.evict("store", "evicted", SETTINGS),
        "plan": pipeline.plan("store", SETTINGS),
        "restore": pipeline.restore("out/store", "out/archive", "whole"),
        "export": pipeline.export("store", "run.duckdb", to="duckdb"),
        "consolidate": pipeline.consolidate("store", "facts.soar", SETTINGS),
    }


def outputs(returned):
    """The fields and columns of those results, of the files that they left, and of every frame."""
    report = pipeline.report(ROVER, None, SETTINGS)
    listings = (
        "out/summary.json",
        "sweep/summary.json",
        "out/store/manifest.json",
        "out/archive/manifest.json",
    )
    values = {
        **returned,
        "report": report.to_dict(),
        **{n: json.loads(Path(n).read_text()) for n in listings},
    }
    yield from ((f"{name}: fields", sorted(set(_fields(value)))) for name, value in values.items())
    frames = {
        "windows": pipeline.windows("store", SETTINGS),
        "show": pipeline.show("store", 5),
        "diff": pipeline.diff("store", 5, 6),
        "check": pipeline.check("store"),
        **{f"report.{each.name}": getattr(report, each.name) for each in fields(report)[1:]},
        **{file.as_posix(): pl.read_parquet(file) for file in sorted(Path("out").glob("store/*.parquet"))},
    }
    for name, frame in frames.items():
        yield f"{name}: columns, in order", [f"{column} {kind}" for column, kind in frame.schema.items()]
    with duckdb.connect("run.duckdb", read_only=True) as exported:
        schemas = {"sql": pipeline.sql("store", COLUMNS).rows(), "duckdb": exported.sql(COLUMNS).fetchall()}
    for where, relations in schemas.items():
        yield from ((f"{where} {name}: columns, in order", columns) for name, columns in sorted(relations))


def _fields(value, path=""):
    if isinstance(value, dict):
        yield path
        for key, each in value.items():
            yield from _fields(each, f"{path}.{key}")
    elif isinstance(value, list | tuple):
        yield path
        for each in value:
            yield from _fields(each, f"{path}[]")
    else:
        yield f"{path} {type(value).__name__}"


def surface(returned):
    return dict([*library(), *commands(), *outputs(returned)])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        parts = surface(results())
    lines = (f"{json.dumps(name)}: {json.dumps(part)}" for name, part in parts.items())
    sys.stdout.write("{\n" + ",\n".join(lines) + "\n}\n")
