"""A working memory that follows a trace, and hands the recorder what epmem would have seen of it."""

from collections import Counter, defaultdict
from functools import lru_cache

from ...text.graphs import ROOT, symbol_of
from ...text.printed import Triple, is_identifier
from .recorder import Recorder, Wme

_symbol_of = lru_cache(maxsize=2**12)(symbol_of)


@lru_cache(maxsize=2**12)
def _attribute_of(word: str, proposed: str) -> str:
    return "soperator*" if proposed else ROOT if is_identifier(word) else symbol_of(word)


class WorkingMemory:
    def __init__(self, recorder: Recorder, unrecorded: frozenset[str]) -> None:
        self.top = "S1"
        self.slots: defaultdict[str, dict[Triple, str]] = defaultdict(dict)
        """The WMEs of each identifier, with their timetags."""
        self.floats: Counter[str] = Counter()
        """How many floats were stored, by their decimals: `six`, six that are `padded` with a zero, or `other`."""
        self._recorder = recorder
        self._unrecorded = unrecorded
        self._copies: Counter[Triple] = Counter()
        self._incoming: dict[str, dict[Triple, None]] = {}
        self._added: dict[Triple, None] = {}
        self._removed: list[Triple] = []
        self._nodes: dict[str, int] = {}
        self._homes: dict[str, Triple] = {}
        """A tree of links from the top state. The loss of any other link cuts nothing off."""
        self._in_use = {0}
        self._stored: dict[Triple, Wme] = {}
        self._aliases: Counter[Wme] = Counter()
        self._distinct: set[Wme] = set()

    def add(self, triple: Triple, timetag: str) -> None:
        wmes = self.slots[triple[0]]
        if triple in wmes:
            self._copies[triple] += 1
        else:
            self._added[triple] = None
            if is_identifier(triple[2]):
                self._incoming.setdefault(triple[2], {})[triple] = None
        wmes[triple] = timetag

    def remove(self, triple: Triple) -> bool:
        """Returns whether the WME was known."""
        wmes = self.slots.get(triple[0])
        if not wmes or triple not in wmes:
            return False
        if triple in self._copies:
            self._copies -= Counter([triple])
            return True
        del wmes[triple]
        if not wmes:
            del self.slots[triple[0]]
        if triple in self._added:
            del self._added[triple]
        elif triple in self._stored:
            self._removed.append(triple)
        if links := self._incoming.get(triple[2]):
            del links[triple]
            if not links:
                del self._incoming[triple[2]]
        return True

    def clear(self) -> None:
        """`soar init` empties working memory without a word, and starts its identifiers again."""
        for triple in list(self._stored):
            self._unstore(triple)
        for each in (self.slots, self._copies, self._incoming, self._added, self._removed, self._nodes):
            each.clear()
        self._homes.clear()
        self._in_use = {0}

    def forget_episodes(self) -> None:
        """Make the next episode the first."""
        for each in (self._stored, self._distinct, self._aliases, self._nodes, self._homes, self.floats):
            each.clear()
        self._in_use, self._added = {0}, dict.fromkeys(self.slots[self.top])
        self._recorder.start_over()

    def children(self, parent: str, attribute: str) -> list[str]:
        return [triple[2] for triple in self.slots.get(parent, ()) if triple[1] == attribute]

    def parents(self, child: str, attribute: str) -> list[str]:
        return [triple[0] for triple in self._incoming.get(child, ()) if triple[1] == attribute]

    def store(self, number: int | None = None, *, deliberate: bool) -> None:
        """Record an episode. Removals come first, so that their nodes are free for what replaces them."""
        nodes, stored = self._nodes, self._stored
        if not nodes:
            nodes[self.top] = 0
        loose = []
        for triple in self._removed:
            if triple in stored and triple not in self._added:
                self._unstore(triple)
                if self._homes.get(triple[2]) == triple:
                    loose.append(triple[2])
        if loose:
            self._detach(loose)
        pending = list(self._added)
        for triple in pending:
            if triple[0] in nodes and triple not in stored and triple[1] not in self._unrecorded:
                self._store(triple, pending)
        self._removed.clear()
        self._added.clear()
        self._recorder.store(number, deliberate=deliberate)

    def _store(self, triple: Triple, pending: list[Triple]) -> None:
        parent, attribute, word = self._nodes[triple[0]], _attribute_of(triple[1], triple[3]), triple[2]
        if word in self._nodes:
            wme: Wme = (parent, attribute, self._nodes[word])
        elif word in self._incoming:
            node = self._nodes[word] = self._recorder.nodes.take(parent, attribute, self._in_use)
            self._in_use.add(node)
            self._homes.setdefault(word, triple)
            pending.extend(self.slots.get(word, ()))
            wme = (parent, attribute, node)
        else:
            symbol = _symbol_of(word)
            if symbol[0] == "f":
                six = word[-7:-6] == "." and word[-6:].isdigit()
                self.floats["other" if not six else "padded" if word[-1] == "0" else "six"] += 1
            wme = (parent, attribute, symbol)
        self._stored[triple] = wme
        # Different words can be one WME: every identifier, as an attribute, is `root`.
        if wme in self._distinct:
            self._aliases[wme] += 1
        else:
            self._distinct.add(wme)
            self._recorder.add(wme)

    def _unstore(self, triple: Triple) -> None:
        wme = self._stored.pop(triple)
        if wme in self._aliases:
            self._aliases -= Counter([wme])
        else:
            self._distinct.remove(wme)
            self._recorder.remove(wme)

    def _detach(self, loose: list[str]) -> None:
        """Drop each of these identifiers that the top state no longer reaches, and what hung on it alone."""
        unreached: set[str] = set()
        newcomers = self._newcomers()
        for name in loose:
            if name in self._nodes:
                for lost in self._rehome(name, unreached, newcomers):
                    unreached.add(lost)
                    if lost in self._nodes:
                        self._in_use.remove(self._nodes.pop(lost))
                        del self._homes[lost]
                    for triple in self.slots.get(lost, ()):
                        if triple in self._stored:
                            self._unstore(triple)
                            if self._homes.get(triple[2]) == triple:
                                loose.append(triple[2])

    def _newcomers(self) -> set[str]:
        """The identifiers that have no node yet, and that a new link may lead to."""
        seen: set[str] = set()
        links = [triple for triple in self._added if triple[0] in self._nodes]
        for _, _, value, _ in links:
            if value in self._incoming and value not in self._nodes and value not in seen:
                seen.add(value)
                links += self.slots.get(value, ())
        return seen

    def _rehome(self, name: str, unreached: set[str], newcomers: set[str]) -> list[str]:
        """Hang an identifier on a path from the top state. With none, give it and all that lead to it."""
        found = [name]
        onward: dict[str, Triple | None] = {name: None}
        for each in found:
            for triple in self._incoming.get(each, ()):
                parent = triple[0]
                if parent in onward or parent in unreached or triple[1] in self._unrecorded:
                    continue
                if parent not in self._nodes and parent not in newcomers:
                    continue
                onward[parent] = triple
                found.append(parent)
                if parent == self.top:
                    while link := onward[parent]:
                        parent = link[2]
                        self._homes[parent] = link
                    return []
        return found
