"""On random runs, the kernel gives each cue the answer that it gave before."""

import random
import tempfile
from contextlib import contextmanager
from pathlib import Path

import polars as pl
import random_cues
from hypothesis import given
from hypothesis import strategies as st
from recordings import fewer_jobs, in_a_row, read_store, recorded, runs

from epmill import pipeline
from epmill.pipeline import Settings

RUNS, SEEDS = in_a_row(runs(gaps=False)), st.integers(0, 2**32)
NOT_THE_RUNS_OWN = pl.col("problem") != "unreachable fragments"


@contextmanager
def trial(run):
    with recorded(run) as database, tempfile.TemporaryDirectory() as folder:
        pipeline.ingest(database, Path(folder) / "whole")
        yield Path(folder)


def assert_same_answers(folder, cues, settings):
    """The store of what was kept, for further checks."""
    pipeline.evict(folder / "whole", folder / "kept", settings)
    asking = Settings(cues=random_cues.write(folder / "asked", dict.fromkeys(cues)))
    before, after = (
        pipeline.recall(folder / name, asking).drop("milliseconds") for name in ("whole", "kept")
    )
    assert after.rows() == before.rows()
    return read_store(folder / "kept")


def paths_of(folder, cues):
    return pipeline.cues(random_cues.write(folder / "shapes", cues))["paths"].to_list()


@fewer_jobs
@given(RUNS, SEEDS)
def test_cues_keep_the_answers_of_their_shapes(run, seed):
    rng = random.Random(seed)
    shapes = [random_cues.shape(rng, run) for _ in range(rng.choice([1, 1, 2]))]
    with trial(run) as folder:
        seen = random_cues.write(folder / "seen", [random_cues.filled(rng, each) for each in shapes])
        limits = ["", "", f" ^after {rng.choice(sorted(run))}"]
        cues = [random_cues.filled(rng, rng.choice(shapes), rng.choice(limits)) for _ in range(60)]
        kept = assert_same_answers(folder, cues, Settings(cues=seen))
    assert kept.items() <= run.items()


@fewer_jobs
@given(RUNS, SEEDS)
def test_keep_latest_keeps_the_answer_of_any_cue_on_its_paths(run, seed):
    rng = random.Random(seed)
    shapes = [random_cues.shape(rng, run) for _ in range(rng.choice([1, 2]))]
    cues = [random_cues.filled(rng, rng.choice(shapes)) for _ in range(60)]
    with trial(run) as folder:
        paths = {path for each in paths_of(folder, cues) for path in each}
        assert_same_answers(folder, cues, Settings(keep_latest=",".join(paths) or ".a"))


@fewer_jobs
@given(RUNS, SEEDS)
def test_fading_keeps_bounded_answers_and_invents_nothing(run, seed):
    rng = random.Random(seed)
    shapes = [random_cues.shape(rng, run) for _ in range(2)]
    cues = [
        random_cues.filled(rng, rng.choice(shapes), random_cues.bounds(rng, sorted(run))) for _ in range(60)
    ]
    with trial(run) as folder:
        paths = sorted({path for each in paths_of(folder, cues) for path in each}) or [".a"]
        rule = {"fade": paths} if rng.random() < 0.5 else {"cues": folder / "shapes"}
        kept = assert_same_answers(folder, cues, Settings(keep_every=11, archive=True, **rule))
        assert pipeline.check(folder / "kept", against=folder / "whole").filter(NOT_THE_RUNS_OWN).is_empty()
        pipeline.restore(folder / "kept", folder / "kept" / "archive", folder / "restored")
        assert read_store(folder / "restored") == run
    assert kept.keys() == run.keys() and all(kept[episode] <= run[episode] for episode in run)
    assert all(kept[episode] == run[episode] for episode in run if episode % 11 == 0)
