"""A history of some of its trials."""

from ...core.history import History
from ...errors import InputError
from ...settings.trials import trial_choices
from .episodes import restricted


def of_trials(history: History, texts: tuple[str, ...]) -> History:
    """The trials that --trials names, under the numbers that they and their episodes have."""
    if not texts:
        return history
    ranges = history.scope.given("choice", choices=trial_choices(texts, "--trials"))["chosen_trial_ranges"]
    if not ranges.count():
        trials = [trial for trial, *_ in history.scope["trial_spans"].rows()]
        held = f"trial {trials[0]}" if len(trials) == 1 else f"trials {trials[0]} to {trials[-1]}"
        raise InputError(
            f"{history.origin.name} has none of --trials {','.join(texts)}. Choose from its {held}."
        )
    return restricted(history, ranges, "trials", trials=list(texts))
