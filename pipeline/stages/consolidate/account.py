"""What a user is told of a judged ledger: how things were told apart, and where most facts came from."""

from collections import Counter, defaultdict

from ...results import KindCounts, SubtreeFacts
from ...text.display import path_of
from .ledger import Ledger

_SUBTREES = 5
# A subtree is named by its parts if it has over half of all facts, or one part has nearly all of its own.
_TOO_LARGE, _NEARLY_ALL = 0.5, 0.8

Parts = tuple[str, ...]


def kinds_of(ledger: Ledger) -> list[KindCounts]:
    """Every kind but the roles, those with most objects first."""
    written = {kind: counts for kind, *counts in ledger.judged["objects_by_kind"].rows()}
    kinds: list[KindCounts] = []
    for key in ledger.keys.values():
        objects, kept_apart = written.get(key.kind, (0, 0))
        kinds.append(
            {
                "kind": path_of(key.kind),
                "path": path_of(key.steps),
                "key": [feature[1:] for feature in key.features],
                "evidence": key.evidence,
                "objects": objects,
                "kept_apart": kept_apart,
            }
        )
    return sorted(kinds, key=lambda each: (-each["objects"], each["path"], each["kind"]))


def largest_subtrees(ledger: Ledger) -> list[SubtreeFacts]:
    """The subtrees with most facts. None lies within another."""
    sizes: Counter[Parts] = Counter()
    below: defaultdict[Parts, set[Parts]] = defaultdict(set)
    for _, steps, _, facts, _ in ledger.judged["facts_by_path"].rows():
        parts = tuple(steps[: steps.index(".**")] if ".**" in steps else steps)
        sizes[()] += facts
        for depth in range(1, len(parts) + 1):
            sizes[parts[:depth]] += facts
            below[parts[: depth - 1]].add(parts[:depth])
    found, waiting = [], list(below[()])
    for parts in waiting:
        largest = max((sizes[each] for each in below[parts]), default=0)
        in_parts = sum(sizes[each] for each in below[parts])
        is_large = sizes[parts] > _TOO_LARGE * sizes[()] and in_parts >= _NEARLY_ALL * sizes[parts]
        # Along a list, every step would hold nearly all.
        repeats = any(each[-1] == parts[-1] for each in below[parts])
        if below[parts] and not repeats and (is_large or largest >= _NEARLY_ALL * sizes[parts]):
            waiting += below[parts]
        elif sizes[parts]:
            found.append(parts)
    found.sort(key=lambda parts: (-sizes[parts], parts))
    return [
        {"path": path_of("".join(parts)), "facts": sizes[parts], "share": sizes[parts] / sizes[()]}
        for parts in found[:_SUBTREES]
    ]
