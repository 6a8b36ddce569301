"""Exclusions worth making, each with what it saves and what else it takes."""

import re
import shlex
from functools import cache
from typing import Any

from ..core.history import History
from ..core.scope import Scope
from ..stages.evict import restricted
from ..stages.filter import filtered, lay_out_moves

# What an exclusion cuts off for part of the time is measured on this many episodes, and scaled.
_SAMPLE = 20_000
_SAMPLE_BLOCKS = 4
_LEAST_SHARE = 0.01
_LEAST_BYTES = 8192


def recommend(history: History, costs: Scope, modelled: float) -> list[dict[str, Any]]:
    """`costs` has the models of `sql/report/`, and `modelled` is the bytes of the whole run."""
    least = max(modelled * _LEAST_SHARE, _LEAST_BYTES)
    scope = costs.given("exclusions", least=least)
    candidates = scope["exclusion_candidates"].rows()
    sample = history
    if candidates and history.episodes > _SAMPLE:
        blocks = scope.given("sample", blocks=_SAMPLE_BLOCKS, length=_SAMPLE // _SAMPLE_BLOCKS)
        sample = restricted(history, blocks["sampled_ranges"], "sample")
    # Excluding constants cuts off nothing else, but for the fragments that any filter drops.
    reachable = cache(lambda: filtered(sample, ["**"], []))
    found = []
    for path, pattern, name, cuts_links in candidates:
        slots = scope.given("slots", symbols=scope["attribute_symbols"], wmes=scope["representative_wmes"])
        rest = filtered(sample, [], [pattern]) if cuts_links else reachable()
        excluding = scope.given(
            "excluding",
            moves=lay_out_moves(slots, [], [pattern])["moves"],
            sample_intervals=(costs if sample is history else sample.scope)["intervals"],
            filtered_intervals=rest.scope["intervals"],
            stretch=history.episodes / sample.episodes,
        )
        ((saved, removed),) = excluding["exclusion_saving"].rows()
        if saved >= least:
            found.append(
                {
                    "path": path,
                    "exclude": pattern,
                    "saved_bytes": round(saved),
                    "share": min(saved / modelled, 1),
                    "also_removes": [each for each in removed or () if each != path],
                    "agent_line": None if name is None else f"epmem --set exclusions {_soar_word(name)}",
                    "flag": f"--exclude {shlex.quote(pattern)}",
                }
            )
    return sorted(found, key=lambda each: -each["saved_bytes"])


def _soar_word(name: str) -> str:
    if re.fullmatch(r"\w[\w.*-]*", name):
        return name
    return '"' + re.sub(r'["\\]', r"\\\g<0>", name).replace("\n", r"\n") + '"'
