"""The command that runs an agent on two memories."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

import typer

from ... import pipeline
from ..results import ActionDifference, RetrievalDifference, Twins
from ..settings import Reading, Resources, Settings
from ..text.display import counted
from .options import with_settings
from .progress import watching
from .record import AgentFile, Seed, WorldFile
from .render import say

_MEMORY = "a recording, or a folder that `run` wrote, with its smem script."
_LISTED = 8
_WIDTH = 400


@with_settings(Reading, Resources)
def twin(
    agent: AgentFile,
    old: Annotated[
        Path, typer.Argument(metavar="OLD", help=f"The memory as it was: {_MEMORY}", readable=False)
    ],
    new: Annotated[Path, typer.Argument(metavar="NEW", help=f"The memory to try: {_MEMORY}", readable=False)],
    decisions: Annotated[int, typer.Option(metavar="N", help="How long to run each twin.")],
    world: WorldFile = None,
    seed: Seed = None,
    exclude: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="Exclude this attribute for the second twin, and drop it from its memory. Repeatable.",
        ),
    ] = None,
    form: Annotated[
        Literal["text", "json"], typer.Option("--format", metavar="FORMAT", help="Print as text or json.")
    ] = "text",
    *,
    settings: Settings,
) -> None:
    """Run an agent on two memories, and compare what it does.

    It works on copies, and exits 1 unless the agent is shown to do the same. It needs epmill[soar].

    Example: epmill twin agent.soar agent.db out --decisions 10000
    """
    with watching():
        found = pipeline.twin(
            agent, old, new, settings, decisions=decisions, world=world, seed=seed, exclude=exclude or ()
        )
    if form == "json":
        print(json.dumps(found, indent=2))
    elif difference := found["first_difference"]:
        say(*_explained(difference, found["compared"][:-1], old))
    else:
        say(*_worth(found))
    raise typer.Exit(0 if found["same"] else 1)


def _worth(found: Twins) -> Iterator[str]:
    actions = (
        f"{counted(found['actions'], found['compared'][:-1])} in {counted(found['decisions'], 'decision')}"
    )
    retrievals = counted(found["retrievals"], "retrieval")
    if found["same"]:
        yield f"The twins did the same: {actions}."
        yield f"Of {retrievals}, {found['old_retrievals']:,} got an episode of the memory given."
    elif found["actions"]:
        yield f"The twins agree on {actions}, but nothing was shown."
        yield f"Of {retrievals}, none got an episode of the memory given."
        yield "Give more --decisions, or a --world in which the agent needs its past."
    else:
        yield "Nothing was shown: the agent gave no command, and selected no operator in its top state."
        yield "Give more --decisions, or the --world that it needs."


def _explained(difference: ActionDifference, noun: str, old: Path) -> Iterator[str]:
    names = ("once", "again") if difference["cause"] == "agent" else ("old", "new")
    if difference["cause"] == "agent":
        yield f"The agent differs from itself: run twice on {old}, it parts at {noun} {difference['action']:,}."
    else:
        yield f"The twins differ at {noun} {difference['action']:,}."
    sides = (difference["old"], difference["old_decision"]), (difference["new"], difference["new_decision"])
    for name, (action, decision) in zip(names, sides, strict=True):
        yield f"  {name}: " + (
            f"{_cut(action)}, in decision {decision:,}"
            if action is not None
            else f"none, and its run ended with decision {decision:,}"
        )
    if difference["old"] == difference["new"] or len(difference["old"] or "") > _WIDTH:
        yield from _only(names, difference)
    if difference["retrieval"]:
        yield from _retrieval("The first retrieval that differed", difference["retrieval"], names)
    if difference["latest_retrieval"]:
        yield from _retrieval(f"The last before that {noun}", difference["latest_retrieval"], names)
    if difference["cause"] == "agent":
        yield "So this says nothing of the new memory. Look for a clock or unseeded chance in the agent or its world."
    elif difference["cause"] == "smem":
        yield "The cause is the smem script that a folder brings: with the same semantic memory, they agree here."
        yield "If it displaced the agent's own knowledge, make it again with --agent or --smem."
    elif difference["cause"] == "order":
        yield (
            "Every answer before it was wholly equal. The likely cause is Soar's order among equal candidates, which "
            "follows the order of a database's rows: the agent chooses indifferently among things that it retrieved."
        )


def _retrieval(which: str, found: RetrievalDifference, names: tuple[str, str]) -> Iterator[str]:
    yield f"{which} is number {found['number']:,}: {_cut(found['cue'])}"
    if found["new_cue"]:
        yield f"  {names[1]} asked: {_cut(found['new_cue'])}"
    if found["old_answer"] == found["new_answer"]:
        yield f"  Both got the same: {found['old_answer']}."
    else:
        yield f"  {names[0]}: {found['old_answer']}"
        yield f"  {names[1]}: {found['new_answer']}"
    if found["only_old"] or found["only_new"]:
        yield from _only(names, found)
    elif found["old_episode"] and found["new_episode"]:
        yield "  They hold the same" + (
            "." if found["same_content"] else " paths and values, on other nodes."
        )


def _only(names: tuple[str, str], found: ActionDifference | RetrievalDifference) -> Iterator[str]:
    for name, paths in zip(reversed(names), (found["only_old"], found["only_new"]), strict=True):
        if paths:
            more = f", and {len(paths) - _LISTED:,} more" * (len(paths) > _LISTED)
            yield f"  {name} lacks: {_cut(', '.join(paths[:_LISTED]))}{more}"


def _cut(text: str) -> str:
    return text if len(text) <= _WIDTH else f"{text[:_WIDTH]}..."
