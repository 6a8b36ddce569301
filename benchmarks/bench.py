"""Time, peak memory and ratios. Usage: bench.py [PART...]; `huge` runs only when it is named.

Every job is a process of its own, so its time includes start-up. Where a job is repeated, the best time counts.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import workloads

MILLION = 1_000_000
EPMILL = [Path(sys.executable).with_name("epmill")]
RIVALS = [sys.executable, Path(__file__).with_name("rivals.py")]
# A hard case: the ring of rooms is then reached only through objects, and comes and goes with them.
FILTERS = ["--include", "objects", "--exclude", "pose"]


class Cost(NamedTuple):
    seconds: float
    mebibytes: float


def warm(file):
    """Read a file into the page cache. A kernel may drop idle pages, and a long job leaves them idle longer."""
    with file.open("rb") as stream, Path(os.devnull).open("wb") as nowhere:
        shutil.copyfileobj(stream, nowhere)


def once(command):
    for part in command:
        if isinstance(part, Path) and part.is_file():
            warm(part)
    with tempfile.TemporaryFile() as said:
        started = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=said, stderr=said)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            said.seek(0)
            sys.exit(f"{command} failed:\n{said.read().decode()}")
    return Cost(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def measure(label, *command, output=None, repeats=1, **yardsticks):
    costs = []
    for _ in range(repeats):
        if output and output.is_dir():
            shutil.rmtree(output)
        elif output:
            output.unlink(missing_ok=True)
        costs.append(once([*command, *(["-o", output] if output else [])]))
    cost = Cost(min(each.seconds for each in costs), max(each.mebibytes for each in costs))
    ratios = ", ".join(f"{cost.seconds / seconds:.2f} x {name}" for name, seconds in yardsticks.items())
    print(f"{label:<46}{cost.seconds:>8.2f} s{cost.mebibytes:>7.0f} MiB  {ratios}", flush=True)
    return cost


def size(path):
    return sum(file.stat().st_size for file in path.rglob("*")) if path.is_dir() else path.stat().st_size


def main_job(episodes):
    database = workloads.database("rover", episodes)
    return [
        *EPMILL,
        "run",
        database,
        "--threshold",
        100,
        "--evict-age",
        min(episodes // 10, 100_000),
        "--no-report",
    ]


def main(work):
    """The main job on a million episodes of the rover, beside SQLite and the bare read."""
    database, out, store = workloads.database("rover", MILLION), work / "out", work / "store"
    read = measure("bare read", *RIVALS, "read", database, repeats=2).seconds
    in_sqlite = [*RIVALS, "sqlite", database, work / "copy.db", 100_000]
    baseline = measure("SQLite baseline", *in_sqlite, repeats=2).seconds
    tuned = measure(
        "SQLite, tuned", *in_sqlite, "secure_delete = off", "cache_size = -1000000", repeats=2
    ).seconds
    both = {"baseline": baseline, "tuned": tuned, "read": read}
    tenth = measure("run, a tenth of the episodes", *main_job(MILLION // 10), output=out, repeats=2).seconds
    measure("run --mode scan", *main_job(MILLION), "--mode", "scan", output=out, **both)
    whole = measure("run", *main_job(MILLION), output=out, repeats=2, **both, tenth=tenth).seconds
    compacted = size(out / "compacted.db")
    for filters in (["--include", "map", "--exclude", "door"], FILTERS):
        measure(
            f"run {' '.join(filters)}", *main_job(MILLION), *filters, output=out, repeats=2, unfiltered=whole
        )
    measure(
        "run --memory-limit 700MB",
        *main_job(MILLION),
        "--memory-limit",
        "700MB",
        output=out,
        **both,
    )
    ingest = measure("ingest", *EPMILL, "ingest", database, output=store, **both).seconds
    measure("ingest, with the filters", *EPMILL, "filter", database, *FILTERS, output=out, unfiltered=ingest)
    measure("filter the store", *EPMILL, "filter", store, *FILTERS, output=out, **both)
    measure(
        "consolidate the store", *EPMILL, "consolidate", store, "--threshold", 100, output=work / "s", **both
    )
    measure("evict from the store", *EPMILL, "evict", store, "--evict-age", 100_000, output=out, **both)
    measure("export what is kept", *EPMILL, "export", out, "--to", "soar", output=work / "kept.db", **both)
    measure("report on the store", *EPMILL, "report", store, output=work / "report.html", repeats=2, **both)
    print(
        f"compacted.db: {compacted / 1e6:.1f} MB, {size(work / 'copy.db') / compacted:.2f} x under the baseline's"
    )
    print(
        f"store: {size(store) / 1e6:.1f} MB, {size(database) / size(store):.1f} x smaller than the database"
    )
    print(f"report.html: {size(work / 'report.html') / 1e6:.2f} MB")


def deep(work):
    """Filtering 10,000 nodes, 100 deep, over 5,000 episodes."""
    database = workloads.database("lattice", 5000)
    recording = workloads.seconds_to_record(database)
    command = [*EPMILL, "filter", database, "--include", "treasure", "--exclude", "colour"]
    measure("filter the lattice", *command, output=work / "out", recording=recording)


def small(work):
    """Start-up, and a short run."""
    measure("epmill --help", *EPMILL, "--help", repeats=10)
    database = workloads.database("rover", 2000)
    measure("run on 2,000 episodes", *EPMILL, "run", database, "--no-report", output=work / "out", repeats=10)


def text(work):
    """Each text format, at one size and at ten times that."""
    for form, episodes in (("trace", 10_000), ("jsonl", 500), ("epmem", 500)):
        yardstick = {}
        for count in (episodes, 10 * episodes):
            file = workloads.trace("rover", count) if form == "trace" else work / f"{count}.{form}"
            if form != "trace":
                once([*EPMILL, "export", workloads.database("rover", count), "--to", form, "-o", file])
            label = f"ingest {form}, {count:,} episodes, {size(file) / 1e6:.0f} MB"
            cost = measure(label, *EPMILL, "ingest", file, output=work / "out", **yardstick)
            yardstick = {"tenth": cost.seconds}
        if form == "trace":
            with file.open("rb") as lines:
                print(f"{sum(1 for _ in lines) / cost.seconds:,.0f} lines of trace a second")


def huge(work):
    """Ten million episodes. They take 20 minutes to record, 7 GB of disk, and without a limit 8 GB of memory."""
    job, out = main_job(10 * MILLION), work / "out"
    tenth = measure("run, a tenth of the episodes", *main_job(MILLION), output=out, repeats=2).seconds
    measure("run", *job, output=out, repeats=2, tenth=tenth)
    measure("run --memory-limit 2GB", *job, "--memory-limit", "2GB", output=out, tenth=tenth)


PARTS = {part.__name__: part for part in (small, main, deep, text, huge)}

if __name__ == "__main__":
    for name in sys.argv[1:] or list(PARTS)[:-1]:
        print(f"\n{name}: {PARTS[name].__doc__}")
        with tempfile.TemporaryDirectory() as folder:
            PARTS[name](Path(folder))
