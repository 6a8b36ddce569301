"""Flags, made from the settings' own declarations."""

import inspect
from collections.abc import Callable
from dataclasses import Field, fields
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, Literal, get_origin

import typer
from typer.core import TyperCommand

from ..settings import Outputs, Retention, Settings
from ..settings.option import Group, alternatives, flag_of
from ..settings.retention import ANYWHERE
from .progress import watching

Input = Annotated[
    Path,
    typer.Argument(metavar="INPUT", help="A store or a recording; - for standard input.", readable=False),
]
Inputs = Annotated[
    list[Path], typer.Argument(metavar="INPUT...", help="Stores or recordings.", readable=False)
]
Force = Annotated[bool, typer.Option("--force", help="Replace an output that epmill wrote, if unchanged.")]
Output = Annotated[Path, typer.Option("-o", "--output", help="Where to write.", readable=False)]
OptionalOutput = Annotated[
    Path | None, typer.Option("-o", "--output", help="Where to write.", readable=False)
]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Write nothing; show what would be kept and lost.")]
TableFormat = Annotated[Literal["table", "csv", "json"], typer.Option("--format", help="How to print.")]

Command = Callable[..., None]


def one_or_many(sources: list[Path]) -> Path | list[Path]:
    """The library takes any list for several runs."""
    return sources[0] if len(sources) == 1 else sources


class CommandWithBareNovel(TyperCommand):
    """Lets --keep-novel stand without a path, which Typer cannot declare."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        bare = [
            word == "--keep-novel" and after.startswith("-")
            for word, after in zip(args, [*args[1:], "-"], strict=False)
        ]
        filled = [f"{word}={ANYWHERE}" if is_bare else word for word, is_bare in zip(args, bare, strict=True)]
        return super().parse_args(ctx, filled)


def _take_defaults(context: typer.Context, config: Path | None) -> Path | None:
    """Let a config file give the flags that are a command's own, such as --force, before they are read."""
    if config is not None:
        from ..settings.files import read_config

        _, own = read_config(config, fields(Settings))
        context.default_map = {
            each.name: [own[flag[2:]]] if each.multiple and isinstance(own[flag[2:]], str) else own[flag[2:]]
            for each in context.command.params
            for flag in each.opts
            if each.name and flag[2:] in own
        }
    return config


_FILES = {
    "agent_file": typer.Option(
        "--settings", metavar="FILE", help="Take an agent's own `epmem --set` lines.", readable=False
    ),
    "config_file": typer.Option(
        "--config",
        metavar="FILE",
        help="Take flags from a TOML file.",
        readable=False,
        is_eager=True,
        callback=_take_defaults,
    ),
}


def with_settings(*groups: type[Group]) -> Callable[[Command], Command]:
    """Give a command the flags of these groups, gathered into its parameter `settings`."""
    flags = {setting.name: _flag(setting, group) for group in groups for setting in fields(group)}
    # Where neither is in play, an agent's `consolidate` switch has no bearing, and needs no warning.
    implied: dict[str, Any] = {} if {Outputs, Retention} & set(groups) else {"consolidate": True}

    def decorate(command: Command) -> Command:
        @wraps(command)
        def gathering(
            invocation: typer.Context, agent_file: Path, config_file: Path, **arguments: Any
        ) -> None:
            values = {name: arguments.pop(name) for name in flags}
            given = {name: value for name, value in values.items() if _was_given(invocation, name)}
            given["rules"] = given.pop("agent", None)
            with watching():
                settings = Settings.load(agent=agent_file, config=config_file, **implied, **given)
            command(**arguments, settings=settings)

        own = [each for each in inspect.signature(command).parameters.values() if each.name != "settings"]
        first = inspect.Parameter(
            "invocation", inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=typer.Context
        )
        files = [_parameter(name, Path, None, option) for name, option in _FILES.items()]
        parameters = [first, *own, *files, *flags.values()]
        gathering.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        gathering.__annotations__ = {each.name: each.annotation for each in parameters}
        return gathering

    return decorate


def _was_given(context: typer.Context, name: str) -> bool:
    source = context.get_parameter_source(name)
    return source is not None and source.name == "COMMANDLINE"


def _flag(setting: Field[Any], group: type[Group]) -> inspect.Parameter:
    kind, default, flag = alternatives(setting.type)[0], setting.default, flag_of(setting)
    if get_origin(kind) is tuple:
        kind, default = list[str], None
    if kind is bool:
        flag += f"/--no-{flag[2:]}"
    option = typer.Option(
        flag,
        help=setting.metadata["help"],
        metavar=setting.metadata["metavar"],
        rich_help_panel=group.__name__,
        readable=False,
    )
    return _parameter(setting.name, kind, default, option)


def _parameter(name: str, kind: Any, default: Any, option: Any) -> inspect.Parameter:
    annotation = Annotated[kind | None if default is None else kind, option]  # type: ignore[valid-type]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
