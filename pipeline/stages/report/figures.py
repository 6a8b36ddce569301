"""The shapes of a report's figures. The docstring of jobs.report.Report says what each means."""

from typing import NotRequired, TypedDict, TypeVar, cast

from ...core.relation import Relation
from ...results import Counts

T = TypeVar("T")


class Totals(Counts):
    missing_episodes: int
    bytes: int
    fixed_bytes: int
    measured: bool
    recent_episodes: int
    bytes_per_episode: float
    wmes_per_episode: float
    changes_per_episode: float
    budget: int | None
    budget_episode: int | None
    trials: int
    episodes_per_trial: float
    bytes_per_trial: float
    fragment_wmes: int
    fragment_bytes: int
    faded_episodes: NotRequired[int]
    """Left out of every other figure. Only a summary of an earlier release lacks it."""


class PathCost(TypedDict):
    path: str
    kind: str
    bytes: int
    share: float
    recent_share: float
    intervals: int
    wmes: int
    symbols: int
    distinct_values: int


class Subtree(TypedDict):
    path: str
    parent: str | None
    step: str
    depth: int
    bytes: int
    share: float
    recent_share: float
    bytes_per_episode: float
    paths: int


class Size(TypedDict):
    episode: int
    bytes: int


class Moment(Size):
    intervals: int
    wmes: int
    symbols: int
    present: int
    churn: float


class SubtreeSize(Size):
    path: str | None


class Saving(TypedDict):
    """What an export would lose without one name, and the largest subtree that it heads."""

    path: str
    exclude: str
    saved_bytes: int
    share: float
    also_removes: list[str]


class Recommendation(Saving):
    """An exclusion that the agent cannot notice, as a line for the agent and as a flag."""

    agent_line: str | None
    flag: str


class Needed(Saving):
    """A costly name that must stay."""

    why: str


class Usable(TypedDict):
    """How much of a subtree the agent can ever ask by or read."""

    path: str
    parent: str | None
    bytes: int
    share: float
    usable_bytes: int
    usable_share: float


class Advice(TypedDict):
    """What follows from an agent's rules."""

    agent: str
    summary: list[str]
    usable: list[Usable]
    recommendations: list[Recommendation]
    needed: list[Needed]


class Fragments(TypedDict):
    wmes: int
    reachable_wmes: int
    bytes: int
    saved_bytes: int


class Trial(TypedDict):
    trial: int
    first_episode: int
    last_episode: int
    episodes: int


class CurvePoint(TypedDict):
    """The mean length of some `trials`, from this one on."""

    trial: int
    trials: int
    episodes: float


class Learning(TypedDict):
    """The mean length of the first and of the last `tenth` of the trials."""

    trials: int
    tenth: int
    early: float
    late: float


class Operator(TypedDict):
    operator: str
    selected: int
    added: int
    removed: int
    bytes: int


class OperatorChange(TypedDict):
    operator: str
    path: str
    added: int
    removed: int
    times_added: int
    times_removed: int
    bytes: int


class LengthBand(TypedDict):
    at_least: int
    windows: int


class Threshold(TypedDict):
    threshold: int
    wmes: int


class LongWindow(TypedDict):
    path: str
    first_episode: int
    last_episode: int


class ConsolidatedPath(TypedDict):
    steps: str
    step: str
    parent: str | None
    depth: int
    objects: int
    facts: int
    links_to: list[str]


class Digest(TypedDict):
    """What a comparison needs of a run. summary.json holds it, as `growth`."""

    totals: Totals
    paths: list[PathCost]
    subtrees: list[Subtree]
    savings: list[Saving]
    recommendations: list[Recommendation]
    usable: list[Usable]
    """Of the subtrees at the top. Empty without --agent."""
    timeline: list[Size]
    curve: list[CurvePoint]
    learning: Learning


class Growth(TypedDict):
    name: str
    totals: Totals
    paths: list[PathCost]
    subtrees: list[Subtree]
    subtree_timeline: list[SubtreeSize]
    timeline: list[Moment]
    forecast: list[Size]
    savings: list[Saving]
    advice: Advice | None
    """None without --agent."""
    fragments: Fragments | None
    trials: list[Trial]
    curve: list[CurvePoint]
    learning: Learning
    operators: list[Operator]
    """Empty unless the run was recorded with `phase selection`."""
    operator_changes: list[OperatorChange]
    lengths: list[LengthBand]
    thresholds: list[Threshold]
    long_windows: list[LongWindow]


def rows(relation: Relation, shape: type[T]) -> list[T]:
    """A model's rows, with the columns that one of these shapes has."""
    return [cast(T, {name: row[name] for name in shape.__annotations__}) for row in relation.records()]
