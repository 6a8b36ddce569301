"""Flags, made from the settings' own declarations."""

import inspect
from collections.abc import Callable
from dataclasses import Field, fields
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin

import typer

from ..settings import Outputs, Retention, Settings
from ..settings.option import Group, alternatives, flag_of
from ..settings.retention import ANYWHERE
from .help import FILES, Command
from .progress import watching

Input = Annotated[
    Path,
    typer.Argument(metavar="INPUT", help="A recording or a store. - is standard input.", readable=False),
]
Inputs = Annotated[
    list[Path],
    typer.Argument(metavar="INPUT...", help="Recordings, stores, folders of them, or globs.", readable=False),
]
Force = Annotated[
    bool, typer.Option("--force", help="Replace an output that epmill wrote, unless it has changed since.")
]
Output = Annotated[
    Path, typer.Option("-o", "--output", metavar="PATH", help="Where to write.", readable=False)
]
OptionalOutput = Annotated[
    Path | None, typer.Option("-o", "--output", metavar="PATH", help="Where to write.", readable=False)
]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Write nothing, and show what would be kept.")]
TableFormat = Annotated[
    Literal["table", "csv", "json"],
    typer.Option("--format", metavar="FORMAT", help="Print as table, csv or json."),
]

Function = Callable[..., None]


def one_or_many(sources: list[Path]) -> Path | list[Path]:
    """The library takes any list for several runs."""
    return sources[0] if len(sources) == 1 else sources


class CommandWithBareNovel(Command):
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


def _files(*, hide_epmem: bool) -> list[inspect.Parameter]:
    config = typer.Option(
        "--config",
        metavar="FILE.toml",
        help="Read epmill's own flags from this file. Those that you type win.",
        rich_help_panel=FILES,
        readable=False,
        is_eager=True,
        callback=_take_defaults,
    )
    epmem = typer.Option(
        "--settings",
        metavar="FILE.soar",
        help="Take only an agent's `epmem --set` lines, such as its exclusions, as flags. This reads no rules.",
        rich_help_panel=FILES,
        hidden=hide_epmem,
        readable=False,
    )
    return [_parameter("config_file", Path, None, config), _parameter("epmem_settings", Path, None, epmem)]


def with_settings(*groups: type[Group], main: str = "", idle: str = "") -> Callable[[Function], Function]:
    """Give a command the flags of these groups, gathered into its parameter `settings`.

    Its help shows the settings that `main` names first. It hides those of `idle`, which have no bearing on it and,
    as in a config file or the library, are ignored.
    """
    first, hidden = main.split(), idle.split()
    declared = {setting.name: (setting, group.title) for group in groups for setting in fields(group)}
    declared = {**{name: declared[name] for name in first}, **declared}
    flags = {
        name: _flag(setting, None if name in first else title, hidden=name in hidden)
        for name, (setting, title) in declared.items()
    }
    # Where neither is in play, an agent's `consolidate` switch has no bearing, and needs no warning.
    implied: dict[str, Any] = {} if {Outputs, Retention} & set(groups) else {"consolidate": True}

    def decorate(command: Function) -> Function:
        @wraps(command)
        def gathering(
            invocation: typer.Context, epmem_settings: Path, config_file: Path, **arguments: Any
        ) -> None:
            values = {name: arguments.pop(name) for name in flags}
            given = {name: value for name, value in values.items() if _was_given(invocation, name)}
            given["rules"] = given.pop("agent", None)
            with watching():
                settings = Settings.load(agent=epmem_settings, config=config_file, **implied, **given)
            command(**arguments, settings=settings)

        own = [each for each in inspect.signature(command).parameters.values() if each.name != "settings"]
        context = inspect.Parameter(
            "invocation", inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=typer.Context
        )
        # A command's own flags come first, but for those that it declares after its `*`.
        early = [each for each in own if each.kind != each.KEYWORD_ONLY]
        files = _files(hide_epmem="epmem_settings" in hidden)
        parameters = [context, *early, *flags.values(), *files, *own[len(early) :]]
        gathering.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        gathering.__annotations__ = {each.name: each.annotation for each in parameters}
        return gathering

    return decorate


def _was_given(context: typer.Context, name: str) -> bool:
    source = context.get_parameter_source(name)
    return source is not None and source.name == "COMMANDLINE"


def _flag(setting: Field[Any], section: str | None, *, hidden: bool) -> inspect.Parameter:
    kind, default, flag = alternatives(setting.type)[0], setting.default, flag_of(setting)
    if get_origin(kind) is tuple:
        kind, default = list[str], None
    if kind is bool:
        flag += f"/--no-{flag[2:]}"
    option = typer.Option(
        flag,
        help=setting.metadata["help"],
        metavar=setting.metadata["metavar"] or "|".join(get_args(kind)),
        rich_help_panel=section,
        hidden=hidden,
        readable=False,
    )
    return _parameter(setting.name, kind, default, option)


def _parameter(name: str, kind: Any, default: Any, option: Any) -> inspect.Parameter:
    annotation = Annotated[kind | None if default is None else kind, option]  # type: ignore[valid-type]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
