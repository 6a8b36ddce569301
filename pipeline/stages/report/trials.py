"""How the length of a run's trials changes as the agent learns."""

from math import ceil
from statistics import fmean

from .figures import CurvePoint, Learning, Trial


def learning_curve(trials: list[Trial], points: int = 200) -> list[CurvePoint]:
    """Of more trials than `points`, each point is the mean of 2, 4, 8 or more that are adjacent."""
    width = 1 << (ceil(len(trials) / points) - 1).bit_length()
    bins = (trials[start : start + width] for start in range(0, len(trials), width))
    return [
        CurvePoint(trial=each[0]["trial"], trials=len(each), episodes=_mean_length(each)) for each in bins
    ]


def learning(trials: list[Trial]) -> Learning:
    tenth = ceil(len(trials) / 10)
    return Learning(
        trials=len(trials),
        tenth=tenth,
        early=_mean_length(trials[:tenth]),
        late=_mean_length(trials[-tenth:]),
    )


def _mean_length(trials: list[Trial]) -> float:
    return fmean(each["episodes"] for each in trials)
