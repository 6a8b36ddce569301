"""JSoar's `epmem --add` text: a .epmem file, or a .soar file of such commands.

Without inner braces, all the clauses are one episode. The top state is the id after `state`, or else the first
clause's. A command's text may be in braces, in double quotes, in the pipes of a rule's `(cmd epmem --add |...|)`,
or a file's name. Each is read once, in order, under the file's own exclusions. One that needs a rule or Tcl is
refused.
"""

import re
from collections.abc import Iterator

from ...errors import InputError
from ...settings.files import AgentFilters
from ...text import clauses
from ...text.commands import Added, Commands, Set
from ...text.display import counted
from .job import Job
from .matching import Episodes

_CLAUSES = r"\A(?:[\s;]|#[^\n]*+)*+[{(]"
LOOKS_LIKE = re.compile(rf"{_CLAUSES}|^[ \t]*(?:epmem\s+-|sp\s*[{{\"]|source\s)", re.MULTILINE)


def read(job: Job) -> None:
    episodes = Episodes(job.recorder)
    filters = AgentFilters(exclusions=set(job.settings.unrecorded))
    in_force = None
    for command in _commands(job):
        if isinstance(command, Set):
            filters.apply(command)
            continue
        if in_force not in (None, filters.settings()):
            raise command.place.error(
                "the filters have changed since the first episode. Split the file, and use ingest --append."
            )
        if command.graph[0].count(("ssuperstate", "snil")) > 1:
            raise command.place.error(
                "the top state is here more than once. Put braces round each episode, "
                "or give --from trace if these are dumps of working memory with one WME a line."
            )
        in_force = filters.settings()
        try:
            episodes.store(
                command.numbers, command.graph, frozenset(f"s{name}" for name in in_force["unrecorded"])
            )
        except OverflowError as error:
            raise job.scanner.place().error(str(error)) from None
    if in_force is None:
        raise InputError(
            f"{job.scanner.name} holds no `epmem --add` episode, and epmill runs no rules. "
            "Give the database or a trace that the agent recorded."
        )
    job.include, job.exclude = in_force["include"], in_force["exclude"]
    names = job.include + job.exclude
    job.note("own_filters", len(names), f"applied the filters that it sets itself, on {', '.join(names)}.")
    dropped = episodes.dropped
    job.note(
        "dropped_wmes", dropped, f"dropped {counted(dropped, 'WME')}, detached or under ^epmem or ^smem."
    )


def _commands(job: Job) -> Iterator[Set | Added]:
    if re.match(_CLAUSES, job.scanner.head):
        episodes = clauses.episodes(job.scanner, repeats=clauses.Repeats())
        return (Added(*episode, job.scanner.place()) for episode in episodes)
    return iter(Commands(job.scanner, job.folder, adds=True))
