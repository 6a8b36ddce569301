"""Installed outside the checkout, epmill runs its main job and adds one import name."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from places import AGENTS, RECORDINGS, ROOT


def call(*command, status=0, **options):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    result = subprocess.run(command, capture_output=True, text=True, env=environment, **options)
    assert result.returncode == status, result.stderr
    return result.stderr if status else result.stdout


@pytest.mark.parametrize(
    "source",
    [
        "wheel",
        pytest.param("git", marks=pytest.mark.skipif(not shutil.which("git"), reason="needs git on PATH")),
    ],
)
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
    paths = sysconfig.get_paths("venv", {"base": tmp_path / "env", "platbase": tmp_path / "env"})
    packages, python = Path(paths["purelib"]), Path(paths["scripts"], "python")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    call(
        python, "-m", "pip", "install", "--no-deps", "--no-build-isolation", "--ignore-installed", requirement
    )
    checkout.rename(tmp_path / "gone")
    assert sorted(path.name.split("-")[0] for path in packages.iterdir()) == [
        "borrowed.pth",
        "epmill",
        "epmill",
    ]
    assert not {"tests", "data", "docs"} & {path.name for path in (packages / "epmill").iterdir()}
    assert str(packages) in call(python, "-c", "import epmill; print(epmill.__file__)", cwd=tmp_path)

    program = python.with_name("epmill")
    record = [program, "record", AGENTS / "rover.soar", "--decisions", "9", "-o", "new.db"]
    assert "8 episodes" in call(*record, cwd=tmp_path)

    # Without the extras, which this hides.
    hidden = dict.fromkeys(["soar_sml", "dask", "distributed"])
    (packages / "hide.pth").write_text(f"import sys; sys.modules.update({hidden})")
    assert "epmill[soar]" in call(*record, cwd=tmp_path, status=1)
    flags = "-o out --exclude operator --mode scan --threshold 10 --interval 100 --evict-age 1000"
    said = call(program, "run", RECORDINGS / "rover-restarted.db", *flags.split(), cwd=tmp_path)
    assert "2,200 -> 1,000" in said
    files = json.loads((tmp_path / "out" / "summary.json").read_text())["files"]
    assert {"compacted.db", "consolidated.soar", "ledger.parquet", "load.soar", "report.html"} < files.keys()
