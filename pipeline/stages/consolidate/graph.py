"""Graph mode: objects, as they were last seen, and what lasted of them. docs/consolidation.md has the rules."""

from ...core.history import History
from ...core.scope import Scope, Use
from ...settings.consolidation import Consolidation
from .identity import Identifier, homes_of
from .ledger import Coverage, Ledger


def observe(
    ledger: Ledger, history: History, settings: Consolidation, coverage: Coverage, *, explaining: bool = False
) -> Scope:
    """Add an input to the ledger. The scope that is returned has its sightings and its followed objects."""
    everything = settings.min_support is not None
    followed = follow(ledger, history, settings, coverage, everything=everything, explaining=explaining)
    observed = followed.given("verdicts", parties=Use("fact_parties"))["judged_facts"]
    facts = followed.given("accumulated", observed_facts=observed)["accumulated_facts"]
    objects = followed.given("relations", facts=facts, parties=Use("relation_parties"))["judged_objects"]
    ledger.replace(objects, facts)
    return followed


def follow(
    ledger: Ledger,
    history: History,
    settings: Consolidation,
    coverage: Coverage,
    *,
    everything: bool,
    explaining: bool = False,
) -> Scope:
    """A scope with the models of `sql/facts/`, for the objects that lasted, or for `everything`."""
    space = history.workspace
    at = history.episodes if settings.at is None else history.position_of(settings.at)
    space.step("Telling objects apart")
    salt = f"{coverage.run} {coverage.last_covered}"
    # What a ledger or smem knows may be seen for a moment only, and an explanation may be of any window.
    moments_matter = everything or explaining or settings.smem or not ledger.is_blank
    identifier = Identifier(
        homes_of(history.scope),
        salt,
        architecture=settings.architecture,
        threshold=1 if moments_matter else settings.threshold,
    )
    if ledger.lacks_identities:
        _give_identities(ledger, identifier, settings)
    identified, ledger.keys = identifier.identified(ledger.keys, settings.key)
    unmatched = identifier.unmatched
    message = f"{history.origin.name} has no attribute to match {', '.join(map(repr, unmatched))}."
    space.note("unmatched_names", len(unmatched), message)

    space.step("Finding what lasted")
    sightings = identified["sightings"]
    if settings.smem:
        sightings = identified.given("marks", unmarked=sightings, **ledger.tables)["marked_sightings"]
    followed = identified.given(
        "followed",
        **ledger.tables,
        sightings=sightings,
        owners=Use("followed_sightings"),
        chosen_windows=Use("followed_windows"),
        targets=sightings,
        examined=Use("keyless_objects"),
        asked=Use("all_features"),
        examined_intervals=Use("intervals_near_examined"),
        at=at,
        everything=everything,
        threshold=settings.threshold,
        max_gap=settings.max_gap,
        min_support=settings.min_support,
        namespace=ledger.namespace,
        salt=salt,
        run=coverage.run,
        family=coverage.family,
        covered=coverage.covered,
        # An episode that the user names overrules what the ledger saw after it.
        trusted=coverage.trusted if settings.at is None else 0,
    )
    return (
        followed
        if followed["keyless_objects"].count()
        else followed.given("keyed", object_looks=Use("no_looks"))
    )


def _give_identities(ledger: Ledger, identifier: Identifier, settings: Consolidation) -> None:
    """A ledger of version 1 has no keys. It takes the input's, and its own facts show those of any other kind."""
    keys = identifier.identified({}, settings.key).keys
    rows = ledger.scope.given("first_ledger")
    episode = rows.given(
        "episode",
        spans=rows["ledger_span"],
        symbols=rows["ledger_symbols"],
        wmes=rows["ledger_wmes"],
        intervals=rows["ledger_intervals"],
    )
    own = Identifier(homes_of(episode), "ledger", architecture=settings.architecture)
    identified, ledger.keys = own.identified(keys, settings.key)
    objects = identified.given("first_ledger", ledger_nodes=rows["ledger_nodes"])["upgraded_objects"]
    ledger.replace(objects, ledger.tables["known_facts"])
