"""A ledger of version 1 has no keys, so its things are found again in its own facts."""

from ...core.clock import Clock
from ...core.history import History
from ...settings.consolidation import Consolidation
from .ledger import Ledger
from .sightings import Homes, choose_keys, sightings_of


def give_identities(ledger: Ledger, history: History, settings: Consolidation) -> None:
    """It takes the keys of the input, and its facts, read as one episode, show those of any other kind."""
    space = history.workspace
    rows = space.call("consolidate/ledger_1_episode", **ledger.tables)
    tables = {name: rows[f"ledger_{name}"] for name in ("symbols", "wmes", "intervals")}
    episode = History(history.origin, Clock(space, rows["ledger_span"]), **history.tables | tables)
    homes = Homes.of(episode, settings)
    ledger.keys = choose_keys(homes, ledger.keys, ()) | ledger.keys
    sightings = sightings_of(homes, ledger.keys, space.empty("node, lo, hi, name varchar"))
    ledger.tables["known_objects"] = space.call(
        "consolidate/ledger_1_things",
        **rows.take("ledger_nodes"),
        **sightings.take("joined_sightings"),
        known_objects=ledger.tables["known_objects"],
    )["identified_objects"]
    ledger.lacks_identities = False
