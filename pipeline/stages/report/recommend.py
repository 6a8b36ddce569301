"""Exclusions worth making, each with what it saves and what else it takes. No filter is run to find out."""

import re
import shlex
from collections.abc import Collection

from ...core.history import History
from ...core.scope import Scope, Use
from ...text.habits import Habits
from ...text.patterns import Pattern
from ..history.reach import reach
from ..retain.cues import attribute_of
from .figures import Fragments, Recommendation

DROP_FRAGMENTS = "--include '**'"

# What an exclusion cuts off for part of the time is measured on this many episodes, and scaled.
_SAMPLE = 20_000
_LEAST_SHARE = 0.01
_LEAST_BYTES = 8192
_ALIKE = 0.9
_MOST = 8


def try_exclusions(costs: Scope, file_bytes: int, fragments: Fragments | None) -> list[Recommendation]:
    """What excluding each large subtree would save, most first. `costs` has the models of `sql/report/`."""
    scope = _trying(costs, "exclusion_candidates", least=_least(costs), fragments=fragments is not None)
    return [
        Recommendation(
            path=path,
            exclude=pattern,
            saved_bytes=saved,
            share=saved / file_bytes,
            also_removes=[each for each in removed if each != path],
            agent_line=None if name is None else f"epmem --set exclusions {_soar_word(name)}",
            flag=f"--exclude {shlex.quote(pattern)}",
        )
        for path, pattern, name, _, saved, removed in scope["exclusion_savings"].rows()
    ]


def recommend(costs: Scope, tried: list[Recommendation], fragments: Fragments | None) -> list[Recommendation]:
    """Those of the exclusions that are worth a look."""
    # Any filter drops the fragments, so that part of a saving is no merit.
    least = _least(costs) + (fragments["saved_bytes"] if fragments else 0)
    found = [each for each in tried if each["saved_bytes"] >= least]
    return [each for each in found if not any(_serves_better(other, each) for other in found)][:_MOST]


def harmless(tried: list[Recommendation], habits: Habits, protected: Collection[str]) -> list[Recommendation]:
    """Those that exclude no name on a cue's path, and none that is protected."""
    needed = {*protected, *(attribute_of(name).text for steps in habits.paths for name in steps)}
    return [each for each in tried if needed.isdisjoint(Pattern.parse(each["exclude"]).names)]


def caution(habits: Habits, protected: Collection[str]) -> str:
    if habits.usages and protected:
        return f"No exclusion is advised that the cues of {habits.name} use, or the agent's rules for epmem."
    if protected:
        return "No exclusion is advised that the agent's rules for epmem name. Other rules may build a cue: add --cues."
    if habits.usages:
        return (
            f"No exclusion is advised that the cues of {habits.name} use. They do not show what the agent reads "
            "from an episode that it gets: for that, give its rules with --settings."
        )
    return (
        "epmill does not know what the agent retrieves, so an exclusion may change what it does. "
        "Give a trace with --cues, and its rules with --settings."
    )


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


def _serves_better(one: Recommendation, other: Recommendation) -> bool:
    """Whether one takes only some of the paths that another takes, and saves nearly as much."""
    fewer, more = ({each["path"], *each["also_removes"]} for each in (one, other))
    return fewer < more and one["saved_bytes"] >= _ALIKE * other["saved_bytes"]


def _soar_word(name: str) -> str:
    if re.fullmatch(r"\w[\w.*-]*", name):
        return name
    return '"' + re.sub(r'["\\]', r"\\\g<0>", name).replace("\n", r"\n") + '"'
