"""Jobs about what an agent retrieves."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from ..core.workspace import Workspace, workspace
from ..errors import InputError, SettingsError
from ..kernel.agent import require_kernel
from ..kernel.recall import Answer
from ..rules.needs import Needs
from ..settings import DEFAULTS, Settings
from ..stages.inspect.floats import readings
from ..stages.read.cues import read_cues, read_retrievals
from ..text.cues import Cue, Retrieval, path_text, usages
from ..text.display import counted
from .agents import note_skipped, read_agent
from .common import PathLike, load
from .memories import BALANCE, ask

if TYPE_CHECKING:
    import polars

REACTIVE_MILLISECONDS = 50
"""The longest that a decision may take, by Derbinsky, Li and Laird (2012)."""


def cues(source: PathLike, settings: Settings = DEFAULTS) -> "polars.DataFrame":
    """One row for each set of paths that the cues of a trace, or of a file of cues, use.

    For an agent, a file that ends in .soar, there is one for each retrieval that its rules can make and each path that
    they read, with those `rules`, and `why` all below a path counts.
    """
    import polars as pl

    schema = pl.Schema(
        {"command": pl.String(), "paths": pl.List(pl.String), "uses": pl.Int64(), "bounded": pl.Boolean()}
    )
    with workspace(settings) as space:
        if Path(source).suffix.lower() == ".soar":
            schema.update(rules=pl.List(pl.String), why=pl.List(pl.String))
            note_skipped(space, agent := read_agent(space, Path(source)))
            return pl.DataFrame(list(_rows_of(agent.needs)), schema=schema, orient="row")
        found = read_cues(space, Path(source), settings)
    rows = [(each.command, each.texts, each.uses, each.bounded) for each in usages(found)]
    reads = Counter(cue.reads for cue in found if cue.reads)
    rows += [("read", sorted(map(path_text, paths)), uses, False) for paths, uses in reads.items()]
    return pl.DataFrame(rows, schema=schema, orient="row").sort("uses", descending=True, maintain_order=True)


def _rows_of(needs: Needs) -> Iterator[tuple[object, ...]]:
    asks = [(each.command, each.paths, each.bounded, each.rules) for each in needs.asks]
    for command, paths, bounded, rules in asks + [
        ("read", (need,), False, need.rules) for need in needs.reads
    ]:
        why = dict.fromkeys(str(need.whole) for need in paths if need.whole)
        yield command, list(map(str, paths)), None, bounded, list(rules), list(why)


def recall(source: PathLike, settings: Settings = DEFAULTS, *, as_asked: bool = False) -> "polars.DataFrame":
    """The kernel's answer to each cue of `settings.cues`, in order.

    With `as_asked`, each cue of a cue log or a trace is put to the memory as it was when the agent made it.

    The columns are the `cue`; its `status` (`success`, `failure`, `no-memory`, `bad-cmd`, or `crash` if it killed
    the kernel); Soar's `episode`, `cardinality`, `graph_match`, `score` and `cue_size`; the `milliseconds` of that
    decision; and the leaves that are `unmatched`. `as_asked` adds `asked_in` and `got`. JSoar's `^filter` is left
    off.
    """
    import polars as pl

    if settings.cues is None:
        raise SettingsError("There is nothing to ask. Give --cues FILE.")
    if settings.balance < 1:
        raise SettingsError(BALANCE)
    require_kernel("recall")
    with workspace(settings) as space:
        retrievals = read_retrievals(space, settings.cues, settings)
        if as_asked and any(each.asked_in is None for each in retrievals):
            raise InputError(
                f"{settings.cues} does not say when each cue was asked, which --as-asked needs. "
                "Give a log from `record --cue-log`, or a trace that was made with epmem on."
            )
        found = _answered(space, Path(source), retrievals, settings, as_asked=as_asked)
        slow = sum(answer.milliseconds > REACTIVE_MILLISECONDS for _, answer in found)
        space.note("slow_cues", slow, f"{counted(slow, 'cue')} took over {REACTIVE_MILLISECONDS} ms.")
        if as_asked:
            _note_other_answers(space, retrievals, [answer for _, answer in found])
    schema = pl.Schema(
        {
            "cue": pl.String(),
            "status": pl.String(),
            "episode": pl.Int64(),
            "cardinality": pl.Int64(),
            "graph_match": pl.Boolean(),
            "milliseconds": pl.Float64(),
            "score": pl.Float64(),
            "cue_size": pl.Int64(),
            "unmatched": pl.List(pl.String),
        }
    )
    frame = pl.DataFrame([(str(cue), *answer) for cue, answer in found], schema=schema, orient="row")
    if not as_asked:
        return frame
    return frame.with_columns(
        pl.Series("asked_in", [each.asked_in for each in retrievals], pl.Int64),
        pl.Series("got", [each.got or None for each in retrievals], pl.Int64),
    )


def _answered(
    space: Workspace, source: Path, retrievals: list[Retrieval], settings: Settings, *, as_asked: bool
) -> list[tuple[Cue, Answer]]:
    history = cache(lambda: load(space, source, settings)[1])
    is_rounded = any(each.rounded for each in retrievals)
    meant = readings(history(), retrievals) if is_rounded else [[each.cue] for each in retrievals]
    doubtful = sum(len(each) > 1 for each in meant)
    message = (
        f"The floats of {counted(doubtful, 'cue')} are rounded, and {source} has several that they may stand for. "
        "The column `cue` has those that were chosen. `record --cue-log` keeps floats exact."
    )
    space.note("rounded_cues", doubtful, message)
    turns = [
        [_at_its_time(retrieval, cue) if as_asked else [cue] for cue in cues]
        for retrieval, cues in zip(retrievals, meant, strict=True)
    ]
    is_cut = settings.include or settings.exclude or settings.trials
    asked = [cue for each in turns for turn in each for cue in turn]
    given = iter(ask(space, source, asked, history, settings, as_it_is=not is_cut))
    found = []
    for retrieval, cues, each in zip(retrievals, meant, turns, strict=True):
        answers = [[next(given) for _ in turn][-1] for turn in each]
        if as_asked:
            answers = [_but_for_later_episodes(retrieval, answer) for answer in answers]
        # The reading that gets what the agent got is the likeliest.
        pairs = zip(cues, answers, strict=True)
        found.append(max(pairs, key=lambda pair: (pair[1].episode or 0) == retrieval.got))
    return found


def _at_its_time(retrieval: Retrieval, cue: Cue) -> list[Cue]:
    """The commands that ask a cue of the episodes that there then were. The last gives the answer."""
    if cue.command == "query":
        # Soar refuses a ^before that is not above ^after.
        before = max([retrieval.asked_in or 0, *cue.bounds("safter")]) + 1
        return [cue.with_command(("sbefore", f"i{before}"))]
    if retrieval.stepped_from is None:
        return [cue]
    return [Cue.of([[("sretrieve", f"i{retrieval.stepped_from}")]]), cue]


def _but_for_later_episodes(retrieval: Retrieval, answer: Answer) -> Answer:
    newest, cue = retrieval.asked_in or 0, retrieval.cue
    if answer.episode is None:
        return answer
    # With a ^before that lies ahead, Soar takes the present to last until then, and finds no such episode.
    overshoots = answer.episode == newest and min(cue.bounds("sbefore"), default=0) > newest + 1
    if answer.episode > newest or overshoots:
        return Answer("failure" if cue.command == "next" else "no-memory", milliseconds=answer.milliseconds)
    return answer


def _note_other_answers(space: Workspace, retrievals: Sequence[Retrieval], answers: Sequence[Answer]) -> None:
    other = sum(
        each.got not in (None, answer.episode or 0) for each, answer in zip(retrievals, answers, strict=True)
    )
    message = (
        f"{counted(other, 'cue')} did not get what the agent got. If this is the memory that it had, "
        "give its file with --settings: its balance and graph-match count."
    )
    space.note("other_answers", other, message)
