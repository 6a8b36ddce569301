"""What retention by cues does to a memory's bytes, and to the time that Soar takes to retrieve from it."""

import random
import runpy

import workloads

from epmill import pipeline

CUES = 20


def rover_cues(file, episodes, *, bounded):
    """When was the rover in a room with some charge, and when did it see a kind of object? Most charges never met
    their room, so that Soar searches the whole memory for the best partial match."""
    rng = random.Random(578)
    cues = []
    for number in range(CUES):
        place = f"^self.at.number {rng.randrange(60)} ^sensors.battery {rng.randrange(101)}"
        wanted = f"^objects.object.kind {rng.randrange(7)}" if number % 2 else place
        bound = f" ^before {rng.randrange(2, episodes)}" if bounded else ""
        cues.append(f"{{ (<c> ^query <q>{bound}) (<q> {wanted}) }}\n")
    file.write_text("".join(cues), encoding="utf-8")
    return file


def compare(label, database, cues, age, out, reads=()):
    """Print a row for the memory as it was recorded, and one for what `--cues` leaves of it."""
    settings = pipeline.Settings(cues=cues, evict_age=age, fade=reads, consolidate=False, report=False)
    summary = pipeline.run(database, out, settings, force=True)
    whole = summary["after"]["episodes"] - summary["eviction"].get("faded", 0)
    before = pipeline.recall(database, settings)
    after = pipeline.recall(out / "compacted.db", settings)
    same = (before["episode"].eq_missing(after["episode"])).sum()
    flags = f"--evict-age {age} --cues{' --fade' * bool(reads)}"
    for name, size, episodes, answers, kept in (
        (label, summary["before"], summary["before"]["episodes"], before, ""),
        (f"with `{flags}`", summary["after"], whole, after, f"{same} of {after.height}"),
    ):
        times = answers["milliseconds"]
        cells = [f"{size['episodes']:,}", f"{episodes:,}", f"{size['bytes'] / 1e6:.2f} MB"]
        print(
            f"| {name} | {' | '.join(cells)} | {times.median():.1f} ms | {times.max():.1f} ms | {kept} |",
            flush=True,
        )


def table(work, episodes):
    print("| memory | episodes | whole | bytes | median cue | slowest | same answers |\n|---|" + "--:|" * 6)
    runpy.run_path(str(workloads.ROOT / "data" / "recall" / "eating.py"))["record"](work)
    compare("The eater", work / "eater.db", work / "eater.log", 10, work / "out")
    rover = workloads.database("rover", episodes)
    for label, bounded in (("The rover", False), ("The rover, cues with `^before`", True)):
        cues = rover_cues(work / "rover.cues", episodes, bounded=bounded)
        compare(label, rover, cues, 1000, work / "out", ["sensors.battery"] * bounded)
