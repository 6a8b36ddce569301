"""Which runs a folder or a glob names."""

import sys

import pytest

from epmill.pipeline.jobs.inputs import expand


@pytest.fixture
def tree(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("in/a.db", "in/[b]/b.db", "in/[b]/deep/c.log", "in/.hidden/d.db", "else/e.db"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    return tmp_path


def found(source):
    return [path.name for path in expand([source])]


def test_a_glob_goes_to_any_depth_and_past_what_is_hidden(tree):
    assert found(tree / "in/**/*.db") == ["b.db", "a.db"]
    assert found(tree.relative_to(tree) / "**/deep/**/*.log") == ["c.log"]
    assert sorted(found(tree / "i?/**")) == sorted(found(tree / "in")) == ["a.db", "b.db", "c.log"]


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_loops_of_links_end_and_a_link_that_is_not_followed_is_named(tree, caplog):
    for name, target in {"self": ".", "[b]/up": "..", "loop": "loop", "linked": "../else"}.items():
        (tree / "in" / name).symlink_to(target)
    assert found(tree / "in/**/*.db") == ["b.db", "a.db", "e.db"]
    assert caplog.messages == []
    assert found(tree / "in") == ["b.db", "c.log", "a.db"]
    (warning,) = caplog.messages
    assert "linked is a link to a folder" in warning
