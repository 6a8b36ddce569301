"""Time, peak memory and ratios. Usage: bench.py [PART...]; `huge` runs only when it is named.

Every job is a process of its own, so its time includes start-up. Where a job is repeated, the median counts.
"""

import compileall
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

import workloads

MILLION = 1_000_000
EPMILL = [Path(sys.executable).with_name("epmill")]
RIVALS = [sys.executable, Path(__file__).with_name("rivals.py")]
# A hard case: the ring of rooms is then reached only through objects, and comes and goes with them.
FILTERS = ["--include", "objects", "--exclude", "pose"]
SHAPES = {
    "list": ("a list of {:,} links", 10_000),
    "stack": ("a stack pushed {:,} times", 10_000),
    "rebuilt": ("a list of {:,} links, rebuilt three times", 1000),
    "grid": ("a grid of {:,} cells", 10_000),
}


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


def afresh(command, output):
    if output and output.is_dir():
        shutil.rmtree(output)
    elif output:
        output.unlink(missing_ok=True)
    return once([*command, *(["-o", output] if output else [])])


def show(label, costs, ratios):
    cost = Cost(median(each.seconds for each in costs), max(each.mebibytes for each in costs))
    print(f"{label:<46}{cost.seconds:>8.2f} s{cost.mebibytes:>7.0f} MiB  {ratios}", flush=True)
    return cost


def measure(label, *command, output=None, repeats=1, **yardsticks):
    costs = [afresh(command, output) for _ in range(repeats)]
    typical = median(each.seconds for each in costs)
    return show(
        label, costs, ", ".join(f"{typical / each:.2f} x {name}" for name, each in yardsticks.items())
    )


def in_turns(name, jobs, rounds):
    """Jobs of (label, command, output) against the first. A machine's speed drifts, so each round has its ratio."""
    timed = zip(
        *([afresh(command, output) for _, command, output in jobs] for _ in range(rounds)), strict=True
    )
    first, *others = timed
    shown = [show(jobs[0][0], first, "")]
    for (label, *_), costs in zip(jobs[1:], others, strict=True):
        ratios = [cost.seconds / yardstick.seconds for cost, yardstick in zip(costs, first, strict=True)]
        shown.append(
            show(label, costs, f"{median(ratios):.2f} x {name} ({min(ratios):.2f} to {max(ratios):.2f})")
        )
    return shown


def size(path):
    return sum(file.stat().st_size for file in path.rglob("*")) if path.is_dir() else path.stat().st_size


def main_job(episodes):
    database = workloads.database("rover", episodes)
    return [*EPMILL, "run", database, "--threshold", 100, "--evict-age", min(episodes // 10, 100_000)]


def main(work):
    """The main job on a million episodes of the rover, beside tuned SQLite and the bare read."""
    database, out, store = workloads.database("rover", MILLION), work / "out", work / "store"
    job = main_job(MILLION)
    jobs = [
        ("SQLite, tuned", [*RIVALS, "sqlite", database, work / "copy.db", 100_000], None),
        ("run --no-report", [*job, "--no-report"], out),
        ("run", job, out),
        ("bare read", [*RIVALS, "read", database], None),
    ]
    tuned, bare, *_ = (cost.seconds for cost in in_turns("SQLite", jobs, rounds=7))
    compacted, page = size(out / "compacted.db"), work / "report.html"
    for flags in (["--mode", "scan"], FILTERS, ["--memory-limit", "700MB"]):
        measure(f"  {' '.join(flags)}", *job, "--no-report", *flags, output=out, SQLite=tuned, plain=bare)
    measure("ingest", *EPMILL, "ingest", database, output=store, SQLite=tuned)
    for label, command, output in (
        ("filter the store", ["filter", store, *FILTERS], out),
        ("consolidate the store", ["consolidate", store, "--threshold", 100], work / "script.soar"),
        ("evict from the store", ["evict", store, "--evict-age", 100_000], out),
        ("export what is kept", ["export", out, "--to", "soar"], work / "kept.db"),
        ("report on the store", ["report", store], page),
    ):
        measure(label, *EPMILL, *command, output=output, SQLite=tuned)
    table = [*EPMILL, "table", store, "clock", "sensors.battery", "self.at.number"]
    measure("table of three columns, from the store", *table, output=work / "table.csv", plain=bare)
    print(
        f"compacted.db: {compacted / 1e6:.1f} MB, {size(work / 'copy.db') / compacted:.2f} x under SQLite's"
    )
    print(f"store: {size(store) / 1e6:.1f} MB, {size(database) / size(store):.1f} x under the database")
    print(f"report.html: {size(page) / 1e6:.2f} MB")


def shapes(work):
    """The default run on a trace of each shape, beside a short run of the rover, and at ten times the size."""
    run, out = [*EPMILL, "run"], work / "out"
    short = workloads.database("rover", 2000)
    rover = measure("2,000 episodes of the rover", *run, short, output=out, repeats=3).seconds
    for name, (label, count) in SHAPES.items():
        tenth = measure(label.format(count), *run, workloads.shape(name, count), output=out, rover=rover)
        larger = workloads.shape(name, 10 * count)
        measure(label.format(10 * count), *run, larger, output=out, tenth=tenth.seconds)
    measure("a wide agent, 10,000 episodes", *run, workloads.shape("wide", 10_000), output=out, rover=rover)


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
    measure("run on 2,000 episodes", *EPMILL, "run", database, "--no-report", output=work / "out", repeats=3)


def text(work):
    """Ingesting 20,000 episodes of the rover in each text format, beside `json.loads` on the JSON Lines."""
    episodes = 20_000
    files = {form: workloads.exported(form, episodes) for form in ("jsonl", "epmem")}
    files["trace"] = workloads.trace("rover", episodes)
    yardsticks = {"json.loads": measure("json.loads", *RIVALS, "loads", files["jsonl"], repeats=3).seconds}
    for form, file in files.items():
        label = f"ingest {form}, {size(file) / 1e6:.0f} MB"
        cost = measure(label, *EPMILL, "ingest", file, output=work / "out", **yardsticks)
        yardsticks.setdefault("jsonl", cost.seconds)


def cues(work):
    """Bytes and retrieval time before and after `--cues`, for the eater and a million episodes of the rover."""
    import retrieval

    retrieval.table(work, MILLION)


def huge(work):
    """Ten million episodes, with no flag for memory. They take 20 minutes to record, and 7 GB of disk."""
    out = work / "out"
    jobs = [
        ("run, a million episodes", main_job(MILLION), out),
        ("run, ten million", main_job(10 * MILLION), out),
    ]
    in_turns("tenth", jobs, rounds=3)


PARTS = {part.__name__: part for part in (small, main, shapes, deep, text, cues, huge)}

if __name__ == "__main__":
    # As pip does on installing. Under PYTHONDONTWRITEBYTECODE, each job would compile a checkout anew.
    compileall.compile_dir(workloads.ROOT / "pipeline", quiet=1)
    for name in sys.argv[1:] or list(PARTS)[:-1]:
        print(f"\n{name}: {PARTS[name].__doc__}")
        with tempfile.TemporaryDirectory() as folder:
            PARTS[name](Path(folder))
