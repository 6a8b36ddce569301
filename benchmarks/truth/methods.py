"""The ways to make a script from a recorded world, and their scores."""

import hashlib
import tempfile
from pathlib import Path

from epmill import pipeline

from .driver import record
from .facts import Truth
from .scene import INPUT
from .scoring import score
from .worlds import scenes_of

THRESHOLD = pipeline.Settings().threshold
METHODS = ("graph", "scan", "last")


def write_script(facts, file):
    """Write facts as one `smem --add`. Its variables leave no trace in smem."""
    numbers = {}

    def variable(thing):
        return f"<v{numbers.setdefault(thing, len(numbers))}>"

    clauses = [
        f"({variable(fact.thing)} ^{fact.attribute} {variable(fact.value) if fact.link else fact.value})"
        for fact in facts
    ]
    file.write_text("\n".join(["smem --add {", *clauses, "}\n"]))
    return file


def recording(world, seed, scenes, folder):
    """The world's database in `folder`. Its name has a digest of the scenes, so a changed world is recorded anew."""
    digest = hashlib.sha256(repr([vars(scene) for scene in scenes]).encode()).hexdigest()[:8]
    database = Path(folder).resolve() / f"{world}-{seed}-{digest}.db"
    if not database.exists():
        database.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as drafts:
            draft = Path(drafts).resolve() / "draft.db"
            record(scenes, draft)
            draft.replace(database)
    return database


def score_world(world, seed, folder, method="graph"):
    """Score one method on one world. The recording and the script stay in `folder`."""
    scenes = scenes_of(world, seed)
    truth = Truth(scenes, THRESHOLD)
    database = recording(world, seed, scenes, folder)
    script = database.with_name(f"{world}-{seed}-{method}.soar")
    if method == "last":
        end = truth.seen[INPUT].bit_length()
        write_script([fact for fact, episodes in truth.held.items() if episodes.bit_length() == end], script)
    else:
        pipeline.consolidate(database, script, pipeline.Settings(mode=method), force=True)
    return score(script, truth)
