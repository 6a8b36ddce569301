"""Compares what a script leaves in the real kernel's smem with a world's truth.

- merged: LTIs of two things, and a kind of twins with some LTIs, but fewer than stood side by side at the last.
- split: LTIs beyond the first of a thing that can be told apart.
- brief: true facts that never held for the threshold.
- facts: precision is the share of the WMEs written that are not false, and recall that of the lasting facts
  written. Of a split thing's LTIs, only the fullest counts.
- objects: precision is the share of the LTIs that hold nothing false and are neither merged nor split, and recall
  that of the things with a lasting fact that have an unmerged LTI.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, fields

from kernel import load_smem
from promises import DATE

from .facts import ARCHITECTURE, Fact
from .matching import is_lti, match

LEAST_RECALL = 0.89


@dataclass
class Score:
    """The counts, and a readable line for each fault. Scores add up."""

    facts: int = 0
    lasting: int = 0
    ltis: int = 0
    sound_ltis: int = 0
    things: int = 0
    found_things: int = 0
    false: list[str] = field(default_factory=list)
    merged: list[str] = field(default_factory=list)
    split: list[str] = field(default_factory=list)
    brief: list[str] = field(default_factory=list)
    missed: list[str] = field(default_factory=list)

    def __add__(self, other):
        return Score(*(getattr(self, each.name) + getattr(other, each.name) for each in fields(self)))

    @property
    def fact_precision(self):
        return _share(self.facts - len(self.false), self.facts)

    @property
    def fact_recall(self):
        return _share(self.lasting - len(self.missed), self.lasting)

    @property
    def object_precision(self):
        return _share(self.sound_ltis, self.ltis)

    @property
    def object_recall(self):
        return _share(self.found_things, self.things)

    @property
    def passes(self):
        return not self.false and not self.merged and self.fact_recall >= LEAST_RECALL

    def faults(self):
        kinds = ("false", "merged", "split", "brief", "missed")
        return [f"{kind:6} {line}" for kind in kinds for line in sorted(getattr(self, kind))]


def _share(part, whole):
    return part / whole if whole else 1.0


def score(script, truth):
    smem = load_smem(script)
    wmes = [(lti, name, value) for lti in smem for name, values in smem[lti].items() for value in values]
    # The tests check dates. Here a dated fact is excused nothing: it must be how its thing was last seen.
    wmes = [wme for wme in wmes if wme[1] != DATE]
    things = match(wmes, truth)
    facts = {
        (lti, attribute, value): Fact(things[lti], attribute, things[value] if is_lti(value) else value)
        for lti, attribute, value in wmes
    }
    facts = {wme: fact for wme, fact in facts.items() if fact not in ARCHITECTURE}
    result, unsound, holds = Score(facts=len(facts), lasting=len(truth.lasting)), set(), defaultdict(set)
    for (lti, _, _), fact in facts.items():
        holds[lti].add(fact)
        if why := truth.false.get(fact) if fact in truth.held else "never held":
            result.false.append(f"{fact} {why}  [{lti}]")
            unsound.add(lti)
        elif fact not in truth.lasted:
            result.brief.append(f"{fact} true, but never held for the threshold  [{lti}]")

    merged = _mixtures(facts, truth) | _joined_twins(things, truth)
    result.merged = [f"{things[lti]} {why}  [{lti}]" for lti, why in merged.items()]

    # Of a thing's LTIs only the fullest counts, since an agent retrieves one.
    ltis_of = defaultdict(list)
    for lti in sorted(holds, key=lambda lti: (-len(holds[lti] & truth.lasting), lti in unsound)):
        ltis_of[things[lti]].append(lti)
    for thing, ltis in ltis_of.items():
        if thing and not thing.twin:
            result.split += [f"{thing} is also {ltis[0]}  [{lti}]" for lti in ltis[1:]]
            unsound.update(ltis[1:])
    found = set().union(*(holds[ltis[0]] for ltis in ltis_of.values()))
    result.missed = [
        f"{fact}{'' if fact.thing in ltis_of else ' the thing has no LTI'}" for fact in truth.lasting - found
    ]
    owed = {fact.thing for fact in truth.lasting}
    result.ltis, result.sound_ltis = len(holds), len(holds.keys() - unsound - merged.keys())
    result.things = len(owed)
    result.found_things = sum(any(lti not in merged for lti in ltis_of.get(thing, ())) for thing in owed)
    return result


def _mixtures(facts, truth):
    """The LTIs that hold what was only ever so of another thing, or hang where only another thing hung."""
    owners = {(fact.attribute, fact.value): fact.thing for fact in truth.held}
    rightly_hung = {(attribute, value) for (_, attribute, value), fact in facts.items() if fact in truth.held}
    values = Counter((lti, attribute) for lti, attribute, _ in facts)
    mixed = {}
    for (lti, attribute, value), fact in facts.items():
        if fact in truth.held or (attribute, fact.value) not in owners:
            continue
        if fact.link and (attribute, value) in rightly_hung and values[lti, attribute] == 1:
            mixed[value] = f"also stands for another thing, in {fact}"
        else:
            mixed[lti] = f"also stands for another thing, such as {owners[attribute, fact.value]}, in {fact}"
    return mixed


def _joined_twins(things, truth):
    """An LTI of each kind of twins that has fewer LTIs than there were twins side by side at the last."""
    together = Counter(
        (fact.thing, fact.value.kind)
        for fact in truth.lasted
        if fact.link and fact.value.twin and not fact.thing.twin and truth.at_last_sight(fact)
    )
    joined = {}
    for (_, kind), twins in together.items():
        ltis = [lti for lti, thing in things.items() if thing and thing.kind == kind]
        if 0 < len(ltis) < twins:
            joined[ltis[0]] = f"is one of {twins} twins seen side by side, which have {len(ltis)} LTIs"
    return joined
