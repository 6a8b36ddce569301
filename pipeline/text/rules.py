"""The names by which an agent's rules use episodic memory."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from .commands import Rule


def retrieving_names(rules: Iterable[Rule]) -> set[str]:
    """The words of each rule that touches ^epmem, and of each that tests what one of those took from an episode.

    A value counts too, as a variable can make an attribute of it.
    """
    bodies = [rule.words[1:] for rule in rules]
    touching = [words for words in bodies if "epmem" in words]
    handed_on = {name for words in touching if "retrieved" in words for name in _handed_on(words)}
    reading = [words for words in bodies if not handed_on.isdisjoint(_sides(words)[0])]
    return {
        word
        for words in touching + reading
        for word in words
        if any(map(str.isalnum, word)) and word[0] != "<"
    }


def _sides(words: list[str]) -> tuple[list[str], list[str]]:
    arrow = words.index("-->") if "-->" in words else len(words)
    return words[:arrow], words[arrow + 1 :]


def _handed_on(words: list[str]) -> Iterator[str]:
    """The attributes under which a rule's actions put something that its conditions found."""
    conditions, actions = _sides(words)
    for name, value in pairwise(actions):
        if value.startswith("<") and value in conditions and not name.startswith("<"):
            yield name
