"""What the jobs return. Each is a plain dict, with the keys that JSON has."""

from typing import NotRequired, TypedDict


class KindCounts(TypedDict):
    """How the objects of one kind were told apart."""

    kind: str
    path: str
    key: list[str]
    """Empty if nothing tells them apart."""
    evidence: str
    objects: int
    kept_apart: int
    """How many of those have no key, or share one, and so may be a thing that was seen before."""


class SubtreeFacts(TypedDict):
    path: str
    facts: int
    share: float


class ConsolidationCounts(TypedDict):
    mode: str
    objects: int
    facts: int
    added: int
    removed: int
    superseded: int
    retracted: int
    skipped: dict[str, int]
    kinds: list[KindCounts]
    subtrees: list[SubtreeFacts]


class Note(TypedDict):
    count: int
    messages: list[str]


class Noted(TypedDict):
    notes: dict[str, Note]
    """All that was skipped, repaired or rounded, by kind."""


class Consolidated(ConsolidationCounts, Noted):
    """A script."""


class Counts(TypedDict):
    episodes: int
    first_episode: int
    last_episode: int
    symbols: int
    wmes: int
    intervals: int


class Size(Counts):
    bytes: int


class Kept(Size):
    """`bytes` is the size of compacted.db, or without one of the store."""

    store_bytes: int


class Written(Size, Noted):
    """A store or an export."""


class Promised(TypedDict):
    faded: NotRequired[int]
    """How many of the episodes that stay are faded, if any are."""
    promise: NotRequired[str]
    """What the agent's cues can rely on, and what they cannot, if any are known."""


class Eviction(Promised):
    evicted: int
    rules: dict[str, int]
    """How many episodes each rule keeps by itself."""
    earlier_archives: int
    """How many archives of earlier nights the archive holds."""


class Evicted(Written, Eviction):
    """A store of what was kept."""


class Plan(Promised, Noted):
    episodes: int
    kept: int
    rules: dict[str, int]
    bytes: int
    long_windows_vanishing: int
    long_windows_not_in_script: int


class Recorded(TypedDict):
    episodes: int
    trials: int
    decisions: int
    """In all trials together."""
    halted: int
    """In how many trials the agent stopped by itself."""
    bytes: int
