"""Does consolidation help an agent? Usage: experiment.py FOLDER

Records the rover, evicts the early part of its run, and has quiz.soar answer questions about that part
from four memories. Needs soar-sml.
"""

import re
import shutil
import sys
from collections import Counter
from pathlib import Path

from epmill import pipeline
from epmill.pipeline.kernel.agent import soar
from epmill.pipeline.text.paths import quoted

HERE = Path(__file__).resolve().parent
EPISODES, KEPT, ASKED_UNTIL = 20_000, 1_000, 1_000
QUESTIONS = ("kind", "room", "door")

# What was so in the last episode in which each early object was seen.
TRUTH = f"""
    select serial.value as serial, kind.value as kind, number.value as room, door.value as door
    from windows as serial
    join windows as kind on kind.node = serial.node and kind.attribute = 'kind'
    join windows as place on place.node = serial.node and place.attribute = 'in'
    join windows as number on number.node = place.child and number.attribute = 'number'
    join windows as door on door.node = place.child and door.attribute = 'door'
    where serial.attribute = 'serial' and serial.first_episode <= {ASKED_UNTIL}
        and serial.last_episode between kind.first_episode and kind.last_episode
        and serial.last_episode between place.first_episode and place.last_episode
        and serial.last_episode between door.first_episode and door.last_episode
"""


def quiz(folder, truth, database, script=None):
    """How many answers of each kind are correct, wrong and missing, and the bytes of the memories."""
    marks = Counter()
    smem = folder / "smem.db"
    with soar() as do:
        do.source(HERE / "quiz.soar")
        do.use(shutil.copyfile(database, folder / "opened.db"))
        do("epmem --set trigger none", "epmem --set learning on", "smem --set learning on")
        if script:
            smem.unlink(missing_ok=True)
            do("smem --set database file", f"smem --set path {quoted(smem)}")
            do.source(script)
        for facts in truth:
            do(f"sp {{question (state <s> ^superstate nil) --> (<s> ^serial {facts['serial']})}}", "run 4")
            answers = dict(re.findall(r"\^answer-(\w+)\s+(\w+)", do("print s1")))
            for question in QUESTIONS:
                answer = answers.get(question)
                marks[
                    question,
                    "missing" if answer is None else "correct" if answer == facts[question] else "wrong",
                ] += 1
            do("production excise question", "run 2")
    return marks, database.stat().st_size + (smem.stat().st_size if script else 0)


def experiment(folder):
    folder.mkdir(parents=True, exist_ok=True)
    recording, out = folder / "rover.db", folder / "out"
    recording.unlink(missing_ok=True)
    with soar() as do:
        do.source(HERE.parent / "agents" / "rover.soar")
        do.record_into(recording)
        do(f"run {EPISODES + 1}", "epmem --close")
    pipeline.run(recording, out, pipeline.Settings(evict_age=KEPT, report=False), force=True)
    fixed = folder / "unchanging.soar"
    pipeline.consolidate(recording, fixed, pipeline.Settings(unchanging=True), force=True)
    truth = pipeline.sql(recording, TRUTH).to_dicts()
    return {
        "full epmem": quiz(folder, truth, recording),
        "evicted epmem": quiz(folder, truth, out / "compacted.db"),
        "evicted epmem and script": quiz(folder, truth, out / "compacted.db", out / "consolidated.soar"),
        "the same with `--unchanging`": quiz(folder, truth, out / "compacted.db", fixed),
    }


def table(results):
    lines = ["| memory | bytes | " + " | ".join(QUESTIONS) + " |", "|---|--:|" + "---|" * len(QUESTIONS)]
    for memory, (marks, size) in results.items():
        cells = (
            " / ".join(str(marks[q, mark]) for mark in ("correct", "wrong", "missing")) for q in QUESTIONS
        )
        lines.append(f"| {memory} | {size / 1e6:.2f} MB | {' | '.join(cells)} |")
    return "\n".join(lines)


if __name__ == "__main__":
    print("Answers as correct / wrong / missing:\n")
    print(table(experiment(Path(sys.argv[1]).resolve())))
