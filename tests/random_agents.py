"""Seeded agents that need no world, build their cues and read the answers in many ways, and say all that they read.

Each step is one ^tick. The top state then holds a scene that follows from the tick's number, with a branch for each
reader, so that whatever a reader misses shows in what the agent says. No choice is indifferent.
"""

import random

TOP = "(state <ts> ^superstate nil ^t <t>)"

# Each takes the cue's leaves, as actions on <q>. <s> is the state that asks, and <c> its command link.
ASKING = {
    "directly": ["{now} {command} --> (<c> ^query <q>) {first} {second}"],
    "in several rules": [
        "{now} {command} --> (<c> ^query <q>) (<s> ^draft <q>) {first}",
        "{now} (<s> ^draft <q>) --> {second}",
    ],
    "on an operator": [
        "{now} (<ts> ^operator <o> +) (<o> ^from <t>) --> (<o> ^cue <q>) {first} {second}",
        "{now} {command} (<ts> ^operator <o> +) (<o> ^cue <q>) --> (<c> ^query <q>)",
    ],
    "by variable attributes": [
        "{now} --> (<s> ^wish <q>) {first} {second}",
        "{now} {command} --> (<c> ^query <q>)",
        "{now} {command} (<c> ^query <q>) (<s> ^wish.<a> <v>) --> (<q> ^<a> <v>)",
    ],
    "by a deep copy": [
        "{now} --> (<s> ^wish <q>) {first} {second}",
        "{now} {command} (<s> ^wish <w>) --> (<c> ^query (deep-copy <w>))",
    ],
    "under another name": [
        "{here} {command} --> (<s> ^desk.pen <c>)",
        "{now} (<s> ^desk.pen <c>) --> (<c> ^query <q>) {first} {second}",
    ],
    "through working memory": [
        "{top} (<ts> ^io.input-link <i>) --> (<i> ^place <p>) "
        "(<p> ^room (mod (+ <t> 5) {rooms}) ^door (mod (+ <t> 5) {rooms}))",
        "{now} {command} (<ts> ^io.input-link.place <p>) --> (<c> ^query <q>) (<q> ^place <p>) {second}",
    ],
}

# What else goes on the command link. A step is taken at every other tick, in place of the query.
BOUNDS = {
    "none": [],
    "neg-query": ["{now} {command} (<c> ^query) --> (<c> ^neg-query.place.lamp (mod <t> 3))"],
    "before": ["{now} {command} (<c> ^query) --> (<c> ^before (+ 20 <t>))"],
    "after": ["{now} {command} (<c> ^query) --> (<c> ^after (mod <t> 9) ^before 50)"],
    "prohibit": ["{now} {command} (<c> ^query) --> (<c> ^prohibit 55 56 57 58 59)"],
    "previous": ["{here} {top} {command} (<ts> ^odd 1) --> (<c> ^previous <n>)"],
    "next": ["{here} {top} {command} (<ts> ^odd 1) --> (<c> ^next <n>)"],
    "retrieve": ["{here} {top} {command} (<ts> ^odd 1) --> (<c> ^retrieve (+ 3 <t>))"],
}
STEPS = ("previous", "next", "retrieve")

# Each reads the branch {b} of <e>, the episode, or starts from <r>, the result, and says something in <said>.
READING = {
    "a path": ["{episode} (<e> ^{b}.deep.z <v>) --> (<said> ^{b} <v>)"],
    "handed on": [
        "{episode} --> (<s> ^{b}-box.old <e>)",
        "{said} (<s> ^{b}-box <x>) --> (<s> ^{b}-shelf <x>)",
        "{said} (<s> ^{b}-shelf.old.{b}.x <v>) --> (<said> ^{b} <v>)",
    ],
    "on an operator": [
        "{episode} (<e> ^{b} <x>) (<s> ^operator <o> +) --> (<o> ^{b}-part <x>)",
        "{said} (<s> ^operator <o> +) (<o> ^{b}-part.y <v>) --> (<said> ^{b} <v>)",
    ],
    "the result renamed": [
        "{result} --> (<s> ^{b}-answer.old <r>)",
        "{said} (<s> ^{b}-answer.old.retrieved.{b}.y <v>) --> (<said> ^{b} <v>)",
    ],
    "a negation": ["{episode} (<e> -^{b}.x 1) --> (<said> ^{b} no)"],
    "a conjunctive negation": [
        "{episode} -{{(<e> ^{b}.item <i>) (<i> ^kind 1) -{{(<i> ^size 0)}}}} --> (<said> ^{b} none)"
    ],
    "a disjunction": ["{episode} (<e> ^{b}.<< x y >> <v>) --> (<said> ^{b} <v>)"],
    "a relation": ["{episode} (<e> ^{b} <x>) (<x> ^x <v> ^y > <v>) --> (<said> ^{b} more)"],
    "a variable attribute": ["{episode} (<e> ^{b}.deep.<a> <v>) --> (<said> ^{b} <v>)"],
    "a name from elsewhere": [
        "{said} --> (<s> ^{b}-name y)",
        "{episode} (<s> ^{b}-name <a>) (<e> ^{b}.<a> <v>) --> (<said> ^{b} <v>)",
    ],
    "carried by a variable attribute": [
        "{episode} --> (<s> ^{b}-bag.old <e>)",
        "{said} (<s> ^{b}-bag.<a>.{b}.x <v>) --> (<said> ^{b} <v>)",
    ],
    "deep-copy": ["{episode} (<e> ^{b}.deep <x>) --> (<said> ^{b} (deep-copy <x>))"],
    "size": ["{episode} (<e> ^{b} <x>) --> (<said> ^{b} (size <x>))"],
    "the output link": ["{episode} (<e> ^{b}.item <x>) --> (<said> ^{b} <x>)"],
    "a shared node": [
        "{episode} (<e> ^{b} <x>) (<x> ^best <i> ^item <i>) (<i> ^size <v>) --> (<said> ^{b} <v>)"
    ],
    "a cycle": [
        "{top} (<ts> ^{b} <b>) --> (<b> ^top <ts>)",
        "{episode} (<e> ^{b}.top.{b}.top.{b}-stamp <v>) --> (<said> ^{b} <v>)",
    ],
    "a list": [
        "{episode} (<e> ^{b}.first <x>) --> (<s> ^{b}-at <x>)",
        "{said} (<s> ^{b}-at.next <x>) --> (<s> ^{b}-at <x>)",
        "{said} (<s> ^{b}-at.word <v>) --> (<said> ^{b} <v>)",
    ],
    "a proposal": ["{episode} (<e> ^operator*.from <v>) --> (<said> ^{b} <v>)"],
    "the mapping": ["{result} (<r> ^mapping.node.retrieved.{b}-tag <v>) --> (<said> ^{b} <v>)"],
    "the numbers": [
        "{result} (<r> ^memory-id <m> ^present-id <p> ^match-score <n> ^graph-match <g>) --> "
        "(<said> ^{b} <m> <p> <n> <g>)"
    ],
    "recorded again": [
        "{episode} (<e> ^{b} <x>) (<s> ^top <top>) --> (<top> ^{b}-kept <x>)",
        "{episode} (<e> ^{b}-kept.y <v>) --> (<said> ^{b} <v>)",
    ],
}

SCENE = """
{top} (<ts> ^place <p>) --> (<ts> ^{b} <b> ^{b}-stamp (* <t> {k})) (<p> ^{b}-tag (+ <t> {k}))
    (<b> ^x (mod (* <t> {k}) 3) ^y (mod (+ <t> {k}) 4) ^noise (* <t> 1.5) ^deep <d> ^item <i> <j> ^best <i>
         ^first <one>)
    (<d> ^z (+ <t> {k}) ^w (mod <t> 6)) (<i> ^kind (mod <t> 2) ^size (mod <t> 3)) (<j> ^kind 2 ^size (+ <t> 10))
    (<one> ^word (+ <t> 100) ^next.next.next.next <five>) (<five> ^word (+ <t> 200))"""

FRAME = [
    "(state <s> ^superstate nil -^t) --> (<s> ^operator <o> + >) (<o> ^name begin)",
    "(state <s> ^operator.name begin) --> (<s> ^t 0 ^place <p> ^shelf <f>) (<f> ^tray <a> <b>) (<a> ^n 1) (<b> ^n 2)",
    "{top} --> (<ts> ^operator <o> + ^odd (mod <t> 2) ^clutter.n (* <t> 11)) (<o> ^name tick ^from <t>)",
    "{top} (<ts> ^place <p>) --> (<p> ^room (mod <t> {rooms}) ^door (mod <t> {rooms}) ^lamp (mod <t> 3))",
    "{top} (<ts> ^shelf.tray <f>) (<f> ^n <n>) --> (<f> ^cups (mod (div <t> <n>) 4))",
    "{here} {top} --> (<s> ^said <said>)",
    "{here} (state <ts> ^superstate nil) --> (<s> ^top <ts>)",
    "{acting} {top} (<ts> ^io.output-link <out>) (<s> ^said <said>) --> "
    "(<out> ^say <m>) (<m> ^t <t>) (<ts> ^saying <m>)",
    "{acting} (<s> ^said.<a> <v> ^top.saying <m>) {top} (<m> ^t <t>) --> (<m> ^<a> <v>)",
    "{acting} {top} (<ts> ^saying.t <t>) --> (<ts> ^t <t> - (+ <t> 1))",
    "{acting} {top} (<ts> ^io.output-link <out> ^saying <m>) (<m> ^t < <t>) --> "
    "(<out> ^say <m> -) (<ts> ^saying <m> -)",
]
SPEAK = (
    "{here} -{{(<s> ^epmem.result <r>) (<r> -^success -^failure)}} --> "
    "(<s> ^operator <o> +) (<o> ^name speak)"
)
SETTINGS = ["", "", "", "epmem --set merge add", "epmem --set graph-match off", "epmem --set balance 0.5"]
# A room that is yet to come outweighs the other leaf, so some answers are of the old memory.
FIRST_LEAF = "(<q> ^place <at>) (<at> ^room (mod (+ <t> {k}) {rooms}) ^door (mod (+ <t> {k}) {rooms}))"
SECOND_LEAVES = ["(<q> ^shelf.tray.cups (mod <t> 4))", "(<q> ^odd 1)", "(<q> ^odd (mod (div <t> {k}) 2))"]


def agent(seed, *, asking=None, bound=None, reading=None, substate=None):
    """An agent's text. Consecutive seeds go through every way of asking, of bounding and of reading."""
    chance = random.Random(seed)
    asking = asking or [*ASKING][seed % len(ASKING)]
    bound = bound or [*BOUNDS][seed % len(BOUNDS)]
    reading = reading or [*dict.fromkeys([*([*READING][seed % 7 :: 7]), *chance.sample([*READING], 2)])]
    in_substate = chance.random() < 0.4 and bound not in STEPS if substate is None else substate
    here = "(state <s> ^superstate.operator.name tick)" if in_substate else "(state <s> ^superstate nil)"
    rooms = chance.choice([8, 12, 17])
    first, second = (
        leaf.format(k=chance.randint(3, 6), rooms=rooms)
        for leaf in (FIRST_LEAF, chance.choice(SECOND_LEAVES))
    )
    said = f"{here} (<s> ^said <said>)"
    words = {
        "top": TOP,
        "rooms": rooms,
        "here": here,
        "now": f"{here} {TOP}" + " (<ts> ^odd 0)" * (bound in STEPS),
        "command": "(<s> ^epmem.command <c>)",
        "said": said,
        "result": f"{said} (<s> ^epmem.result <r>)",
        "episode": f"{said} (<s> ^epmem.result.retrieved <e>)",
        "acting": f"{here} (<s> ^operator.name {'speak' if in_substate else 'tick'})",
        "first": first,
        "second": second,
    }
    bodies = [body.format(**words) for body in FRAME + [SPEAK] * in_substate + ASKING[asking] + BOUNDS[bound]]
    for number, way in enumerate([*reading, None]):
        branch = {"b": f"branch{number}", "k": chance.choice([1, 5, 7, 11])}
        bodies += [body.format(**words, **branch) for body in [SCENE, *READING.get(way, [])]]
    # Otherwise each episode would hold all that were retrieved before it.
    settings = f"epmem --set exclusions old\n{chance.choice(SETTINGS)}\nsoar wait-snc on\n"
    return settings + "".join(f"sp {{rule*{number} {body}}}\n" for number, body in enumerate(bodies))
