"""Exclusions worth making, each with what it saves and what else it takes."""

import re
import shlex
from functools import cache
from typing import Any

from ..core.history import History
from ..core.workspace import Session
from ..stages.evict import restricted
from ..stages.filter import filtered, lay_out_moves

# What an exclusion cuts off for part of the time is measured on this many episodes, and scaled.
_SAMPLE = 20_000
_SAMPLE_BLOCKS = 4
_LEAST_SHARE = 0.01
_LEAST_BYTES = 8192


def recommend(history: History, session: Session, modelled: float) -> list[dict[str, Any]]:
    """The session holds the tables of `report/slots.sql`, and `modelled` is the bytes of the whole run."""
    least = max(modelled * _LEAST_SHARE, _LEAST_BYTES)
    candidates = session.rows("report/candidates", least=least)
    sample = history
    if candidates and history.episodes > _SAMPLE:
        session.run("report/sample", blocks=_SAMPLE_BLOCKS, length=_SAMPLE // _SAMPLE_BLOCKS)
        sample = restricted(history, f"{history.schema}.sampled", "sample")
    # Excluding constants cuts off nothing else, but for the fragments that any filter drops.
    reachable = cache(lambda: filtered(sample, ["**"], []))
    found = []
    for path, pattern, name, cuts_links in candidates:
        lay_out_moves(session, [], [pattern])
        trial = filtered(sample, [], [pattern]) if cuts_links else reachable()
        for prefix, each in (("sample", sample), ("trial", trial)):
            session.execute(f"create or replace temp view {prefix}_intervals as from {each.schema}.intervals")
        saved, removed = session.rows("report/saving", stretch=history.episodes / sample.episodes)[0]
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
