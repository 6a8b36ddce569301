"""The ledger: every fact that has qualified, over all the runs and nights that it has seen."""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import duckdb

from ..core import seal
from ..core.history import History
from ..core.receipts import listed_hashes, sha256
from ..core.snapshots import unpacked
from ..core.store import literal_path, view_parquet
from ..core.workspace import Session, Workspace
from ..errors import InputError
from ..settings.consolidation import Consolidation
from .naming import Naming

FORMAT = "epmill-ledger"
VERSION = 2

_BATCH = 100_000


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


@dataclass(frozen=True, kw_only=True)
class Coverage:
    """Where an input stands in the ledger."""

    run: int
    family: int
    last_covered: int = 0
    """The last episode that the ledger has seen."""
    covered: int = 0
    """Its position."""
    lost: int = 0
    """The same, if the input lacks some episodes that the ledger saw."""
    unscanned: int = 0


class Ledger:
    """The ledger's header. Its rows are the tables of `sql/ledger/tables.sql`, in the main schema."""

    def __init__(self, workspace: Workspace, settings: Consolidation) -> None:
        self.workspace = workspace
        self.mode = settings.mode
        self.namespace = settings.namespace or "epmill"
        self.runs: list[Run] = []
        self.naming = Naming(workspace=workspace)
        self._file = settings.ledger
        with workspace.session() as session:
            session.run("ledger/tables")
            if settings.ledger:
                self._open(session, settings.ledger, settings)
            if self.mode == "graph":
                session.run("ledger/add_top", namespace=self.namespace)
        # Two inputs of one job are two runs, however alike.
        self._unmet = list(range(1, len(self.runs) + 1))

    @property
    def run_names(self) -> list[str]:
        return [run.name for run in self.runs]

    def meet(self, recorded: History, history: History) -> Coverage:
        """Enter an input, given before and after the filters, as a new run or as more of a known one."""
        self.naming.meet(recorded)
        number = self._recognise(recorded)
        if number is None:
            number = len(self.runs) + 1
            coverage, episodes = Coverage(run=number, family=number), 0
        else:
            self._unmet.remove(number)
            seen = self.runs[number - 1]
            with history.session() as session:
                covered = session.value("ledger/coverage", episode=seen.last_episode)
            coverage = Coverage(
                run=number,
                family=seen.family,
                last_covered=seen.last_episode,
                covered=covered,
                lost=covered if covered < seen.episodes else 0,
                unscanned=seen.unscanned,
            )
            episodes = seen.episodes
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
            )
            self.runs[number - 1 : number] = [entry]
        return coverage

    def set_unscanned(self, number: int, episodes: int) -> None:
        self.runs[number - 1] = replace(self.runs[number - 1], unscanned=episodes)

    def follow_renumbering(self, number: int, kept: History, numbering: str) -> None:
        """Cover a run under its new numbers too. `kept` is the history that was renumbered."""
        self.runs.append(replace(self.runs[number - 1], numbering=numbering, last_episode=kept.episodes))
        with kept.session() as session:
            session.run("ledger/renumber", run=number, renumbered=len(self.runs))

    def save(self, file: Path) -> None:
        header = {"format": FORMAT, "version": VERSION, "mode": self.mode, "namespace": self.namespace}
        runs = [asdict(run) for run in self.runs]
        text = json.dumps({**header, "runs": runs, "naming": self.naming.to_keep(), **seal.BLANK})
        with self.workspace.session() as session:
            for first in range(1, session.value("ledger/number") + 1, _BATCH):
                session.run("ledger/gather_clues", first=first, last=first + _BATCH - 1)
            session.run("ledger/save", file=str(file), header=text, run_names=self.run_names)
        seal.seal(file)

    def _recognise(self, recorded: History) -> int | None:
        origin = recorded.origin
        for number in reversed(self._unmet):
            seen = self.runs[number - 1]
            if seen.numbering == origin.numbering:
                found = recorded.fingerprint(seen.last_episode)
                if found in seen.fingerprints or (found is None and seen.run == origin.run):
                    return number
        numberings = {seen.numbering for seen in self.runs if seen.run == origin.run}
        if numberings and origin.numbering not in numberings:
            raise InputError(
                f"{self._file}: {origin.name} was renumbered, so the ledger's episode numbers do not fit it. "
                "Use the ledger that `epmill run --renumber` wrote beside it, or none."
            )
        if self._unmet:
            message = (
                f"{origin.name} is a new run to {self._file}, so objects are matched by their keys alone."
            )
            self.workspace.note("new_runs", 1, message)
        return None

    def _open(self, session: Session, file: Path, settings: Consolidation) -> None:
        remedy = "Give the ledger.parquet of an earlier run."
        if not file.is_file():
            raise InputError(f"{file}: no such file. {remedy}")
        plain = unpacked(self.workspace, file)
        sealed = _require_unchanged(file, plain)
        try:
            header = json.loads(session.value("ledger/header", file=literal_path(plain)))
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
            view_parquet(session, plain, "stored_ledger")
            numbered = session.value("ledger/open")
        except (duckdb.Error, LookupError, TypeError, ValueError) as error:
            raise InputError(f"{file}: not a ledger, or a damaged one. {remedy}") from error
        for name, given, kept in (
            ("mode", settings.mode, mode),
            ("namespace", settings.namespace, namespace),
        ):
            if given not in (None, kept):
                raise InputError(f"{file} was written with --{name} {kept}. Use that, or no ledger.")
        if numbered and not settings.smem:
            raise InputError(f"{file} refers to numbered LTIs of an smem database. Give that with --smem.")
        self.namespace = namespace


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
