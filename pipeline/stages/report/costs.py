"""The bytes of a run's rows, on which every figure of the report rests."""

from ...core.clock import taken_by
from ...core.history import History
from ...core.runner import Call

_RELATIONS = ("run_measures", "wme_costs", "symbol_costs", "slot_costs", "slot_paths", "path_additions")
_BUCKETS = 120
_DEEPEST_PATH = 32


class Costs:
    def __init__(self, history: History) -> None:
        if history["intervals"].kind == "view":
            decoded = history.call("report/decoded")["decoded_intervals"]
            history = History(history.origin, history.clock, **history.tables | {"intervals": decoded})
        self.history = history
        self._stage = history.call(
            "report/costs",
            buckets=min(_BUCKETS, history.episodes),
            deepest=_DEEPEST_PATH,
            # A file that epmill wrote has its rows joined across restarts.
            restarts_cost=not (is_measured(history) and history.origin.lineage[1:]),
        )
        self.bytes: int = self._stage["path_additions"].aggregate("sum(bytes)")[0]
        """Of the whole run, as modelled."""

    def call(self, stage: str, /, **given: object) -> Call:
        """Call a stage with what is `given`, and with what it takes of `sql/report/costs` and of the history."""
        costs = taken_by(stage, _RELATIONS, self._stage.__getitem__)
        return self.history.call(stage, **costs, **given)


def is_measured(history: History) -> bool:
    """Whether the run is all that a database holds, so that the file's size is its own."""
    return history.origin.recording in ("soar", "jsoar") and not history.origin.applied
