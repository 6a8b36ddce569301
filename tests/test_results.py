"""What the jobs return has its declared type."""

from types import UnionType
from typing import Union, get_args, get_origin, get_type_hints, is_typeddict

from places import RECORDINGS

from epmill import pipeline
from epmill.pipeline import Settings

ROVER = RECORDINGS / "rover-149.db"
SETTINGS = Settings(
    exclude=["sensors", "unused"], evict_age=20, keep_every=50, archive=True, renumber=True, budget="10MB"
)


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


def misfits(value, kind, path):
    """Where a value is not of its type. The checker cannot see into what SQL and JSON give."""
    if is_typeddict(kind) and type(value) is dict:
        declared = get_type_hints(kind)
        yield from (
            f"{path}.{key}" for key in (kind.__required_keys__ - value.keys()) | (value.keys() - declared)
        )
        for key in value.keys() & declared:
            yield from misfits(value[key], declared[key], f"{path}.{key}")
    elif get_origin(kind) is UnionType or get_origin(kind) is Union:
        yield from min((list(misfits(value, each, path)) for each in get_args(kind)), key=len)
    elif get_origin(kind) in (list, dict) and type(value) is get_origin(kind):
        for each in value.values() if isinstance(value, dict) else value:
            yield from misfits(each, get_args(kind)[-1], f"{path}[]")
    elif kind is not object and type(value) not in ((int, float) if kind is float else (kind,)):
        yield path


def test_results_are_plain_dicts_of_their_declared_types(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, result in results().items():
        assert list(misfits(result, get_type_hints(getattr(pipeline, name))["return"], name)) == []
