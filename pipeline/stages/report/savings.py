"""What each name costs: the bytes that would go with it. No filter is run to find out."""

from ...core.history import History
from ...core.scope import Scope, Use
from ..history.reach import reach
from .figures import Fragments, Saving

DROP_FRAGMENTS = "--include '**'"

# What an exclusion cuts off for part of the time is measured on this many episodes, and scaled.
_SAMPLE = 20_000
_LEAST_SHARE = 0.01
_LEAST_BYTES = 8192


def try_exclusions(costs: Scope, file_bytes: int, fragments: Fragments | None) -> list[Saving]:
    """What excluding each large subtree would save, most first. `costs` has the models of `sql/report/`."""
    scope = _trying(costs, "exclusion_candidates", least=_least(costs), fragments=fragments is not None)
    return [
        Saving(
            path=path,
            exclude=pattern,
            saved_bytes=saved,
            share=saved / file_bytes,
            also_removes=[each for each in removed if each != path],
        )
        for path, pattern, _, _, saved, removed in scope["exclusion_savings"].rows()
    ]


def find_fragments(history: History, costs: Scope, scale: float) -> Fragments | None:
    """What is stored though the top state does not reach it. Only an engine's own database can have any."""
    if history.origin.recording not in ("soar", "jsoar"):
        return None
    scope = _trying(costs, "no_exclusion", fragments=True)
    ((wmes, reachable),) = scope["fragment_size"].rows()
    if not wmes:
        return None
    saving = scope["exclusion_savings"].record()
    return Fragments(
        wmes=wmes,
        reachable_wmes=reachable,
        bytes=max(round(saving["row_bytes"] * scale), 0),
        saved_bytes=saving["saved_bytes"],
    )


def _least(costs: Scope) -> float:
    return float(max(costs["modelled_bytes"].value() * _LEAST_SHARE, _LEAST_BYTES))


def _trying(costs: Scope, candidates: str, **parameters: object) -> Scope:
    """A scope for the models of `sql/exclusions/`."""
    scope = costs.given("exclusions", candidates=Use(candidates), length=_SAMPLE, **parameters)
    return scope.given(
        "followed", still_reached=reach(scope, scope["doubtful_arcs"], scope["doubtful_seeds"])
    )
