"""The lines of a working-memory trace."""

import re

from ...text.graphs import PIPED, UNCLOSED_PIPED, symbol_of
from ...text.printed import WME, Triple

_OPEN_STRING = rf"[^\n|]*(?:{PIPED} )?{UNCLOSED_PIPED}"
# A phase that goes unseen loses an episode, so any blank will do, such as an editor's no-break space.
_BLANK = r"[^\S\n]+"
_PHASE_NAME = rf"(?i:(?:END{_BLANK})?(?:input|propose|proposal|decision|apply|application|output))"
_PHASE = rf"---{_BLANK}(?P<phase>{_PHASE_NAME}){_BLANK}[Pp]hase{_BLANK}---"

EVENT = re.compile(
    rf"(?:=>|<(=))WM: ?(?:\(([0-9]{{1,20}}): +{WME}|(?P<unclosed>\({_OPEN_STRING})|(?P<broken>))|{_PHASE}",
    re.DOTALL,
)
"""A change or a phase. A change's groups are = for a removal, the timetag, and the four of a Triple."""

DUMPED = re.compile(
    rf"^[ \t]*\((?:[0-9]+: +)?{WME}|(?P<unclosed>^[ \t]*\((?:[0-9]+: +)?[A-Z][0-9]+ \^{_OPEN_STRING})"
    rf"|(?P<no_break>^(?=[^\n|]*\xa0)[^\S\n]*\((?:[0-9]+:{_BLANK})?[A-Z][0-9]+{_BLANK}\^)"
    rf"|(?P<cut>^[ \t]*(?:\([^\n)]*|(?<=[ \t]))\Z)|(?P<change>(?:=>|<=)WM:)|{_PHASE}",
    re.MULTILINE | re.DOTALL,
)
"""A printed WME, whose groups are a Triple, or else what ends a dump of them."""


def phase_of(match: re.Match[str]) -> str:
    """The phase's name in one spelling, such as `end output`."""
    return " ".join(match["phase"].lower().split())


def check_numbers(triple: Triple) -> None:
    """Raises OverflowError now, while the WME's line is known."""
    for word in triple[1:3]:
        if len(word) > 18 or "." in word:
            symbol_of(word)
