"""The kinds and features that the paths of --key name.

`handle` is for every kind with that constant, `tag.code` for the sets whose members have that path,
`objects.object.serial` for that kind alone, and `property` for every set with that branch.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from ...errors import SettingsError
from ...text.graphs import unescaped
from ...text.patterns import Pattern
from .kinds import Kind, has_several

_DEEPEST_FEATURE = 3


def features_named(paths: Sequence[str], kinds: Sequence[Kind]) -> tuple[dict[str, list[str]], list[str]]:
    """The features of each kind, and the paths that name none.

    A path is a feature, such as `tag.code`, after as much of the kind's own path as the user cares to give.
    """
    found: defaultdict[str, set[str]] = defaultdict(set)
    unmatched = []
    for path in paths:
        # An attribute's own name comes first, though it holds a dot.
        matches = list(_matches([path], kinds))
        with suppress(SettingsError):
            steps = Pattern.parse(f".{path.lstrip('.')}").steps
            matches = matches or list(_matches(list(map(str, steps)), kinds))
        unmatched += [] if matches else [path]
        # In `tag.code`, the tag is a part of what has the key. In `shelf.item.handle`, the item has it.
        best = min((rank for rank, *_ in matches), default=None)
        for rank, kind, feature in matches:
            if rank == best or "." not in path:
                found[kind].add(feature)
    return {kind: sorted(features) for kind, features in found.items()}, unmatched


def _matches(names: list[str], kinds: Sequence[Kind]) -> Iterator[tuple[tuple[bool, int], str, str]]:
    for kind in kinds:
        several = has_several([kind])
        own = [_text(step) for step in (kind.kind.removesuffix(f".{kind.step}"), kind.step)]
        for depth in range(1, min(len(names), _DEEPEST_FEATURE if several else 1) + 1):
            above = names[:-depth][-2:]
            feature = _feature(kind, names[-depth:], kinds, may_be_a_branch=several and depth == 1)
            if feature and above == own[2 - len(above) :]:
                yield (not several, depth), kind.kind, feature


def _feature(kind: Kind, names: list[str], kinds: Sequence[Kind], *, may_be_a_branch: bool) -> str | None:
    name, *rest = names
    if not rest and (step := next((each for each in kind.constants if _text(each) == name), None)):
        return f".{step}"
    for child in kinds:
        if child.kind == f"{kind.step}.{child.step}" and _text(child.step) == name:
            below = (
                _feature(child, rest, kinds, may_be_a_branch=False)
                if rest
                else ""
                if may_be_a_branch
                else None
            )
            return None if below is None else f".{child.step}{below}"
    return None


def _text(step: str) -> str:
    return unescaped(step[1:-1]) if step.startswith("|") else step
