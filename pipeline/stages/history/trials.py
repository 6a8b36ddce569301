"""A history of some of its trials."""

from ...core.history import History
from ...core.relation import Relation
from ...errors import InputError
from ...settings.trials import TrialChoice, trial_choices
from .episodes import restricted


def chosen_trials(history: History, choices: list[TrialChoice]) -> Relation:
    """One row (trial, lo, hi) for each trial that one of some `trial_choices` names."""
    return history.call("history/trials", choices=choices)["chosen_trials"]


def of_trials(history: History, texts: tuple[str, ...]) -> History:
    """The trials that --trials names, under the numbers that they and their episodes have."""
    if not texts:
        return history
    ranges = history.clock.ranges_at(chosen_trials(history, trial_choices(texts, "--trials")))
    if not ranges.count():
        trials = [trial for trial, *_ in history["trial_spans"].rows()]
        held = f"trial {trials[0]}" if len(trials) == 1 else f"trials {trials[0]} to {trials[-1]}"
        raise InputError(
            f"{history.origin.name} has none of --trials {','.join(texts)}. Choose from its {held}."
        )
    return restricted(history, ranges, "trials", trials=list(texts))
