"""Scores consolidation on worlds whose truth is known. Exits 1 if graph mode breaks its promises."""

import argparse
import logging
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# The tests' own helpers drive the kernel and read its smem.
sys.path[:1] = [str(ROOT / "benchmarks"), str(ROOT / "tests")]

from truth.methods import METHODS, score_world  # noqa: E402
from truth.scoring import LEAST_RECALL, Score  # noqa: E402
from truth.worlds import WORLDS  # noqa: E402


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def percent(share):
    """Rounded down, so that 100 means all."""
    return f"{int(share * 1000 + 1e-9) / 10:g}"


def scores_row(name, scores):
    first = next(iter(scores.values()))
    cells = [name, f"{first.lasting:,}"]
    for method, score in scores.items():
        if method == "graph":
            cells += [f"{len(faults):,}" for faults in (score.false, score.merged, score.split, score.brief)]
        cells.append(f"{percent(score.fact_precision)} / {percent(score.fact_recall)}")
        cells.append(f"{percent(score.object_precision)} / {percent(score.object_recall)}")
    row(*cells)


def table(worlds, seeds, methods, folder):
    """Print the table. Returns each method's total, and the lines of its faults."""
    heads = ["world", "lasting facts"]
    for method in methods:
        heads += ["false", "merged", "split", "brief"] * (method == "graph")
        heads += [f"{method}: facts", f"{method}: objects"]
    row(*heads)
    row("---", *["--:"] * (len(heads) - 1))
    totals, faults = dict.fromkeys(methods, Score()), []
    for world in worlds:
        sums = dict.fromkeys(methods, Score())
        for method in methods:
            for seed in seeds:
                score = score_world(world, seed, folder, method)
                sums[method] += score
                if method == methods[0]:
                    faults += [f"{world} {seed}: {line}" for line in score.faults()]
            totals[method] += sums[method]
        scores_row(world, sums)
    scores_row("**total**", totals)
    print("\nPairs are precision / recall, in percent.")
    return totals, faults


def main():
    parser = argparse.ArgumentParser(prog="benchmarks/truth", description=__doc__)
    parser.add_argument("worlds", nargs="*", metavar="WORLD", help=f"default: all of {', '.join(WORLDS)}")
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 2, 3], metavar="N")
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=METHODS)
    parser.add_argument("--cache", type=Path, metavar="FOLDER", help="keep recordings and scripts here")
    parser.add_argument("-v", "--verbose", action="store_true", help="list the first method's faults")
    given = parser.parse_args()
    if unknown := [world for world in given.worlds if world not in WORLDS]:
        parser.error(f"no world is called {unknown[0]}. Choose from {', '.join(WORLDS)}.")
    # Scan mode warns, for every world, of the episodes after its last scan.
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as scratch:
        methods = list(dict.fromkeys(given.methods))
        totals, faults = table(given.worlds or WORLDS, given.seeds, methods, given.cache or scratch)
    if given.verbose:
        print("", *faults, sep="\n")
    if (graph := totals.get("graph")) and not graph.passes:
        sys.exit(
            f"Graph mode fails: {len(graph.false):,} false facts, {len(graph.merged):,} LTIs of several things, "
            f"and {percent(graph.fact_recall)}% of the lasting facts, of which {LEAST_RECALL:.0%} are needed."
        )


if __name__ == "__main__":
    main()
