"""The episodes that exist, and their positions: 1 is the first and 2 the next, whatever their numbers."""

from collections.abc import Callable, Collection
from functools import partial

from .models import stage_named
from .relation import Relation
from .runner import Call
from .workspace import Workspace

RELATIONS = ("spans", "episodes", "faded_spans", "trial_spans", "trial_ranges")


class Clock:
    """`clock[name]` is one of these, from `sql/history/clock`:

    spans(first_episode, last_episode, lo, hi)         the runs of consecutive numbers, and their positions
    episodes(position, episode)
    faded_spans(first_episode, last_episode, lo, hi)
    trial_spans(trial, first_episode, last_episode, episodes, lo, hi)
    trial_ranges(trial, first_episode, last_episode)   a trial's runs of consecutive numbers
    """

    episodes: int
    first_episode: int
    last_episode: int

    def __init__(
        self,
        workspace: Workspace,
        ranges: Relation,
        trial_starts: Relation | None = None,
        faded_marks: Relation | None = None,
    ) -> None:
        """`ranges` has first_episode and last_episode. Its rows may touch or overlap.

        `trial_starts` has trial and first_episode. Without it, the run is one trial.
        `faded_marks` has first_episode and last_episode. Without it, every episode is whole.
        """
        self.workspace = workspace
        self.trial_starts = trial_starts or Relation.glue(workspace, "select 1 as trial, 1 as first_episode")
        self._stage = workspace.call(
            "history/clock", ranges=ranges, trial_starts=self.trial_starts, faded_marks=faded_marks
        )
        extent = self["spans"].aggregate("max(hi), min(first_episode), max(last_episode)")
        self.episodes, self.first_episode, self.last_episode = extent
        self.faded = 0
        """How many episodes are faded."""
        if faded_marks:
            (self.faded,) = self._stage["faded_spans"].aggregate("coalesce(sum(hi - lo + 1), 0)")
        self.faded_marks = self["faded_spans"] if self.faded else None

    def __getitem__(self, name: str) -> Relation:
        if name == "faded_spans" and not self.faded:
            return self.workspace.empty("first_episode, last_episode, lo, hi")
        return self._stage[f"{self._shape}_episodes" if name == "episodes" else name]

    def call(self, stage: str, /, **given: object) -> Call:
        """Call a stage with what is `given`, and with those of this clock's relations that it also takes."""
        return self.workspace.call(stage, **taken_by(stage, RELATIONS, self.__getitem__) | given)

    @property
    def gaps(self) -> int:
        """How many episodes are missing between the first and the last."""
        return self.last_episode - self.first_episode + 1 - self.episodes

    @property
    def _shape(self) -> str:
        """In an unbroken run, positions and episode numbers differ by a constant, which saves a join."""
        return "thinned" if self.gaps else "unbroken"

    def marked(self, faded_marks: Relation) -> "Clock":
        """The same episodes, of which those are the faded ones."""
        return Clock(self.workspace, self["spans"], self.trial_starts, faded_marks)

    def faded_like(self, other: "Clock") -> "Clock":
        """The same episodes, faded at the positions at which another clock's are."""
        return self.marked(self.ranges_at(other.faded_marks)) if other.faded_marks else self

    def ranges_at(self, positions: Relation) -> Relation:
        """The runs of episode numbers at `positions(lo, hi)`, whose rows may touch or overlap."""
        return self.call("history/chosen", positions=positions)["chosen_ranges"]

    def without(self, ranges: Relation) -> Relation:
        """The runs of these episodes' numbers that `ranges` lacks. No two of its rows may overlap."""
        return self.call("history/without", ranges=ranges)["lacked_ranges"]

    def clip(self, dated: Relation) -> Relation:
        """Rows with first_episode and last_episode, cut to these episodes, with lo and hi in their place."""
        return self.call("history/clip", dated=dated)[f"clipped_{self._shape}"]

    def dated(self, placed: Relation) -> Relation:
        """Rows with lo and hi, with first_episode and last_episode as well."""
        return self.call("history/date", placed=placed)[f"dated_{self._shape}"]


def taken_by(stage: str, names: Collection[str], relation: Callable[[str], Relation]) -> dict[str, object]:
    """Those of some relations that a stage takes, each to be made only if a model reads it."""
    return {name: partial(relation, name) for name in stage_named(stage).inputs if name in names}
