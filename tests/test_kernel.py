"""Driving the kernel in a child process."""

import os
import subprocess
import sys

import pytest

from epmill.pipeline import EpmillError
from epmill.pipeline.kernel.agent import CommandError, require_kernel, soar
from epmill.pipeline.kernel.child import CrashError, call_in_child, stream_from_child


def say(*commands):
    with soar() as agent:
        return agent(*commands)


def count_and_die():
    print("noise on standard output", flush=True)
    yield from (1, 2)
    os._exit(139)


def test_a_child_gives_back_its_result_or_its_error():
    assert call_in_child(say, "echo hello").strip() == "hello"
    with pytest.raises(CommandError, match="Soar refused `no-such-command`"):
        call_in_child(say, "no-such-command")


def test_what_came_before_a_crash_arrives():
    results = stream_from_child(count_and_die)
    assert [next(results), next(results)] == [1, 2]
    with pytest.raises(CrashError, match="status 139"):
        next(results)


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text("from epmill.pipeline.kernel.child import call_in_child\nprint(call_in_child(abs, -3))")
    assert subprocess.run([sys.executable, script], capture_output=True, text=True).stdout == "3\n"


def test_a_file_with_an_odd_name_is_sourced(tmp_path):
    file = tmp_path / "é {a} $b #c.soar"
    file.write_text("echo inside")
    with soar() as agent:
        assert "inside" in agent.source(file)


def test_a_missing_kernel_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "soar_sml", None)
    with pytest.raises(EpmillError, match=r"recall needs the Soar kernel.*epmill\[soar\]"):
        require_kernel("recall")
