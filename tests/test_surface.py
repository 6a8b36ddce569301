"""Every name, argument, flag, column and field of a release is still there, and results have their declared types."""

import json
from contextlib import chdir
from types import UnionType
from typing import Union, get_args, get_origin, get_type_hints, is_typeddict

import pytest
import surface
from places import FIXTURES

from epmill import pipeline

RELEASES = sorted(FIXTURES.glob("version-*/surface.json"))


@pytest.fixture(scope="module")
def today(tmp_path_factory):
    with chdir(tmp_path_factory.mktemp("surface")):
        returned = surface.results()
        return returned, surface.surface(returned)


def test_nothing_that_was_released_is_gone(today):
    assert RELEASES
    for file in RELEASES:
        broken = {}
        for name, promised in json.loads(file.read_text()).items():
            found = today[1].get(name, [])
            if name.endswith("in order") and found[: len(promised)] != promised:
                broken[name] = promised, found
            elif lost := [each for each in promised if each not in found]:
                broken[name] = lost
        assert broken == {}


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


def test_results_are_plain_dicts_of_their_declared_types(today):
    for name, result in today[0].items():
        assert list(misfits(result, get_type_hints(getattr(pipeline, name))["return"], name)) == []
