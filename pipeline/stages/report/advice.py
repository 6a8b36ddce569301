"""What of a run an agent can use, and the exclusions that it cannot notice."""

import re
import shlex
from collections.abc import Collection, Iterator

from ...core.history import History
from ...core.relation import Relation
from ...rules.habits import KnownHabits
from ...rules.needs import Need
from ...text.habits import EVERYTHING, Paths
from ...text.patterns import Pattern
from ..retain.cues import CuePaths, attribute_of
from .costs import Costs
from .figures import Advice, Fragments, Needed, Recommendation, Saving, Usable, rows

# A file shrinks by whole pages.
_LEAST_SAVING = 8192


class Use:
    """An agent's use of a run. That includes any faded episodes, as the agent reads those too."""

    def __init__(self, history: History, habits: KnownHabits) -> None:
        self._history, self._habits = history, habits
        self._used = habits.usable
        self._slots: dict[Paths, Relation] = {}

    def advice(
        self,
        costs: Costs,
        subtrees: Relation,
        savings: list[Saving],
        fragments: Fragments | None,
        protected: Collection[str],
    ) -> Advice:
        # Any filter drops the fragments, so that part of a saving is no merit.
        least = _LEAST_SAVING + (fragments["saved_bytes"] if fragments else 0)
        used = self._names_on(self._used)
        safe, needed = [], []
        for saving in savings:
            names = Pattern.parse(saving["exclude"]).names
            if self._used == EVERYTHING or names & used:
                needed.append(Needed(**saving, why=next(self._reasons(names))))
            elif names.isdisjoint(protected) and saving["saved_bytes"] >= least:
                safe.append(saving)
        usable = costs.call(
            "report/usable", used_slots=self._slots_on(self._used), growth_by_subtree=subtrees
        )
        return Advice(
            agent=self._habits.name,
            summary=[*self._habits.account()["summary"], *filter(None, [self._habits.assumption])],
            usable=rows(usable["usable_by_subtree"], Usable),
            recommendations=[
                _advised(each) for each in safe if not any(_takes_in(one, each) for one in safe)
            ],
            needed=needed,
        )

    def _slots_on(self, paths: Paths) -> Relation:
        if paths not in self._slots:
            moves = CuePaths.along(self._history, paths).moves
            self._slots[paths] = self._history.call("report/used", moves=moves)["used_slots"]
        return self._slots[paths]

    def _names_on(self, paths: Paths) -> set[str]:
        """Those that the paths spell out count even if this run lacks them, as the next may not."""
        spelt = {attribute_of(steps[-1]).text for steps in paths.beginnings}
        return spelt.union(*self._slots_on(paths).select("distinct name").rows())

    def _reasons(self, names: set[str]) -> Iterator[str]:
        """Why the agent needs one of some names. A rule that spells it out comes first."""
        needs = self._habits.needs
        uses = [*(("reads", each) for each in needs.reads), *(("asks by", each) for each in needs.asked)]
        for verb, need in uses:
            if need.rules and not names.isdisjoint(attribute_of(name).text for name in need.steps):
                yield f"the rule {need.rules[0]} {verb} {_path(need)}"
        for _, need in uses:
            if need.whole and (
                not need.steps or names & self._names_on(Paths(subtrees=frozenset([need.steps])))
            ):
                yield f"it lies in {_path(need)}, all of which counts, as {need.whole}"
        yield "a cue of --cues may need it"


def _path(need: Need) -> str:
    return str(need._replace(whole=None)).lstrip(".") or "the episode"


def _takes_in(one: Saving, other: Saving) -> bool:
    """Whether one exclusion drops every path that another does, and more."""
    more, fewer = ({each["path"], *each["also_removes"]} for each in (one, other))
    return fewer < more and one["saved_bytes"] >= other["saved_bytes"]


def _advised(saving: Saving) -> Recommendation:
    pattern = Pattern.parse(saving["exclude"])
    # The engines can exclude only a string.
    line = f"epmem --set exclusions {_soar_word(str(pattern.steps[-1]))}" if pattern.bare else None
    return Recommendation(**saving, agent_line=line, flag=f"--exclude {shlex.quote(saving['exclude'])}")


def _soar_word(name: str) -> str:
    if re.fullmatch(r"\w[\w.*-]*", name):
        return name
    return '"' + re.sub(r'["\\]', r"\\\g<0>", name).replace("\n", r"\n") + '"'
