import gc
import os
import shutil

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, Phase, settings
from kernel import record
from places import AGENTS

from epmill.pipeline.core import workspace
from epmill.pipeline.text.paths import quoted

# Seeded and quick. EPMILL_EXAMPLES=500 searches further, with fresh seeds.
settings.register_profile(
    "epmill",
    max_examples=int(os.environ.get("EPMILL_EXAMPLES", "25")),
    derandomize="EPMILL_EXAMPLES" not in os.environ,
    database=None,
    deadline=None,
    phases=[Phase.explicit, Phase.generate, Phase.shrink],
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("epmill")

# Otherwise each child process would compile all of epmill again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# The references hold millions of tuples, which Python would otherwise search for cycles again and again.
gc.set_threshold(100_000)


@pytest.fixture(autouse=True)
def one_thread_for_small_inputs(request, monkeypatch):
    """The test workers already fill the cores. Jobs on the long recordings, and child processes, keep their threads."""
    if not {"rover", "long_rover", "flickering"} & {*request.fixturenames}:
        monkeypatch.setattr(workspace, "usable_cores", lambda: 1)


def folder_for_all_workers(tmp_path_factory, name):
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / name
    folder.mkdir(exist_ok=True)
    return folder


@pytest.fixture(scope="session")
def worlds(tmp_path_factory):
    """Where each world of the benchmark of truth is recorded, once."""
    return folder_for_all_workers(tmp_path_factory, "worlds")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """A log may name a file that is not UTF-8, and a worker of xdist dies if its report holds such text."""
    report = yield
    report.sections = [
        (name, text.encode(errors="backslashreplace").decode()) for name, text in report.sections
    ]
    return report


def rover_for_all_workers(tmp_path_factory, episodes):
    folder = folder_for_all_workers(tmp_path_factory, f"rover-of-{episodes}")
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "rover.db").exists():
            record(AGENTS / "rover.soar", folder / "recording.db", episodes).rename(folder / "rover.db")
    return folder / "rover.db"


@pytest.fixture(scope="session")
def rover(tmp_path_factory):
    """2,000 episodes of the rover, as Soar recorded them."""
    return rover_for_all_workers(tmp_path_factory, 2000)


@pytest.fixture(scope="session")
def long_rover(tmp_path_factory):
    return rover_for_all_workers(tmp_path_factory, 20_000)


@pytest.fixture(scope="session")
def odd(tmp_path_factory):
    return record(AGENTS / "odd-symbols.soar", tmp_path_factory.mktemp("odd") / "odd.db", 120)


@pytest.fixture(scope="session")
def with_ltis(tmp_path_factory):
    """A run in which the agent holds LTIs of its smem. The smem database lies beside it."""
    folder = tmp_path_factory.mktemp("ltis")
    setup = ["smem --set database file", f"smem --set path {quoted(folder / 'smem.db')}"]
    return record(AGENTS / "orchard.soar", folder / "orchard.db", 200, before=setup)


@pytest.fixture(scope="session")
def swapped_ltis(tmp_path_factory):
    """A run in which Soar itself writes inverted intervals, and prints some of them."""
    file = tmp_path_factory.mktemp("swapped") / "orchard.db"
    return record(AGENTS / "orchard.soar", file, 200, after=["production excise elaborate*rest"])


@pytest.fixture
def copy(tmp_path):
    """Copies a file, since an engine changes what it opens."""
    return lambda file, name="copy.db": type(file)(shutil.copyfile(file, tmp_path / name))


@pytest.fixture
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
