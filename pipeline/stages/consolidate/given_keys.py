"""The kinds and features that the paths of --key name."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from ...errors import SettingsError
from ...text.graphs import unescaped
from ...text.patterns import Pattern
from .candidate_keys import Kind

_DEEPEST_FEATURE = 3


def features_named(
    paths: Sequence[str], kinds: dict[str, Kind]
) -> tuple[dict[str, dict[str, bool]], list[str]]:
    """For each kind, its features and whether each is a reference; and the paths that name none.

    A path is a feature, such as `tag.code`, after as much of the kind's own path as the user cares to give.
    """
    found: defaultdict[str, dict[str, bool]] = defaultdict(dict)
    unmatched = []
    for path in paths:
        # An attribute's own name comes first, though it holds a dot.
        matches = list(_matches([path], kinds))
        with suppress(SettingsError):
            matches = matches or list(
                _matches([str(step) for step in Pattern.parse(f".{path.lstrip('.')}").steps], kinds)
            )
        unmatched += [] if matches else [path]
        # In `tag.code`, the tag is a part of what has the key. In `shelf.item.handle`, the item has it.
        best = min((rank for rank, *_ in matches), default=None)
        for rank, kind, feature, is_reference in matches:
            if rank == best or "." not in path:
                found[kind][feature] = is_reference
    return found, unmatched


def _matches(names: list[str], kinds: dict[str, Kind]) -> Iterator[tuple[tuple[bool, int], str, str, bool]]:
    for kind in kinds.values():
        several = kind.is_set or kind.is_chain
        own = [_text(step) for step in (kind.kind.removesuffix(f".{kind.step}"), kind.step)]
        for depth in range(1, min(len(names), _DEEPEST_FEATURE if several else 1) + 1):
            above = names[:-depth][-2:]
            if above != own[2 - len(above) :] or not (steps := _followed(kind, names[-depth:], kinds)):
                continue
            holder, feature = steps[-1][0], "".join(f".{step}" for _, step in steps)
            is_constant = steps[-1][1] in holder.constants
            is_part = f"{holder.step}.{steps[-1][1]}" in kinds
            if is_constant or (several and (depth == 1 or not is_part)):
                yield (not several, depth), kind.kind, feature, not (is_constant or is_part)


def _followed(kind: Kind, names: list[str], kinds: dict[str, Kind]) -> list[tuple[Kind, str]] | None:
    """Each step of a feature, with the kind that has it."""
    steps = []
    holder: Kind | None = kind
    for name in names:
        step = holder and next((step for step in holder.attributes if _text(step) == name), None)
        if not holder or not step:
            return None
        steps.append((holder, step))
        holder = kinds.get(f"{holder.step}.{step}")
    return steps


def _text(step: str) -> str:
    return unescaped(step[1:-1]) if step.startswith("|") else step
