"""What the jobs return. Each is a plain dict, with the keys that JSON has."""

from typing import Literal, NotRequired, TypedDict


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


class AgentAccount(TypedDict):
    """What an agent's rules show. A path that ends in ** has all below it."""

    asks: list[str]
    reads: list[str]
    summary: list[str]
    """The same in words: a sentence for what it asks, and one for what it reads."""


class Promised(TypedDict):
    agent: NotRequired[AgentAccount]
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
    ended_by_world: int
    bytes: int


class RetrievalDifference(TypedDict):
    number: int
    cue: str
    new_cue: str | None
    """The second twin's, if it is another."""
    old_answer: str
    new_answer: str
    old_episode: int | None
    new_episode: int | None
    only_old: list[str]
    only_new: list[str]
    """What one episode has that the other lacks, as PATH=VALUE or a link's PATH."""
    same_content: bool


class ActionDifference(TypedDict):
    action: int
    """Its number, from 1."""
    old: str | None
    new: str | None
    """None for a twin that had ended or fallen silent."""
    only_old: list[str]
    only_new: list[str]
    old_decision: int
    new_decision: int
    cause: Literal["retrieval", "order", "smem", "agent"]
    """With `agent`, the two sides are two runs on the old memory."""
    retrieval: RetrievalDifference | None
    latest_retrieval: RetrievalDifference | None
    """The first retrieval that differed before the action, and the last if that is another."""


class Twins(Noted):
    same: bool
    """Whether the twins did the same, and some retrieval got an episode of the memory given."""
    compared: str
    """What the actions are: commands, or operators."""
    actions: int
    """How many were equal."""
    decisions: int
    retrievals: int
    old_retrievals: int
    first_difference: ActionDifference | None
