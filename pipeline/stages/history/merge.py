"""One history from two that share no episode: what restoring and appending both come to."""

from ...core.clock import Clock
from ...core.history import History, joined
from ...core.relation import Relation


def merged(first: History, second: History, stage: str, **settings: object) -> History:
    """Nodes keep their numbers. Symbols and WMEs are matched by content, as the engines reuse their numbers."""
    workspace = first.workspace

    def sided(name: str) -> Relation:
        return workspace.union(first[name].select("1 as side, *"), second[name].select("2 as side, *"))

    trial_starts = sided("trial_spans").select(
        "trial, min(first_episode) over (partition by trial) as first_episode"
    )
    marks = sided("faded_spans") if first.clock.faded or second.clock.faded else None
    clock = Clock(workspace, sided("spans"), trial_starts, marks)
    both = clock.call(
        "history/merge",
        side_ranges=sided("spans"),
        side_symbols=sided("symbols"),
        side_wmes=sided("wmes"),
        side_intervals=sided("dated_intervals"),
        side_ltis=sided("ltis"),
    )
    return History(
        first.origin.after(stage, **settings),
        clock,
        deliberate=sided("deliberate").select("distinct episode"),
        intervals=joined(workspace, both["merged_pieces"])[0],
        **{name: both[f"merged_{name}"] for name in ("symbols", "wmes", "ltis")},
    )
