"""The ledger: every fact that has qualified, over all the runs and nights that it has seen.

docs/formats.md has the columns for users, and sql/consolidate/blank_ledger describes all of them. On the first row
that mentions an object, `about` or `about_value` holds its row of known_objects. Dates and parts that an earlier
night retracted have no row. In a path of over 200 characters, `**` stands for all further steps but the last.

The Parquet metadata key `epmill` holds JSON: the version, the mode, the namespace, the runs covered, the `keys`,
and the script's `naming`. Its last field, `epmill-sha256`, is the SHA-256 of the whole file with zeros in that
field. Version 1 has none, and is checked by the summary or receipt beside it.

A ledger knows its run by the lineage that compacted.db carries, and by a hash of the last episode that it saw. Any
other input is a new run, whose things are matched by their keys alone. Of the episodes that it has seen, only the
last unbroken stretch counts again, as the few that thinning kept are no evidence. After --renumber the ledger
follows the new numbers, dates keep the old ones, and an older ledger is refused.
"""

import json
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any

import duckdb

from ...core import seal
from ...core.history import History, Origin
from ...core.receipts import listed_hashes, sha256
from ...core.relation import Relation
from ...core.runner import Call
from ...core.snapshots import unpacked
from ...core.store import literal_path, parquet
from ...core.workspace import Workspace
from ...errors import InputError
from ...settings.consolidation import Consolidation
from .keys import Key, Keys
from .naming import Naming

FORMAT = "epmill-ledger"
VERSION = 3

_HEADER = "select decode(value) from parquet_kv_metadata(?) where key = 'epmill'"
_READERS = {1: "consolidate/ledger_1", 2: "consolidate/ledger_2", VERSION: "consolidate/ledger_file"}


@dataclass(frozen=True, kw_only=True)
class Run:
    """What a ledger has seen of one run, under one numbering."""

    name: str
    run: str
    numbering: str
    family: int
    """The run's first number in the ledger. A renumbering gives it a further one."""
    episodes: int
    last_episode: int
    fingerprints: list[str]
    """Of the last episode, before and after the filters."""
    unscanned: int = 0
    unbroken: int | None = None
    """How many of the last episodes follow each other as they were recorded. New numbers would hide a break."""
    shift: int | None = None
    """What to add to the last episodes' numbers for those that they were recorded with."""


@dataclass(frozen=True, kw_only=True)
class Coverage:
    """Where an input stands in the ledger."""

    run: int
    family: int
    last_covered: int = 0
    """The last episode that the ledger has seen."""
    covered: int = 0
    """Its position."""
    trusted: int = 0
    """The position from which the input has every episode that the ledger saw."""
    unscanned: int = 0
    shift: int = 0


class Ledger:
    """The ledger's header, and its rows as `known_objects` and `known_facts`. Each input replaces those."""

    judged: Call
    """The call of `consolidate/changes`, once the facts have been judged."""

    def __init__(self, workspace: Workspace, settings: Consolidation, naming: Naming) -> None:
        self.workspace, self.naming = workspace, naming
        self.mode = settings.mode
        self.namespace = settings.namespace or "epmill"
        self.runs: list[Run] = []
        self.keys: Keys = {}
        self.lacks_identities = False
        self._file, self._by = settings.ledger, settings.by
        blank = workspace.call("consolidate/blank_ledger")
        self.tables = {name: blank[name] for name in ("known_objects", "known_facts")}
        if settings.ledger:
            self._open(settings.ledger, settings)
        # Two inputs of one job are two runs, however alike.
        self._unmet = list(range(1, len(self.runs) + 1))
        self._earlier = tuple(self.runs)
        self._met = 0

    @property
    def run_names(self) -> list[str]:
        return [run.name for run in self.runs]

    def add(
        self,
        history: History,
        coverage: Coverage,
        objects: Relation,
        facts: Relation,
        recognised: Relation | None = None,
    ) -> None:
        """Take in what an input showed, and which of the ledger's objects it `recognised`."""
        nothing = "object varchar, identity ubigint, is_double boolean, is_in_view boolean"
        merged = history.call(
            "consolidate/ledger",
            **self.tables,
            observed_objects=objects,
            observed_facts=facts,
            recognised_objects=recognised or self.workspace.empty(nothing),
            **{name: getattr(coverage, name) for name in ("run", "family", "shift", "covered")},
        )
        self.tables = {"known_objects": merged["merged_objects"], "known_facts": merged["merged_facts"]}

    def meet(self, recorded: History, history: History) -> Coverage:
        """Enter an input, given before and after the filters, as a new run or as more of a known one."""
        self.naming.meet(recorded)
        number = self._recognise(recorded)
        if number is None:
            number = len(self.runs) + 1
            coverage, episodes = Coverage(run=number, family=number), 0
        else:
            self._unmet.remove(number)
            coverage, episodes = self._coverage(number, history), self.runs[number - 1].episodes
        if history.last_episode > coverage.last_covered:
            entry = Run(
                name=history.origin.name,
                run=history.origin.run,
                numbering=history.origin.numbering,
                family=coverage.family,
                episodes=episodes + history.episodes - coverage.covered,
                last_episode=history.last_episode,
                fingerprints=sorted(
                    {each.fingerprint(each.last_episode) or "" for each in {recorded, history}}
                ),
                unbroken=history.episodes - max(coverage.trusted, 1) + 1,
                shift=coverage.shift,
            )
            self.runs[number - 1 : number] = [entry]
        self._met = number
        return coverage

    def set_unscanned(self, number: int, episodes: int) -> None:
        self.runs[number - 1] = replace(self.runs[number - 1], unscanned=episodes)

    def follow_renumbering(self, kept: History, numbering: str) -> None:
        """Cover the latest input under its new numbers too. `kept` is the history that was renumbered."""
        seen = self.runs[self._met - 1]
        _, unbroken_from = _covered(kept, kept.last_episode)
        unbroken = min(kept.episodes - unbroken_from + 1, seen.unbroken or 1)
        shift = _shift_of(seen) + kept.last_episode - kept.episodes
        self.runs.append(
            replace(seen, numbering=numbering, last_episode=kept.episodes, unbroken=unbroken, shift=shift)
        )

    def save(self, file: Path) -> None:
        header = {
            "format": FORMAT,
            "version": VERSION,
            "mode": self.mode,
            "namespace": self.namespace,
            "by": self._by,
            "runs": [asdict(run) for run in self.runs],
            "keys": [asdict(key) for _, key in sorted(self.keys.items())],
            "naming": self.naming.to_keep(),
            **seal.BLANK,
        }
        self.judged["saved_ledger"].write(
            file, "format parquet, compression zstd, kv_metadata {epmill: $header}", header=json.dumps(header)
        )
        seal.seal(file)

    def _coverage(self, number: int, history: History) -> Coverage:
        seen = self.runs[number - 1]
        covered, unbroken_from = _covered(history, seen.last_episode)
        # A ledger of version 1 does not say, so after a renumbering only its last episode is sure.
        unbroken = seen.unbroken or (covered if seen.numbering == Origin.numbering else 1)
        return Coverage(
            run=number,
            family=seen.family,
            last_covered=seen.last_episode,
            covered=covered,
            trusted=max(unbroken_from, covered - unbroken + 1) if covered < seen.episodes else 0,
            unscanned=seen.unscanned,
            shift=_shift_of(seen),
        )

    def _recognise(self, recorded: History) -> int | None:
        origin = recorded.origin
        for number in reversed(self._unmet):
            seen = self.runs[number - 1]
            if seen.numbering == origin.numbering:
                found = recorded.fingerprint(seen.last_episode)
                if found in seen.fingerprints or (found is None and seen.run == origin.run):
                    return number
        numberings = {seen.numbering for seen in self._earlier if seen.run == origin.run}
        if numberings and origin.numbering not in numberings:
            raise InputError(
                f"{self._file}: {origin.name} was renumbered, so the ledger's episode numbers do not fit it. "
                "Use the ledger that `epmill run --renumber` wrote beside it, or none."
            )
        if self._unmet:
            message = (
                f"{origin.name} is a new run to {self._file}, so things are matched by their keys alone."
            )
            self.workspace.note("new_runs", 1, message)
        return None

    def _open(self, file: Path, settings: Consolidation) -> None:
        remedy = "Give the ledger.parquet of an earlier run."
        if not file.is_file():
            raise InputError(f"{file}: {'a folder' if file.is_dir() else 'no such file'}. {remedy}")
        plain = unpacked(self.workspace, file)
        sealed = _require_unchanged(file, plain)
        try:
            with self.workspace.session() as session:
                header = json.loads(session.execute(_HEADER, literal_path(plain)).fetchall()[0][0])
            if not sealed and header["version"] != 1:
                raise ValueError("only version 1 has no seal")
            if header["version"] > VERSION:
                raise InputError(
                    f"{file}: the ledger has format version {header['version']}, and this epmill reads "
                    f"up to version {VERSION}. Upgrade epmill."
                )
            self.runs = [Run(**run) for run in header["runs"]]
            self.naming.recall(header.get("naming", {}))
            mode, namespace = header["mode"], header["namespace"]
            self.keys = {
                each["kind"]: _key_of(each) for each in header.get("keys", ()) if not each.get("by_reference")
            }
            rows = parquet(self.workspace, "ledger_file", plain)
            stored = self.workspace.call(_READERS[header["version"]], ledger_file=rows)
            self.tables["known_objects"].append(stored["stored_objects"])
            self.tables["known_facts"].append(stored["stored_facts"])
            self.lacks_identities = header["version"] == 1
        except (duckdb.Error, LookupError, TypeError, ValueError) as error:
            raise InputError(f"{file}: not a ledger, or a damaged one. {remedy}") from error
        for name, given, kept in (
            ("mode", settings.mode, mode),
            ("namespace", settings.namespace, namespace),
        ):
            if given not in (None, kept):
                raise InputError(f"{file} was written with --{name} {kept}. Use that, or no ledger.")
        if header.get("by"):
            raise InputError(
                f"{file} was written with --by, which takes one run by itself. Leave out --ledger."
            )
        (numbered,) = self.tables["known_objects"].aggregate("bool_or(regexp_full_match(object, '@[0-9]+'))")
        if numbered and not settings.smem:
            raise InputError(f"{file} refers to numbered LTIs of an smem database. Give that with --smem.")
        self.namespace = namespace


def _key_of(saved: dict[str, Any]) -> Key:
    return Key(**{each.name: saved[each.name] for each in fields(Key)})


def _shift_of(run: Run) -> int:
    """A ledger before version 3 does not say, but it counts the episodes that it has seen."""
    if run.shift is not None:
        return run.shift
    return 0 if run.numbering == Origin.numbering else run.episodes - run.last_episode


def _covered(history: History, episode: int) -> tuple[int, int]:
    covered, unbroken_from = history.call("consolidate/coverage", episode=episode)[
        "covered_positions"
    ].rows()[0]
    return covered, unbroken_from


def _require_unchanged(file: Path, plain: Path) -> bool:
    """Check a ledger by its seal, or one of version 1 by the hash beside it. Returns whether it has a seal."""
    intact = seal.is_intact(plain)
    if intact is False:
        raise InputError(f"{file}: damaged, as it differs from its own checksum. Restore it from a copy.")
    if intact is None and (hashes := listed_hashes(file)) and sha256(file) not in hashes:
        raise InputError(
            f"{file}: damaged, as it differs from the hash that epmill kept beside it. Restore it from a copy."
        )
    return bool(intact)
