"""How a user names trials."""

import re
from collections.abc import Iterable
from typing import TypedDict

from ..errors import SettingsError

FORMS = "3, 3-5, 90-, last:10 or every:10, or several with commas"

_ALL = 2**31
_CHOICE = re.compile(
    r"(?P<first>\d{1,10})(?P<range>-(?P<last>\d{1,10})?)?|last:(?P<newest>\d{1,10})|every:(?P<step>\d{1,10})"
)


class TrialChoice(TypedDict):
    first: int
    last: int
    step: int
    newest: int


def trial_choices(texts: Iterable[str], flag: str) -> list[TrialChoice]:
    return [_choice(part, flag) for text in texts for part in text.replace(" ", "").split(",")]


def _choice(text: str, flag: str) -> TrialChoice:
    if match := _CHOICE.fullmatch(text):
        first = int(match["first"] or 1)
        last = first if match["first"] and not match["range"] else int(match["last"] or _ALL)
        step, newest = int(match["step"] or 1), int(match["newest"] or _ALL)
        if 0 < first <= last and step and newest:
            return {"first": first, "last": last, "step": step, "newest": newest}
    raise SettingsError(f"{flag} {text}: not a choice of trials. They count from 1: write {FORMS}.")
