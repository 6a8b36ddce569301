"""Settings that choose what is written to semantic memory."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ..errors import SettingsError
from ..text.graphs import PIPED
from ..text.patterns import Pattern
from .option import Group, option


@dataclass(frozen=True, kw_only=True)
class Consolidation(Group):
    title = "What goes into semantic memory"

    mode: Literal["graph", "scan"] = option(
        "graph", "graph writes linked objects. scan writes flat LTIs, one for each node, at intervals."
    )
    threshold: int = option(10, "Episodes in a row for which a fact must hold.", metavar="N", least=1)
    interval: int = option(100, "In scan mode, the episodes between scans.", metavar="N", least=1)
    key: tuple[str, ...] = option(
        (),
        "The attribute that tells objects apart, such as handle or object.tag.code. Repeatable. "
        "Default: learnt from the run.",
        metavar="PATH",
    )
    unchanging: bool = option(False, "Write only the facts that never changed.")
    by: tuple[str, ...] = option(
        (),
        "Write what always held for each combination of values on these paths, such as at each x and y.",
        metavar="PATH,PATH",
    )
    max_gap: int = option(0, "Overlook absences of up to N episodes.", metavar="N", least=0)
    min_support: float | None = option(
        None, "Also accept a fact present in this share of its object's episodes.", metavar="F"
    )
    at: int | None = option(
        None, "Write the world as it was known then, and not at the end.", metavar="EPISODE", least=1
    )
    min_runs: int = option(1, "Write only what lasted in at least N runs.", metavar="N", least=1)
    architecture: bool = option(False, "Also write operators, superstate, type state and reward-link.")
    namespace: str | None = option(
        None, "The start of every LTI's alias. Default: as before, or epmill.", metavar="NAME"
    )
    dialect: Literal["soar", "portable"] | None = option(
        None,
        "portable writes no LTI aliases, for JSoar and for Soar before 9.6.4. Default: to suit the input.",
    )
    ledger: Path | None = option(
        None,
        "An earlier ledger.parquet, which lists what was written before. Write only the changes. "
        "Default: the one that came with the input.",
        metavar="FILE",
    )
    afresh: bool = option(False, "Write all facts anew, though the input came with a ledger.")
    smem: Path | None = option(
        None, "The agent's smem database. Skip what it knows, and use its LTIs.", metavar="FILE"
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.min_support is not None and not 0 < self.min_support <= 1:
            raise SettingsError(f"--min-support {self.min_support}: give a share above 0 and at most 1.")
        if self.namespace is not None and not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]*", self.namespace):
            raise SettingsError(
                f"--namespace {self.namespace!r}: Soar would not read it as an alias. "
                "Start with a letter, then use letters, digits, - and _."
            )
        if self.afresh:
            self._refuse("ledger", "--afresh starts a new one")
        if self.mode == "scan":
            self._refuse("key unchanging by max_gap min_support at min_runs", "--mode scan has no objects")
        if context_paths(self):
            self._refuse(
                "unchanging max_gap min_support at min_runs ledger", "--by takes every episode of one run"
            )

    def _refuse(self, names: str, why: str) -> None:
        for name in names.split():
            if getattr(self, name) != getattr(Consolidation, name):
                raise SettingsError(
                    f"--{name.replace('_', '-')} does not apply, as {why}. Leave one of them out."
                )


def is_dated(settings: Consolidation) -> bool:
    """Whether each thing is written from one episode, which a script then names if it is not the last."""
    return settings.mode == "graph" and settings.min_runs == 1 and not (settings.unchanging or settings.by)


def context_paths(settings: Consolidation) -> dict[str, str]:
    """The paths of --by, each under the name of its last step."""
    paths: dict[str, str] = {}
    for text in (
        each.strip() for listed in settings.by for each in re.findall(rf"(?:{PIPED}|[^,])+", listed) or [""]
    ):
        name = Pattern.parse(text).steps[-1]
        if not isinstance(name, str) or paths.setdefault(name, text) != text:
            raise SettingsError(
                f"--by {text}: a context names each value by its path's last step, so give each path a different "
                "one, and no wildcard there."
            )
    return paths
