"""What each name costs: the bytes that would go with it.

No filter is run to find out. One for each name would take several times as long as all the rest of a run.
"""

from ...core.relation import Relation
from ...core.runner import Call
from ..history.reach import reach
from .costs import Costs
from .figures import Fragments, Saving

DROP_FRAGMENTS = "--include '**'"

# What an exclusion cuts off for part of the time is measured on this many episodes, and scaled.
_SAMPLE = 20_000
_NO_EXCLUSION = (
    "select 0 as candidate, '(unreachable)' as path, null::varchar as pattern, null::varchar as name"
)


def try_exclusions(costs: Costs, names: Relation, file_bytes: int, *, fragments: bool) -> list[Saving]:
    """What excluding each of the `costly_names` would save, most first."""
    savings = _savings(costs, names, fragments=fragments)["exclusion_savings"]
    return [
        Saving(
            path=path,
            exclude=pattern,
            saved_bytes=saved,
            share=saved / file_bytes,
            also_removes=[each for each in removed if each != path],
        )
        for path, pattern, _, saved, removed in savings.rows()
    ]


def find_fragments(costs: Costs, scale: float) -> Fragments | None:
    """What is stored though the top state does not reach it: what a filter drops that excludes nothing."""
    history = costs.history
    # Only an engine's own database can have any.
    if history.origin.recording not in ("soar", "jsoar"):
        return None
    savings = _savings(costs, Relation.glue(history.workspace, _NO_EXCLUSION), fragments=True)
    ((wmes, reachable),) = savings["fragment_size"].rows()
    if not wmes:
        return None
    saving = savings["exclusion_savings"].record()
    return Fragments(
        wmes=wmes,
        reachable_wmes=reachable,
        bytes=max(round(saving["row_bytes"] * scale), 0),
        saved_bytes=saving["saved_bytes"],
    )


def _savings(costs: Costs, candidates: Relation, *, fragments: bool) -> Call:
    cuts = costs.call("report/cuts", candidates=candidates, fragments=fragments, length=_SAMPLE)
    arcs = cuts["doubtful_links"].select("subject, target, lo, hi", "not entrance")
    seeds = cuts["doubtful_links"].select("target as subject, lo, hi", "entrance")
    return costs.call(
        "report/savings",
        candidates=candidates,
        still_reached=reach(costs.history.workspace, arcs, seeds),
        **{name: cuts[name] for name in ("slot_fates", "sampled_blocks", "sampled_intervals")},
    )
