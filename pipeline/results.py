"""What the jobs return. Each is a plain dict, with the keys that JSON has."""

from typing import Any, TypedDict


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


class Consolidated(ConsolidationCounts):
    notes: dict[str, dict[str, Any]]
