"""Installed outside the checkout, epmill runs its main job and adds one import name."""

import json
import os
import shutil
import site
import subprocess
import sys
import venv

import pytest
from places import RECORDINGS, ROOT


def call(*command, **options):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    result = subprocess.run(command, capture_output=True, text=True, env=environment, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_runs_the_main_job(source, tmp_path):
    checkout = tmp_path / "checkout"
    shutil.copytree(ROOT, checkout, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__"))
    if source == "wheel":
        call(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, checkout)
        (requirement,) = tmp_path.glob("*.whl")
    else:
        for arguments in (["init"], ["add", "."], ["commit", "-m", "Test"]):
            call("git", "-c", "user.name=test", "-c", "user.email=test@example.org", *arguments, cwd=checkout)
        requirement = f"git+{checkout.as_uri()}"

    # The dependencies are borrowed from this environment, whose editable epmill a plain path does not bring.
    venv.create(tmp_path / "env")
    (packages,) = (tmp_path / "env").glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(site.getsitepackages()[0])
    python = tmp_path / "env" / "bin" / "python"
    call(
        python, "-m", "pip", "install", "--no-deps", "--no-build-isolation", "--ignore-installed", requirement
    )
    shutil.rmtree(checkout)
    assert sorted(path.name.split("-")[0] for path in packages.iterdir()) == [
        "borrowed.pth",
        "epmill",
        "epmill",
    ]
    assert not {"tests", "data", "docs"} & {path.name for path in (packages / "epmill").iterdir()}
    assert str(packages) in call(python, "-c", "import epmill; print(epmill.__file__)", cwd=tmp_path)

    flags = "-o out --exclude operator --mode scan --threshold 10 --interval 100 --evict-age 1000"
    said = call(
        python.with_name("epmill"), "run", RECORDINGS / "rover-restarted.db", *flags.split(), cwd=tmp_path
    )
    assert "2,200 -> 1,000" in said
    files = json.loads((tmp_path / "out" / "summary.json").read_text())["files"]
    assert {"compacted.db", "consolidated.soar", "ledger.parquet", "load.soar", "report.html"} < files.keys()
