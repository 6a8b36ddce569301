"""The commands about what an agent retrieves."""

from pathlib import Path
from typing import Annotated

import typer

from ... import pipeline
from ..settings import Cues, Filters, Reading, Resources, Settings
from .options import Input, TableFormat, with_settings
from .progress import watching
from .render import print_frame


@with_settings(
    Reading,
    Resources,
    main="phase",
    idle="input_format trigger unrecorded memory_limit threads temp_dir epmem_settings",
)
def cues(
    source: Annotated[
        Path,
        typer.Argument(
            metavar="INPUT",
            help="An agent's .soar file, a working-memory trace, or a file of cues.",
            readable=False,
        ),
    ],
    form: TableFormat = "table",
    *,
    settings: Settings,
) -> None:
    """List what an agent asks its episodic memory, and what it reads.

    Only its .soar file shows what it reads.

    Example: epmill cues agent.soar
    """
    with watching():
        found = pipeline.cues(source, settings)
    separators = {"paths": ",", "rules": " ", "why": "; "}
    joined = (found[name].list.join(each) for name, each in separators.items() if name in found)
    print_frame(found if form == "json" else found.with_columns(joined), form)


@with_settings(Cues, Filters, Reading, Resources, main="cues")
def recall(
    source: Input,
    as_asked: Annotated[
        bool,
        typer.Option("--as-asked", help="Put each cue of a cue log or a trace to the memory as it then was."),
    ] = False,
    form: TableFormat = "table",
    *,
    settings: Settings,
) -> None:
    """Ask Soar some cues, and show how well each matched.

    It needs epmill[soar].

    Example: epmill recall agent.db --cues agent.cues
    """
    with watching():
        answers = pipeline.recall(source, settings, as_asked=as_asked)
    print_frame(
        answers if form == "json" else answers.with_columns(answers["unmatched"].list.join(",")), form
    )
