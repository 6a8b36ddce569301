"""The episodes that exist, and their positions: 1 is the first and 2 the next, whatever their numbers."""

from .scope import Relation, Use
from .workspace import Workspace


class Clock:
    """Its scope has `spans`, `episodes`, `trial_spans`, and the macros `episode_at` and `clipped`."""

    episodes: int
    first_episode: int
    last_episode: int

    def __init__(self, workspace: Workspace, ranges: Relation, trial_starts: Relation | None = None) -> None:
        """`ranges` has first_episode and last_episode. Its rows may touch or overlap.

        `trial_starts` has trial and first_episode. Without it, the run is one trial.
        """
        self.workspace = workspace
        spans = workspace.scope.given("clock", episode_ranges=ranges)["spans"]
        extent = workspace.scope.given("clock", spans=spans)["episode_extent"].record()
        self.episodes, self.first_episode, self.last_episode = extent.values()
        self.trial_starts = trial_starts or workspace.scope["only_trial"]
        self.scope = workspace.scope.given(
            "clock", spans=spans, trial_starts=self.trial_starts, **(THINNED if self.gaps else UNBROKEN)
        )

    @property
    def gaps(self) -> int:
        """How many episodes are missing between the first and the last."""
        return self.last_episode - self.first_episode + 1 - self.episodes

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
