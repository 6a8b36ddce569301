"""Runs as plain Python, read and written without epmill.

A run is {episode: set of (parent, attribute, value)}. A node is an int, and a symbol is its spelling in Soar.
"""

import random
import re
import sqlite3
import tempfile
from collections import Counter
from contextlib import closing, contextmanager
from functools import cache
from itertools import compress
from pathlib import Path

import polars as pl
from hypothesis import settings
from hypothesis import strategies as st
from places import RECORDINGS


def spell(value):
    if isinstance(value, str):
        return "|" + value.replace("\\", "\\\\").replace("|", "\\|") + "|"
    return re.sub(r"^(-?\d+)e", r"\1.0e", repr(value))


def unspell(text):
    if text.startswith("|"):
        return re.sub(r"\\(.)", r"\1", text[1:-1], flags=re.DOTALL)
    return int(text) if re.fullmatch(r"-?\d+", text) else float(text)


def symbols_of(database, prefix):
    tables = (f"select * from {prefix}_symbols_{kind}" for kind in ("string", "integer", "float"))
    return {symbol: spell(value) for symbol, value in database.execute(" union all ".join(tables))}


def read_episode(file, number):
    return read_database(file, only=number)[number]


def read_database(file, only=None):
    with closing(sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True)) as database:
        symbols = symbols_of(database, "epmem")
        run = {episode: set() for (episode,) in database.execute("select * from epmem_episodes")}
        last, wanted = max(run, default=0), "" if only is None else f"where {only} between lo and hi"
        for kind, wme, target in (("constant", "wc_id", "value_s_id"), ("identifier", "wi_id", "child_n_id")):
            table = f"epmem_wmes_{kind}"
            query = f"""
                select parent_n_id, attribute_s_id, {target}, lo, hi from {table} join (
                    select {wme}, episode_id as lo, episode_id as hi from {table}_point
                    union all select {wme}, start_episode_id, end_episode_id from {table}_range
                    union all select {wme}, start_episode_id, {last} from {table}_now) using ({wme}) {wanted}"""
            for parent, attribute, value, lo, hi in database.execute(query):
                value = symbols.get(value, "|root|") if kind == "constant" else value
                triple = (parent, symbols.get(attribute, "|root|"), value)
                for episode in range(only or lo, (only or hi) + 1):
                    run.get(episode, set()).add(triple)
    return run


def read_store(folder):
    """A store, read with Polars by the columns that docs/formats.md describes."""

    def table(name):
        return pl.read_parquet(folder / f"{name}.parquet", glob=False).iter_rows(named=True)

    symbols = {row["symbol"]: spell(row[row["type"]]) for row in table("symbols")}
    wmes = {
        row["wme"]: (
            row["parent"],
            symbols[row["attribute"]],
            symbols[row["value"]] if row["wme"] > 0 else row["child"],
        )
        for row in table("wmes")
    }
    run = {row["episode"]: set() for row in table("episodes")}
    for row in table("intervals"):
        ends = row["first_episode"], row["first_episode"] + row["length"] - 1
        assert set(ends) <= run.keys(), "a store's intervals are not stretched"
        for episode in range(ends[0], ends[1] + 1):
            run.get(episode, set()).add(wmes[row["wme"]])
    return run


@cache
def _tables():
    with closing(sqlite3.connect(f"{(RECORDINGS / 'rover-149.db').as_uri()}?mode=ro", uri=True)) as database:
        query = "select sql from sqlite_master where type = 'table' and name not like 'sqlite%'"
        return ";".join(sql for (sql,) in database.execute(query))


def write_database(run, file):
    """Write a run in Soar's tables, closing every interval at each seventh episode, as a reopening does."""
    symbols, wmes = {"|root|": 0, "|operator*|": 1}, {"constant": {}, "identifier": {}}
    with closing(sqlite3.connect(file)) as database:
        database.executescript(f"pragma synchronous = off; begin; {_tables()}")

        def insert(table, *row):
            database.execute(f"insert into epmem_{table} values ({', '.join('?' * len(row))})", row)

        since = {}
        episodes = sorted(run)
        for episode, following in zip(episodes, [*episodes[1:], None], strict=True):
            insert("episodes", episode)
            for triple in sorted(run[episode], key=str):
                start = since.setdefault(triple, episode)
                if following and triple in run[following] and episode % 7:
                    continue
                del since[triple]
                parent, attribute, value = triple
                kind, lti = ("identifier", [0]) if isinstance(value, int) else ("constant", [])
                target = value if lti else symbols.setdefault(value, len(symbols))
                row = (parent, symbols.setdefault(attribute, len(symbols)), target, *lti)
                wme = wmes[kind].setdefault(row, len(wmes[kind]) + 1)
                if following is None:
                    insert(f"wmes_{kind}_now", wme, start, *lti)
                elif start == episode:
                    insert(f"wmes_{kind}_point", wme, start, *lti)
                else:
                    fork = max(range(start, episode + 1), key=lambda number: number & -number)
                    insert(f"wmes_{kind}_range", fork, start, episode, wme, *lti)
        for kind, rows in wmes.items():
            for row, wme in rows.items():
                insert(f"wmes_{kind}", wme, *row)
        for text, symbol in symbols.items():
            value = unspell(text)
            kind, code = {str: ("string", 2), int: ("integer", 3), float: ("float", 4)}[type(value)]
            insert(f"symbols_{kind}", symbol, value)
            insert("symbols_type", symbol, code)
        for variable, value in enumerate([0, 0, 1024, 1] * 2):
            insert("persistent_variables", variable, value)
        database.commit()
    return file


@contextmanager
def recorded(run):
    """A run as a database, in a folder of its own. Hypothesis cannot share pytest's."""
    with tempfile.TemporaryDirectory() as folder:
        yield write_database(run, Path(folder) / "run.db")


def story(*episodes):
    """A run from lines such as (3, "0 a >1; 1 b x"): three episodes of those WMEs. >1 is node 1."""

    def symbol(word):
        return int(word[1:]) if word[0] == ">" else word if re.fullmatch(r"-?[\d.]+", word) else spell(word)

    run = {}
    for count, text in episodes:
        wmes = {
            (int(p), symbol(a), symbol(v)) for p, a, v in (each.split() for each in text.split(";") if each)
        }
        run.update({len(run) + number: wmes for number in range(1, count + 1)})
    return run


ATTRIBUTES = ["|a|", "|b|", "|c|"]
VALUES = ["|x|", "|y|", "1", "1.0"]


@st.composite
def runs(draw, attributes=ATTRIBUTES, values=VALUES, gaps=True):
    """Few nodes and names, so that cycles, shared nodes, fragments and returning WMEs are all common."""
    # Hypothesis's own draws are too sparse for that, so a seed makes the run. It shrinks by losing parts.
    rng = random.Random(draw(st.integers(0, 2**32)))
    nodes, length = rng.randint(2, 7), rng.choice([1, 2, 6, 15, 25, 30, 40])

    def link():
        child = rng.randrange(nodes) if rng.random() < 0.2 else rng.randrange(1, nodes)
        return rng.choice([0, rng.randrange(nodes), rng.randrange(child + 1)]), rng.choice(attributes), child

    pool = [link() for _ in range(rng.randint(nodes, 3 * nodes))]
    pool += [
        (rng.randrange(nodes), rng.choice(attributes), rng.choice(values))
        for _ in range(rng.randint(2, 4 * nodes))
    ]
    unrest = {triple: rng.choice([0, 0, 0.05, 0.15, 0.4]) for triple in pool}
    present = {triple for triple in unrest if rng.random() < 0.7}
    steps = [1, 1, 1, 2, 5] if gaps and rng.random() < 0.3 else [1]
    run, episode = {}, 0
    for _ in range(length):
        episode += rng.choice(steps)
        run[episode] = present
        upset = rng.randrange(nodes) if rng.random() < 0.15 else None
        present = present ^ {
            each for each, chance in unrest.items() if rng.random() < chance or each[0] == upset
        }
    # A byte for each episode and each WME. Few are zero at first, and shrinking zeroes all that it can.
    wanted = draw(st.binary(min_size=100, max_size=100))
    triples = set(compress(unrest, wanted[40:]))
    contents = [wmes & triples for wmes in compress(run.values(), wanted)] or [run[min(run)]]
    return dict(zip(run, contents, strict=False))


@st.composite
def in_a_row(draw, parts):
    """One run, or several end to end. A job's fixed cost is far above that of a small run's rows."""
    whole = {}
    for _ in range(draw(st.sampled_from([1, 4, 7]))):
        part = draw(parts)
        last = max(whole, default=0)
        whole |= {last + episode: wmes for episode, wmes in part.items()}
    return whole


def fewer_jobs(test):
    """For a test of `in_a_row`, which then sees about as many runs as any other."""
    return settings(max_examples=max(settings().max_examples // 3, 1))(test)


def reachable(wmes):
    """The WMEs that the top state reaches."""
    nodes = {0}
    while more := {value for parent, _, value in wmes if parent in nodes and isinstance(value, int)} - nodes:
        nodes |= more
    return {triple for triple in wmes if triple[0] in nodes}


def shape(wmes, top=0, is_node=lambda value: isinstance(value, int)):
    """What is left of a graph when node names are forgotten: its WMEs after colour refinement."""
    nodes = {top} | {p for p, _, _ in wmes} | {v for _, _, v in wmes if is_node(v)}
    colours = {node: hash(node == top) for node in nodes}
    for _ in range(8):
        around = {node: [] for node in nodes}
        for parent, attribute, value in wmes:
            around[parent].append(hash(("out", attribute, colours[value] if is_node(value) else value)))
            if is_node(value):
                around[value].append(hash(("in", attribute, colours[parent])))
        colours = {node: hash((colours[node], *sorted(around[node]))) for node in nodes}
    return Counter((colours[p], a, colours[v] if is_node(v) else v) for p, a, v in wmes)


def shapes(run):
    return [shape(run[episode]) for episode in sorted(run)]
