"""Finds the thing that each LTI stands for, by what it holds and where it hangs.

The match is charitable: it looks for the reading of a memory under which least is wrong.

An LTI that holds only `^color red` is true if any thing is red. So flat LTIs, as scan mode writes, are judged more
kindly than linked ones.
"""

from collections import Counter, defaultdict
from functools import cache

# What it costs to read a WME as a fact that never held, as one that is over, and as one that did not last.
NEVER, STALE, BRIEF = 3, 0.1, 1e-5
# What it costs to give a thing a second LTI. For a twin that is no fault, and only loses a tie.
TAKEN, TWIN_TAKEN = 1e-3, 1e-7
# How many links down an LTI is compared with a thing.
DEPTH = 8


def is_lti(value):
    return value.startswith("@")


def match(wmes, truth):
    """Each LTI's thing, or None. `wmes` are (LTI, attribute, value)."""
    return _Matcher(wmes, truth).match()


class _Matcher:
    def __init__(self, wmes, truth):
        self.constants, self.children, self.parents = defaultdict(list), defaultdict(list), defaultdict(list)
        for lti, attribute, value in wmes:
            if is_lti(value):
                self.children[lti].append((attribute, value))
                self.parents[value].append((attribute, lti))
            else:
                self.constants[lti].append((attribute, value))
        self.ltis = sorted({*self.constants, *self.children, *self.parents})
        self.height = dict.fromkeys(self.ltis, 0)
        for _ in range(DEPTH):
            self.height |= {
                lti: 1 + max(self.height[child] for _, child in links) for lti, links in self.children.items()
            }

        self.costs = {
            fact: STALE if fact in truth.false else BRIEF * (fact not in truth.lasted) for fact in truth.held
        }
        self.targets, self.having, self.under = defaultdict(list), defaultdict(set), defaultdict(set)
        for fact in truth.held:
            self.having[fact.attribute].add(fact.thing)
            if fact.link:
                self.targets[fact.thing, fact.attribute].append((fact.value, self.costs[fact]))
                self.under[fact.attribute].add(fact.value)
        self.own_cost, self.cost_below = cache(self._own_cost), cache(self._cost_below)

    def match(self):
        things, taken = {}, Counter()
        order = self._from_the_top()
        # The second pass knows all of an LTI's parents, and which things the others need.
        for lti in order * 2:
            taken[things.get(lti)] -= 1
            things[lti] = self._best(lti, things, taken)
            taken[things[lti]] += 1
        costs = [self.own_cost(lti, things[lti]) for lti in order]
        costs += [
            self.costs.get((things[lti], attribute, things[child]), NEVER)
            for lti in order
            for attribute, child in self.children[lti]
        ]
        return things if max(costs, default=0) < STALE else self._faultless(order, things) or things

    def _faultless(self, order, guess):
        """A reading near the guess under which nothing is false, if narrowing the choices finds one.

        The guess can fail an LTI that holds little, and is known only by the others that link to it.
        """
        choices = {
            lti: {thing for thing in self._candidates(lti) if self.own_cost(lti, thing) < STALE}
            for lti in order
        }
        if not all(choices.values()) or not self._narrow(choices, set(order)):
            return None
        things, taken = {}, set()
        for lti in sorted(order, key=lambda lti: len(choices[lti]) > 1):
            thing = min(choices[lti], key=lambda thing: (thing in taken, thing != guess[lti], thing))
            things[lti], choices[lti] = thing, {thing}
            taken.add(thing)
            if not self._narrow(choices, {lti}):
                return None
        return things

    def _narrow(self, choices, changed):
        """Drop each choice under which some link must be false. Returns whether every LTI has one left."""
        while changed:
            lti = changed.pop()
            links = [(lti, attribute, child) for attribute, child in self.children[lti]]
            links += [(parent, attribute, lti) for attribute, parent in self.parents[lti]]
            for parent, attribute, child in links:
                pairs = [
                    (thing, target)
                    for thing in choices[parent]
                    for target, cost in self.targets.get((thing, attribute), ())
                    if cost < STALE and target in choices[child]
                ]
                if not pairs:
                    return False
                for end, left in zip((parent, child), map(set, zip(*pairs, strict=True)), strict=True):
                    if len(left) < len(choices[end]):
                        choices[end] = left
                        changed.add(end)
        return True

    def _from_the_top(self):
        order = {}
        for root in sorted(self.ltis, key=lambda lti: (bool(self.parents[lti]), -self.height[lti])):
            queue = [root]
            for lti in queue:
                if lti not in order:
                    order[lti] = None
                    queue += [child for _, child in self.children[lti]]
        return list(order)

    def _candidates(self, lti):
        attributes = {attribute for attribute, _ in self.constants[lti] + self.children[lti]}
        return set().union(
            *(self.having[attribute] for attribute in attributes),
            *(self.under[attribute] for attribute, _ in self.parents[lti]),
        )

    def _best(self, lti, things, taken):
        above = [(things[parent], attribute) for attribute, parent in self.parents[lti] if parent in things]

        def cost_here(thing):
            hanging = sum(self.costs.get((*slot, thing), NEVER) for slot in above)
            return (
                self.own_cost(lti, thing)
                + hanging
                + (TWIN_TAKEN if thing.twin else TAKEN) * bool(taken[thing])
            )

        best, least = None, float("inf")
        for cost, thing in sorted((cost_here(thing), thing) for thing in self._candidates(lti)):
            if cost >= least:
                break
            if (cost := cost + self.cost_below(lti, thing, self.height[lti])) < least:
                best, least = thing, cost
        return best

    def _own_cost(self, lti, thing):
        return sum(self.costs.get((thing, *pair), NEVER) for pair in self.constants[lti])

    def _cost_below(self, lti, thing, depth):
        if not depth:
            return 0
        total = 0
        for attribute, child in self.children[lti]:
            least = STALE + NEVER
            for target, cost in self.targets.get((thing, attribute), ()):
                if cost >= least:
                    continue
                below = self.own_cost(child, target)
                below += self.cost_below(child, target, min(depth - 1, self.height[child]))
                # However wrong a child is, the link to it counts for more than one that never held.
                least = min(least, cost + NEVER * below / (NEVER + below))
            total += least
        return total
