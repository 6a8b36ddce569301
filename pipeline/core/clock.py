"""The episodes that exist, and their positions: 1 is the first and 2 the next, whatever their numbers."""

from .scope import Relation, Use
from .workspace import Workspace


class Clock:
    """Its scope has `spans`, `episodes`, `trial_spans`, `faded_spans`, and the macros `episode_at` and `clipped`."""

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
        spans = workspace.scope.given("clock", episode_ranges=ranges)["spans"]
        extent = workspace.scope.given("clock", spans=spans)["episode_extent"].record()
        self.episodes, self.first_episode, self.last_episode = extent.values()
        self.trial_starts = trial_starts or workspace.scope["only_trial"]
        faded = {"faded_marks": faded_marks} if faded_marks else {"faded_spans": Use("no_faded_spans")}
        self.scope = workspace.scope.given(
            "clock",
            spans=spans,
            trial_starts=self.trial_starts,
            **faded,
            **(THINNED if self.gaps else UNBROKEN),
        )
        self.faded: int = self.scope["faded_count"].value() if faded_marks else 0
        """How many episodes are faded."""
        self.faded_marks = self.scope["faded_spans"] if self.faded else None

    @property
    def gaps(self) -> int:
        """How many episodes are missing between the first and the last."""
        return self.last_episode - self.first_episode + 1 - self.episodes

    def marked(self, faded_marks: Relation) -> "Clock":
        """The same episodes, of which those are the faded ones."""
        return Clock(self.workspace, self.scope["spans"], self.trial_starts, faded_marks)

    def faded_like(self, other: "Clock") -> "Clock":
        """The same episodes, faded at the positions at which another clock's are."""
        if not other.faded_marks:
            return self
        return self.marked(self.scope.given("evict", keep_reasons=other.faded_marks)["kept_ranges"])

    def without(self, ranges: Relation) -> Relation:
        """The runs of these episodes' numbers that `ranges` lacks. It has some rows, and none overlap."""
        return self.scope.given("evict", other_spans=ranges)["lacked_ranges"]

    def clip(self, dated_intervals: Relation) -> Relation:
        """Intervals in episode numbers, cut to these episodes and put in their positions."""
        return self.scope.given("pieces", dated_intervals=dated_intervals)["clipped_intervals"]


UNBROKEN = {
    "episodes": Use("unbroken_episodes"),
    "episode_at": Use("episode_at_unbroken"),
    "clipped": Use("clipped_unbroken"),
}
THINNED = {
    "episodes": Use("thinned_episodes"),
    "episode_at": Use("episode_at_thinned"),
    "clipped": Use("clipped_thinned"),
}
