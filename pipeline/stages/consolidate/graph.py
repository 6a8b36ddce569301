"""Graph mode: each thing as it was last seen, and what lasted of it. docs/semantic-memory.md has the promises.

- A thing has a key, by which it is followed through time. The top state is one.
- A role is the one node under an attribute of a thing or a role, such as `pose`. Its facts last on whatever node.
- A part is any other node, such as a wheel. It is never matched with a node of another episode.

Roles and parts are written as they were when their thing was last seen. One that several things share is one LTI
for each such episode. If it holds things itself, as a `world` does, a thing that has left loses its link to it.
"""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import NamedTuple

from ...core.history import History
from ...core.relation import Relation
from ...core.runner import Call
from ...settings.consolidation import Consolidation
from .ledger import Coverage, Ledger
from .old_ledgers import give_identities
from .sightings import Homes, choose_keys, sightings_of

Explain = Callable[[Relation], Relation]
"""Gives the `reasons` of some windows, once the ledger is judged."""


class Followed(NamedTuple):
    """The calls of the stages that follow objects through a history."""

    homes: Call
    sightings: Call
    objects: Call
    facts: Call


def observe(ledger: Ledger, history: History, settings: Consolidation, coverage: Coverage) -> Explain:
    everything = settings.min_support is not None or settings.max_gap > 0
    followed = follow(ledger, history, settings, coverage, everything=everything)
    snapshots = history.call(
        "consolidate/snapshots",
        **followed.homes.take("attributes"),
        **followed.sightings.take("sightings", "kind_rules"),
        **followed.objects.take("followed_objects"),
        **followed.facts.take("fact_spans", "fact_windows"),
        **_parameters(ledger, history, settings, coverage),
        max_gap=settings.max_gap,
        min_support=settings.min_support,
    )
    recognised = followed.objects["recognised_objects"]
    ledger.add(history, coverage, snapshots["observed_objects"], snapshots["observed_facts"], recognised)
    return partial(explain, ledger, history, settings, followed, snapshots["shown_objects"])


def follow(
    ledger: Ledger, history: History, settings: Consolidation, coverage: Coverage, *, everything: bool
) -> Followed:
    """Follow the objects that may have lasted, or `everything`."""
    history.workspace.step("Telling things apart")
    homes = Homes.of(history, settings)
    ledger.keys = choose_keys(homes, ledger.keys, settings.key)
    if ledger.lacks_identities:
        give_identities(ledger, history, settings)
    sightings = sightings_of(homes, ledger.keys, ledger.naming.marks_of(history)["own_ltis"])
    history.workspace.step("Finding what lasted")
    objects = history.call(
        "consolidate/objects",
        **homes.stage.take("stay_paths", "slots", "attributes"),
        **sightings.take("sightings", "kind_rules"),
        **ledger.tables,
        **_parameters(ledger, history, settings, coverage),
        everything=everything,
    )
    facts = _facts(history, sightings, objects, objects["followed_windows"], objects["followed_sightings"])
    return Followed(homes.stage, sightings, objects, facts)


def explain(
    ledger: Ledger,
    history: History,
    settings: Consolidation,
    followed: Followed,
    aliases: Relation,
    windows: Relation,
) -> Relation:
    facts = _facts(history, followed.sightings, followed.objects, windows, followed.sightings["sightings"])
    return history.call(
        "consolidate/reasons",
        **followed.homes.take("attributes"),
        **facts.take("fact_spans"),
        **ledger.judged.take("ledger", "written_objects"),
        chosen_windows=windows,
        aliases=aliases,
        threshold=settings.threshold,
        by_context=bool(settings.by),
    )["reasons"]


def _facts(history: History, sightings: Call, objects: Call, windows: Relation, owners: Relation) -> Call:
    taken = sightings.take("sightings") | objects.take("followed_objects")
    return history.call("consolidate/facts", **taken, chosen_windows=windows, owners=owners)


def _parameters(
    ledger: Ledger, history: History, settings: Consolidation, coverage: Coverage
) -> dict[str, object]:
    return {
        **{name: asdict(coverage)[name] for name in ("family", "shift", "covered")},
        # An episode that the user names overrules what the ledger saw after it.
        "trusted": coverage.trusted if settings.at is None else 0,
        "at": history.episodes if settings.at is None else history.position_of(settings.at),
        "threshold": settings.threshold,
        "namespace": ledger.namespace,
    }
