"""One history from two that share no episode: what restoring and appending both come to."""

from ...core.clock import Clock
from ...core.history import TABLES, History, joined


def merged(first: History, second: History, stage: str, **settings: object) -> History:
    """Nodes keep their numbers. Symbols and WMEs are matched by content, as the engines reuse their numbers."""
    sides = {
        f"{side}_{name}": history.scope[name]
        for side, history in (("first", first), ("second", second))
        for name in ("spans", "deliberate", "symbols", "wmes", "ltis", "dated_intervals", "public_trials")
    }
    times = first.workspace.scope.given("merge", **sides)
    marks = None
    if first.clock.faded or second.clock.faded:
        faded = {"first_marks": first.scope["faded_spans"], "second_marks": second.scope["faded_spans"]}
        marks = times.given("fade", **faded)["both_faded_marks"]
    clock = Clock(first.workspace, times["merged_ranges"], times["merged_trial_starts"], marks)
    both = clock.scope.given("merge", **sides)
    tables = {name: both[f"merged_{name}"] for name in TABLES if name != "intervals"}
    intervals, _ = joined(both, both["merged_pieces"])
    return History(first.origin.after(stage, **settings), clock, intervals=intervals, **tables)
