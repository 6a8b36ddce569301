"""The command line, as a user runs it."""

import hashlib
import subprocess
import sys

COMMAND = [sys.executable, "-m", "epmill.cli"]


def epmill(*arguments, status=0, **options):
    result = subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=300, **options
    )
    assert "Traceback" not in result.stderr, result.stderr
    assert result.returncode == status, result.stderr
    return result


def hashes(path):
    """Every file at or under a path, hidden ones too."""
    files = sorted(path.rglob("*")) if path.is_dir() else [path]
    return {
        str(f.relative_to(path)): hashlib.sha256(f.read_bytes()).hexdigest() for f in files if f.is_file()
    }
