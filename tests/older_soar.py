"""Soar 9.6.3, the last without aliases. It runs in a child process, as one process can load only one kernel."""

import json
import os
import subprocess
import sys
from pathlib import Path

FOLDER = Path(sys.prefix) / "soar-9.6.3"


def in_soar_963(*commands):
    """Whether each command worked, and its output, from a fresh agent."""
    assert FOLDER.is_dir(), f"`make test` installs it: pip install --target {FOLDER} soar-sml==9.6.3"
    child = subprocess.run(
        [sys.executable, __file__],
        input=json.dumps(["version", "trace 0", *commands]),
        env={**os.environ, "PYTHONPATH": str(FOLDER)},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    (_, version), _, *results = json.loads(child.stdout.splitlines()[-1])
    assert "9.6.3" in version
    return results


if __name__ == "__main__":
    import soar_sml

    kernel = soar_sml.Kernel.CreateKernelInCurrentThread(True, 0)
    agent = kernel.CreateAgent("judge")
    done = []
    for command in json.load(sys.stdin):
        output = agent.ExecuteCommandLine(command)
        done.append((agent.GetLastCommandLineResult(), output))
    kernel.Shutdown()
    print("\n" + json.dumps(done))
