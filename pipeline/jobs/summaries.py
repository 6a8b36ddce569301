"""What summary.json holds, and `run` and `run_many` return."""

from typing import NotRequired, TypedDict

from ..results import Consolidated, ConsolidationCounts, Eviction, Kept, Note, Noted, Size
from ..stages.report.figures import Digest


class Input(TypedDict):
    name: str
    format: str
    sha256: str
    journals: NotRequired[dict[str, str]]
    """The SHA-256 of a `-wal` or `-journal` that was read with it."""


class Listing(TypedDict):
    format: str
    version: int
    files: dict[str, str]
    """The SHA-256 of each file of the output."""


class Summary(Listing, Noted):
    """A run's summary.json."""

    input: Input
    before: Size
    after: Kept
    eviction: Eviction
    consolidation: ConsolidationCounts | None
    settings: dict[str, object]
    ledger: NotRequired[str]
    """The ledger that it went on from."""
    growth: NotRequired[Digest]
    skipped: NotRequired[bool]
    """Whether --resume found it finished."""


class SweptRun(TypedDict, total=False):
    """One run of a sweep: its `path`, and either its `error` or the rest."""

    path: str
    error: str
    input: Input
    before: Size
    after: Kept
    eviction: Eviction
    consolidation: ConsolidationCounts | None
    ledger: str
    growth: Digest
    skipped: bool
    notes: dict[str, Note]


class SweepSummary(Listing):
    """A sweep's summary.json."""

    failed: int
    min_runs: int
    runs: dict[str, SweptRun]
    consolidation: NotRequired[Consolidated]
