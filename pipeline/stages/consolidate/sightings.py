"""Which thing, role or part each node of a history is."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ...core.history import History
from ...core.relation import Relation
from ...core.runner import Call
from ...settings.consolidation import Consolidation
from ..history.reach import node_presence
from .given_keys import features_named
from .keys import Keys, keys_of
from .kinds import Kind, families, has_several
from .sample import Row, Sample


class Homes(NamedTuple):
    history: History
    stage: Call
    families: list[list[Kind]]

    @classmethod
    def of(cls, history: History, settings: Consolidation) -> "Homes":
        stage = history.call("consolidate/homes", presence=node_presence(history))
        kinds = (Kind(*row) for row in stage["kinds"].rows())
        return cls(
            history, stage, families(k for k in kinds if settings.architecture or not k.is_under_an_operator)
        )

    def features(self, asked: dict[str, Sequence[str]], *, sampling: bool) -> Call:
        rows = [
            {"kind": kind.kind, "family": number, "steps": steps}
            for number, family in enumerate(self.families)
            for kind in family
            for steps in asked.get(kind.kind, ())
        ]
        taken = self.stage.take("homes", "slots", "attributes")
        return self.history.call("consolidate/features", **taken, asked=rows, sampling=sampling)


def choose_keys(homes: Homes, known: Keys, wanted: Sequence[str]) -> Keys:
    """The keys that are `known` from a ledger stand, but for those that the user `wanted` otherwise."""
    history = homes.history
    given, unmatched = features_named(wanted, [kind for family in homes.families for kind in family])
    message = (
        f"{history.origin.name} has no constant or branch to match --key {', '.join(map(repr, unmatched))}."
    )
    history.workspace.note("unmatched_names", len(unmatched), message)
    known = {name: key for name, key in known.items() if key.features}
    asked: dict[str, Sequence[str]] = {
        kind.kind: [""] if has_several(family) or kind.kind in given | known else ["."] * bool(kind.names)
        for family in homes.families
        for kind in family
    }
    rows = defaultdict(list)
    for row in map(Row._make, homes.features(asked, sampling=True)["sampled_features"].rows()):
        rows[row.family].append(row)
    keys = dict(known)
    for number, family in enumerate(homes.families):
        keys |= keys_of(family, Sample(rows[number]), known, given)
    return keys


def sightings_of(homes: Homes, keys: Keys, own_ltis: Relation) -> Call:
    features = homes.features({name: key.features for name, key in keys.items()}, sampling=False)
    return homes.history.call(
        "consolidate/sightings",
        **homes.stage.take("homes", "kinds", "attributes"),
        key_spans=features["key_spans"],
        own_ltis=own_ltis,
        populations=[{"kind": name, "population": key.population} for name, key in keys.items()],
        last=homes.history.episodes,
    )
