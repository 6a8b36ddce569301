"""The benchmark's inputs, made once and kept outside git. Real Soar records all but the shapes."""

import os
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import shapes

from epmill.pipeline.kernel.agent import soar
from epmill.pipeline.text.paths import quoted

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("EPMILL_BENCH_CACHE", ROOT / "build" / "bench"))
AGENTS = {"rover": ROOT / "data" / "agents" / "rover.soar", "lattice": ROOT / "benchmarks" / "lattice.soar"}


def _build_lattice(do, side=100):
    """Make the layers one a decision, from the deepest up. This is not part of the time to record."""
    for layer in reversed(range(side)):
        actions = [f"(<x> ^{layer} <row>)"]
        below = ""
        for column in range(side):
            node = f"<n{column}>"
            actions.append(
                f"(<row> ^{column} {node}) ({node} ^id {layer * side + column} ^colour {layer * column % 7})"
            )
            if layer == side - 1:
                actions.append(f"({node} ^treasure {column})")
            else:
                below += f" (<below> ^{column} <b{column}>)"
                actions.append(f"({node} ^left <b{column}> ^right <b{(column + 1) % side}>)")
            if layer == 0:
                actions.append(f"(<s> ^entrance {node})")
        where = f"(<s> ^index <x>) (<x> ^{layer + 1} <below>){below}" if below else ""
        actions += ["(<s> ^index <x>)"] * (not below) + ["(<s> ^clock 0)"] * (layer == 0)
        do(f"sp {{build (state <s> ^superstate nil) --> (<s> ^operator <o> +) (<o> ^layer {layer})}}")
        do(f"sp {{make (state <s> ^operator.layer {layer}) {where} --> {' '.join(actions)}}}")
        do("run 1", "run -p 1", "production excise make", "production excise build")


def _record(agent, episodes, file):
    with soar(agent) as do:
        do.source(AGENTS[agent])
        if agent == "lattice":
            _build_lattice(do)
        do.record_into(file)
        started = time.perf_counter()
        do(f"run {episodes + (agent == 'rover')}", "epmem --close")
        file.with_suffix(".seconds").write_text(str(time.perf_counter() - started))


def _trace(agent, episodes, file):
    with soar(agent) as do:
        do.source(AGENTS[agent])
        do("trace 1", "trace --wmes", "trace --phases", f"output log {quoted(file)}", "soar init")
        for done in range(0, episodes + 1, 1000):
            do(f"run {min(1000, episodes + 1 - done)}")
        do("output log --close")


def _cached(make, agent, episodes, suffix):
    file = CACHE / f"{agent}-{episodes}{suffix}"
    if not file.exists():
        print(f"(recording {file.name})", flush=True)
        CACHE.mkdir(parents=True, exist_ok=True)
        draft = file.with_suffix(".draft")
        draft.unlink(missing_ok=True)
        # In a process of its own, so that the benchmark stays small: a child's peak memory starts at its parent's.
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            pool.submit(make, agent, episodes, draft).result()
        draft.rename(file)
    return file


def database(agent, episodes):
    return _cached(_record, agent, episodes, ".db")


def trace(agent, episodes):
    return _cached(_trace, agent, episodes, ".log")


def shape(name, size):
    return _cached(shapes.write, name, size, ".log")


def _export(form, episodes, file):
    from epmill import pipeline

    pipeline.export(CACHE / f"rover-{episodes}.db", file, to=form.removeprefix("rover-"))


def exported(form, episodes):
    """The rover as text, with every episode spelt out."""
    database("rover", episodes)
    return _cached(_export, f"rover-{form}", episodes, f".{form}")


def seconds_to_record(file):
    return float(file.with_suffix(".seconds").read_text())
