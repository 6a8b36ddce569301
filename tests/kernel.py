"""The real Soar kernel, as the judge."""

import random
import re
import shutil
import sqlite3
import tempfile
from collections import defaultdict
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from recordings import symbols_of

from epmill.pipeline.kernel.agent import Agent, soar
from epmill.pipeline.text.paths import quoted


class Asking(Agent):
    def ask(self, command, conditions=""):
        """Put one command on the epmem link, and return the constants of its result."""
        self(f"sp {{ask (state <s> ^superstate nil ^epmem.command <c> {conditions}) --> {command}}}", "run 2")
        result = re.search(r"\^result (\w+)", self("print (e1 ^result *) -i"))[1]
        answer = dict(re.findall(r"\^(\S+) ([^\s)]+)", self(f"print {result}")))
        self("production excise ask", "run 1")
        return answer


@contextmanager
def soar_on(database):
    """An agent that has opened a copy of a database, and records nothing."""
    with tempfile.TemporaryDirectory() as folder, soar() as agent:
        agent.use(shutil.copyfile(database, Path(folder) / "copy.db"))
        agent("epmem --set trigger none", "epmem --set learning on", "soar wait-snc on")
        yield Asking(agent.sml)


def record(rules, database, episodes, before=(), after=()):
    with soar() as agent:
        agent(*before)
        agent.source(rules)
        agent.record_into(database)
        agent(*after, f"run {episodes + 1}", "epmem --close")
    return database


def record_trials(rules, database, lengths, before=()):
    """Record a trial of each length, with `soar init` between."""
    with soar() as agent:
        agent.source(rules)
        agent.record_into(database)
        agent(*before)
        for length in lengths:
            agent(f"run {length + 1}", "soar init")
        agent("epmem --close")
    return database


def record_on(rules, loader, episodes):
    with soar() as agent:
        agent.source(rules)
        agent.source(loader)
        agent(f"run {episodes + 1}", "epmem --close")


def printed(database, episodes):
    """Each episode as Soar prints it, or None for one that it calls invalid."""
    with soar_on(database) as agent:
        results = {episode: agent.attempt(f"epmem --print {episode}") for episode in episodes}
    assert all(done or "Invalid episode" in text for done, text in results.values())
    return {episode: text if done else None for episode, (done, text) in results.items()}


def rover_cues(count=300):
    """Seeded cues, each with a negative part."""
    rng = random.Random(578)

    def part(name):
        return rng.choice(
            [
                f"(<{name}> ^clock {rng.randrange(1900)})",
                f"(<{name}> ^sensors <{name}s>) (<{name}s> ^step {rng.randrange(5)} ^shift {rng.randrange(97)})",
                f"(<{name}> ^sensors.battery {rng.randrange(62, 101)})",
                f"(<{name}> ^self.at.number {rng.randrange(60)})",
                f"(<{name}> ^objects.object.kind {rng.randrange(7)})",
                f"(<{name}> ^map.room.door shut)",
                f"(<{name}> ^map.size {rng.choice([7, 60])})",
                f"(<{name}> ^superstate nil)",
            ]
        )

    return [f"(<c> ^query <q> ^neg-query <n>) {part('q')} {part('n')}" for _ in range(count)]


def answers(database, cues):
    with soar_on(database) as agent:
        return [agent.ask(cue) for cue in cues]


@cache
def _original_answers(database):
    return answers(database, rover_cues())


def assert_retrieval_survives(original, compacted, kept):
    """No cue lands on an evicted episode, and one whose answer was kept has the same answer."""
    cues = rover_cues()
    same = moved = 0
    for cue, before, after in zip(cues, _original_answers(original), answers(compacted, cues), strict=True):
        assert after.get("retrieved") != "no-memory", cue
        if int(before.get("memory-id", 0)) in kept:
            assert after["memory-id"] == before["memory-id"], cue
            same += 1
        elif "memory-id" in after:
            assert int(after["memory-id"]) in kept, cue
            moved += 1
    assert same and moved


def load_smem(*scripts, database=None):
    """Source scripts in a fresh agent, and read its smem from the file: print rounds floats."""
    with tempfile.TemporaryDirectory() as folder:
        database = database or Path(folder) / "smem.db"
        with soar() as agent:
            agent(
                "smem --set append on",
                "smem --set database file",
                f"smem --set path {quoted(database)}",
                "smem --init",
            )
            for script in scripts:
                assert "injected" not in agent.source(script)
        return read_smem(database)


def read_smem(file):
    """Each LTI that has WMEs, by alias or else number, as {attribute: values}, spelt as Soar spells them."""
    with closing(sqlite3.connect(file)) as database:
        symbols = symbols_of(database, "smem")
        names = dict(database.execute("select lti_id, '@' || lti_id from smem_lti"))
        if database.execute("select 1 from sqlite_master where name = 'smem_lti_alias'").fetchone():
            names.update(database.execute("select lti_id, '@' || alias from smem_lti_alias"))
        query = "select lti_id, attribute_s_id, value_constant_s_id, value_lti_id from smem_augmentations"
        ltis = defaultdict(lambda: defaultdict(list))
        for lti, attribute, value, child in database.execute(query):
            ltis[names[lti]][symbols[attribute]].append(names[child] if child else symbols[value])
    return {name: {key: sorted(values) for key, values in slots.items()} for name, slots in ltis.items()}
