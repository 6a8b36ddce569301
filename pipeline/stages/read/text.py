"""What the text formats share: telling the format of a stream, and making a history of it."""

import re
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from ...core.history import History, Origin
from ...core.workspace import Workspace
from ...errors import InputError
from ...settings.reading import Reading
from ...text.scanner import Scanner
from ...text.streams import Stream
from ..history.filter import filtered
from . import epmem, jsonl, trace
from .job import Job
from .recorder import Recorder


@dataclass(frozen=True)
class Format:
    looks_like: re.Pattern[str]
    read: Callable[[Job], None]


# Tried in this order.
FORMATS = {
    "jsonl": Format(jsonl.LOOKS_LIKE, jsonl.read),
    "trace": Format(trace.LOOKS_LIKE, trace.read),
    "epmem": Format(epmem.LOOKS_LIKE, epmem.read),
}

_PRINTED = re.compile(r"\A[^{(]*^\(<id\d+> \^", re.MULTILINE)


def read(workspace: Workspace, stream: Stream, settings: Reading) -> History:
    with closing(Recorder(workspace)) as recorder:
        scanner = Scanner.of_bytes(stream.name, stream.data)
        form = settings.input_format or _format_of(scanner)
        job = Job(scanner, stream.file.parent, settings, recorder, workspace)
        FORMATS[form].read(job)
        origin = Origin(
            name=Path(stream.name).name,
            sha256=stream.hash.hexdigest(),
            bytes=stream.size,
            recording=form,
            layout="soar",
            next_node=recorder.nodes.next_node,
        ).descending_from(())
        history = recorder.finish(origin)
    return filtered(history, job.include, job.exclude)


def _format_of(scanner: Scanner) -> str:
    if _PRINTED.search(scanner.head) and not trace.LOOKS_LIKE.search(scanner.head):
        raise InputError(
            f"{scanner.name}: this is `epmem --print` text, which loses the types of symbols and cannot be read "
            "back exactly. Give the database itself, which `epmem --backup FILE` writes."
        )
    for name, form in FORMATS.items():
        if form.looks_like.search(scanner.head):
            return name
    raise InputError(
        f"{scanner.name}: not an epmem database, a trace, `epmem --add` text or JSON Lines. "
        "If it is one of those, name it with --from."
    )
