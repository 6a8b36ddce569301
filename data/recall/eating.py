"""Does an agent notice an eviction? Usage: eating.py FOLDER

Records the eater of maze.py, compacts its memory in several ways, and lets it go on from each. Needs soar-sml.
"""

import copy
import runpy
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

from epmill import pipeline
from epmill.pipeline.text.paths import quoted

maze = SimpleNamespace(**runpy.run_path(str(Path(__file__).resolve().parent.parent / "agents" / "maze.py")))
RECORDED, TRACED, FURTHER = 3000, 20, 600


class Outcome(NamedTuple):
    episodes: int
    bytes: int
    same_moves: int
    """How many of its further moves the eater makes as with its full memory, before the first other one."""


def record(folder):
    """Write eater.db and eater.log, and give the world as the recording left it."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "eater.db").unlink(missing_ok=True)
    tracing = ["trace --wmes", "trace --phases", f"output log {quoted(folder / 'eater.log')}"]
    maze.play(maze.World(), TRACED, ["epmem --set learning on", *tracing])
    world = maze.World()
    maze.play(world, RECORDED, maze.recording_into(folder / "eater.db"))
    return world


def further_moves(world, database, folder):
    opened = shutil.copyfile(database, folder / "opened.db")
    return maze.play(copy.deepcopy(world), FURTHER, maze.recording_into(opened))


def experiment(folder, world):
    recording = folder / "eater.db"
    usual = further_moves(world, recording, folder)
    results = {"full epmem": Outcome(RECORDED, recording.stat().st_size, len(usual))}
    for age, cues in ((300, None), (10, None), (10, folder / "eater.log")):
        settings = pipeline.Settings(evict_age=age, cues=cues, consolidate=False, report=False)
        after = pipeline.run(recording, folder / "out", settings, force=True)["after"]
        moves = further_moves(world, folder / "out" / "compacted.db", folder)
        same = next((index for index, move in enumerate(moves) if move != usual[index]), len(moves))
        flags = f"--evict-age {age}" + (f" --cues {cues.name}" if cues else "")
        results[f"`{flags}`"] = Outcome(after["episodes"], after["bytes"], same)
    return results


def table(results):
    lines = [f"| memory | episodes | bytes | its next {FURTHER} moves |", "|---|--:|--:|---|"]
    for memory, (episodes, size, same) in results.items():
        moves = "all as with the full memory" if same == FURTHER else f"move {same + 1} differs"
        lines.append(f"| {memory} | {episodes:,} | {size / 1e6:.2f} MB | {moves} |")
    return "\n".join(lines)


if __name__ == "__main__":
    given = Path(sys.argv[1]).resolve()
    print(table(experiment(given, record(given))))
