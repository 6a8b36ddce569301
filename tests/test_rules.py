"""What the analysis finds in rules, as the real kernel prints them. Its worth in a run is in test_agents.py."""

import pytest

from epmill.pipeline.kernel.agent import soar
from epmill.pipeline.rules.flow import Flow
from epmill.pipeline.rules.needs import needs_in, needs_of
from epmill.pipeline.rules.outline import Outline
from epmill.pipeline.rules.parsing import parse_rules

UNRECORDED = {"sepmem", "ssmem"}
ASK = "(state <s> ^epmem.command <c>) --> (<c> ^query.k 1)"
EPISODE = "(state <s> ^epmem.result.retrieved <e>)"
COMMAND = "(state <s> ^epmem.command <c>)"


@pytest.fixture(scope="module")
def printed():
    with soar() as agent:

        def as_soar_has_them(*bodies):
            agent("production excise --all", *(f"sp {{rule{n} {body}}}" for n, body in enumerate(bodies)))
            return parse_rules(agent("print --full --all"))

        yield as_soar_has_them


def covers(needs, text):
    steps = tuple(f"s{name}" for name in text.strip(".*").split(".") if name)
    return any(
        (need.whole and steps[: len(need.steps)] == need.steps)
        or (not text.endswith("**") and need.steps[: len(steps)] == steps)
        for need in needs
    )


READS = {
    "a path": ("a.b", f"{EPISODE} (<e> ^a.b <v>) --> (<s> ^x <v>)"),
    "nothing but the numbers": (
        "",
        "(state <s> ^epmem.result <r>) (<r> ^memory-id <m> ^match-score <n>) --> (<s> ^x <m>)",
    ),
    "negations": (
        ".a b.c d.e",
        f"{EPISODE} (<e> -^a -^b.c 1) -{{(<e> ^d <d>) -{{(<d> ^e 2)}}}} --> (<s> ^x 1)",
    ),
    "a negation's own variable": (
        "a.b",
        f"{EPISODE} -{{(<e> ^a <v>) (<v> ^b 1)}} -{{(<s> ^y <v>) (<v> ^c 1)}} --> (<s> ^x <v>) (<v> ^d 1)",
        "(state <s> ^x.z <z>) --> (<s> ^w 1)",
    ),
    "disjunctions and relations": (
        "a.c b.c",
        f"{EPISODE} (<e> ^<< a b >>.c {{<v> > 3 <> 7}}) --> (<s> ^x 1)",
    ),
    "an LTI test": (".a", f"{EPISODE} (<e> ^a {{@+ <v>}}) --> (<s> ^x (@ <v>))"),
    "through an operator and a substate": (
        "a.b",
        f"{EPISODE} --> (<s> ^operator <o> +) (<o> ^box.old <e>)",
        "(state <s> ^superstate.operator.box <b>) --> (<s> ^mine <b>)",
        "(state <s> ^mine.old.a.b 1) --> (<s> ^x 1)",
    ),
    "through a proposal and a tie": (
        ".a",
        f"{EPISODE} --> (<s> ^operator <e> +)",
        "(state <s> ^item.a 1) --> (<s> ^x 1)",
    ),
    "the result link under another name": (
        ".a",
        "(state <s> ^epmem <m>) --> (<s> ^memory <m>)",
        "(state <s> ^memory.result <r>) --> (<s> ^answer <r>)",
        "(state <s> ^answer.retrieved.a 1) --> (<s> ^x 1)",
    ),
    "not smem's result": ("", "(state <s> ^smem.result.retrieved.<a> <v>) --> (<s> ^x (deep-copy <v>))"),
    "a variable attribute": ("a.**", f"{EPISODE} (<e> ^a.<b> 1) --> (<s> ^x 1)"),
    "a variable attribute of the episode": ("**", f"{EPISODE} (<e> -^<b> 1) --> (<s> ^x 1)"),
    "a variable attribute of the result": (".a", "(state <s> ^epmem.result.<r>.a 1) --> (<s> ^x 1)"),
    "an attribute that the rules name elsewhere": (
        "a.b a.c",
        "(state <s> ^type state) --> (<s> ^which b c)",
        f"{EPISODE} (<e> ^a.<w> 1) (<s> ^which <w>) --> (<s> ^x 1)",
    ),
    "an attribute from the input": (
        "a.**",
        f"{EPISODE} (<e> ^a.<w> 1) (<s> ^io.input-link.w <w>) --> (<s> ^x 1)",
    ),
    "a float as an attribute": ("a.**", f"{EPISODE} (<e> ^a <a>) (<a> ^0.12345678 1) --> (<s> ^x 1)"),
    "a list": (
        "a.next.**",
        f"{EPISODE} (<e> ^a <a>) --> (<s> ^at <a>)",
        "(state <s> ^at.next <n>) --> (<s> ^at <n>)",
    ),
    "functions": (
        "a.** b.** c.** d.** .e",
        f"{EPISODE} (<e> ^a <a> ^b <b> ^c <c> ^d <d> ^e <v>) --> "
        "(<s> ^x (deep-copy <a>) ^y (+ 1 (size <b>))) (write <v> (cmd print <c>)) (exec mine <d>)",
    ),
    "a function in a preference": (
        "a.**",
        f"{EPISODE} (<e> ^a <a>) (<s> ^operator <o> +) --> (<s> ^operator <o> = (size <a>))",
    ),
    "ifeq": (
        "a.b",
        f"{EPISODE} (<e> ^a <a>) --> (<s> ^x (ifeq 1 1 <a> none))",
        "(state <s> ^x.b 1) --> (<s> ^y 1)",
    ),
    "a copy of what holds the episode": (
        "**",
        f"{EPISODE} --> (<s> ^box.old <e>)",
        "(state <s> ^box <b>) --> (<s> ^x (deep-copy <b>))",
    ),
    "the output link": ("a.**", f"{EPISODE} (<e> ^a <a>) (<s> ^io.output-link <l>) --> (<l> ^say.what <a>)"),
    "a command that is filled in later": (
        "**",
        "(state <s> ^io.output-link <l>) --> (<l> ^say <m>) (<s> ^draft <m>)",
        f"{EPISODE} (<s> ^draft <m>) --> (<m> ^what <e>)",
    ),
    "a command that is sent later": (
        "**",
        f"{EPISODE} --> (<s> ^draft.what <e>)",
        "(state <s> ^io.output-link <l> ^draft <m>) --> (<l> ^say <m>)",
    ),
    "smem's store": ("a.**", f"{EPISODE} (<e> ^a <a>) (<s> ^smem.command <c>) --> (<c> ^store <a>)"),
    "the mapping": ("k.b", "(state <s> ^epmem.result.mapping.node.retrieved.b 1) --> (<s> ^x 1)"),
    "what a rule hangs on an episode": (
        ".a b.z c.up.z",
        f"{EPISODE} (<e> ^a <a> ^b <b>) --> (<a> ^up <b>)",
        f"{EPISODE} (<e> ^c.up.z 1) --> (<s> ^x 1)",
    ),
    "an episode that is recorded again": (
        "a.b kept.b",
        f"{EPISODE} (<e> ^a <a>) --> (<s> ^kept <a>)",
        f"{EPISODE} (<e> ^kept.b 1) --> (<s> ^x 1)",
    ),
    "a rule that adds rules": ("**", "(state <s> ^type state) --> (cmd sp |x (state <s>) --> (halt)|)"),
    "what a command prints": ("**", "(state <s> ^type state) --> (<s> ^x (cmd print s1))"),
}

# The outline takes none of these to happen, or follows them by name.
UNNAMED_STEPS = {
    "the command link on the input link": ("**", f"{COMMAND} (<s> ^io.input-link <i>) --> (<i> ^pen <c>)"),
    "a variable attribute that carries the episode": (
        ".a",
        f"{EPISODE} --> (<s> ^box.old <e>)",
        "(state <s> ^box.<x>.a 1) --> (<s> ^x 1)",
    ),
    "an episode as an attribute": (
        ".a",
        f"{EPISODE} --> (<s> ^box.<e> 1)",
        "(state <s> ^box.<k> 1) (<k> ^a 1) --> (<s> ^x 1)",
    ),
    "a condition linked to no state": ("**", "(state <s> ^type state) (<any> ^a 1) --> (<s> ^x 1)"),
    "a state copied name by name": (
        ".a",
        f"{EPISODE} --> (<s> ^old <e>)",
        "(state <s> ^superstate <ss>) (<ss> ^<n> <v>) --> (<s> ^<n> <v>)",
        "(state <s> ^old.a <a> ^other.b 1 ^io.output-link <l>) --> (<l> ^say 1)",
    ),
}


@pytest.mark.parametrize("way", [*READS, *UNNAMED_STEPS])
def test_what_is_read(way, printed):
    expected, *bodies = (READS | UNNAMED_STEPS)[way]
    rules = printed(ASK, *bodies)
    needs = needs_of(rules, UNRECORDED)
    assert ([str(need) for need in needs.reads], needs.assumes) == (expected.split(), False)
    assert all(need.rules for need in needs.reads)
    if way in READS:
        outlined = needs_in(Outline(rules), UNRECORDED).reads
        assert [text for text in expected.split() if not covers(outlined, text)] == []


ASKS = {
    "several rules": (
        "a.b a.c .d",
        f"{COMMAND} --> (<c> ^query.a.b 1)",
        "(state <s> ^epmem.command.query <q>) (<q> ^a <a>) --> (<a> ^c 1) (<q> ^d <d>)",
    ),
    "an operator": (
        "a.b",
        "(state <s> ^type state) --> (<s> ^operator <o> +) (<o> ^name ask ^cue.a.b 1)",
        f"{COMMAND} (<s> ^superstate.operator.cue <q>) --> (<c> ^query <q>)",
    ),
    "a copy by variable attributes": (
        ".a b.c",
        "(state <s> ^type state) --> (<s> ^wish <w>) (<w> ^a 1 ^b.c 2)",
        f"{COMMAND} --> (<c> ^query <q>)",
        "(state <s> ^epmem.command.query <q> ^wish.<a> <v>) --> (<q> ^<a> <v>)",
    ),
    "the input copied to the state": (
        ".a",
        "(state <s> ^io.input-link.<a> <v>) --> (<s> ^<a> <v>)",
        f"{COMMAND} --> (<c> ^query.a 1)",
    ),
    "a deep copy": (
        "a.b",
        "(state <s> ^type state) --> (<s> ^wish.a.b 1)",
        f"{COMMAND} (<s> ^wish <w>) --> (<c> ^query (deep-copy <w>))",
    ),
    "the command link under another name": (
        ".a",
        f"{COMMAND} --> (<s> ^tools.pen <c>)",
        "(state <s> ^tools.pen <p>) --> (<p> ^query.a 1)",
    ),
    "the cue that the result points to": (
        ".a .b",
        f"{COMMAND} --> (<c> ^query.a 1)",
        "(state <s> ^epmem.result.failure <q>) --> (<q> ^b 1)",
    ),
    "a link to the input": ("a.**", f"{COMMAND} (<s> ^io.input-link.a <a>) --> (<c> ^query.a <a>)"),
    "a link to a state": ("a.**", f"{COMMAND} --> (<c> ^query.a <s>)"),
    "a made-up attribute": ("a.**", f"{COMMAND} --> (<c> ^query.a <a>) (<a> ^(concat x 1) 1)"),
    "a neg-query": (".a .b", f"{COMMAND} --> (<c> ^query.a 1)", f"{COMMAND} --> (<c> ^neg-query.b 1)"),
    "a cue that grows": (
        "a.a.**",
        f"{COMMAND} --> (<c> ^query <q>) (<s> ^tip <q>)",
        "(state <s> ^tip <t>) --> (<t> ^a <n>) (<s> ^tip <n>)",
    ),
}


@pytest.mark.parametrize("way", ASKS)
def test_what_is_asked(way, printed):
    expected, *bodies = ASKS[way]
    rules = printed(*bodies)
    (query,) = needs_of(rules, UNRECORDED).asks
    assert ([str(need) for need in query.paths], query.bounded) == (expected.split(), False)
    assert query.negated == (way == "a neg-query")
    outlined = [need for each in needs_in(Outline(rules), UNRECORDED).asks for need in each.paths]
    assert [text for text in expected.split() if not covers(outlined, text)] == []


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("^before 3 ^query.a 1", "query"),
        ("^prohibit 3 ^query.a 1", "query"),
        ("^retrieve 3", "retrieve"),
        ("^<way> <n>", "next previous"),
    ],
)
def test_what_can_get_any_episode_is_bounded(command, expected, printed):
    rules = printed(
        "(state <s> ^type state) --> (<s> ^way next previous)",
        f"{COMMAND} (<s> ^way <way>) --> (<c> {command})",
    )
    assert [(each.command, each.bounded) for each in needs_of(rules, UNRECORDED).asks] == [
        (name, True) for name in expected.split()
    ]


def test_under_spreading_all_of_an_episode_counts(printed):
    assert "every LTI" in str(needs_of(printed(ASK), UNRECORDED, spreads=True).everything)


def test_an_agent_that_gives_no_command_reads_nothing(printed):
    rules = printed(f"{EPISODE} (<e> ^a 1) (<s> ^smem.command <c>) --> (<c> ^query.a 1)")
    needs = needs_of(rules, UNRECORDED)
    assert (needs.asks, needs.reads) == ((), ())


def test_a_cue_from_an_episode_is_read_whole(printed):
    needs = needs_of(
        printed(f"{EPISODE} (<e> ^a <a>) (<s> ^epmem.command <c>) --> (<c> ^query.b <a>)"), UNRECORDED
    )
    assert [str(need) for need in (*needs.asks[0].paths, *needs.reads)] == ["b.**", "a.**"]
    assert str(needs.reads[0].whole) == "the rule rule0 makes a cue of it"


def test_the_result_link_counts_as_recorded_unless_it_is_excluded(printed):
    rules = printed(ASK, f"{EPISODE} (<e> ^epmem.result.retrieved.a 1) --> (<s> ^x 1)")
    assert [covers(needs_of(rules, each).reads, ".a") for each in (UNRECORDED, set())] == [False, True]


@pytest.mark.parametrize(
    ("rules", "chains"),
    [
        (["(<c> ^query <q>) (<q> ^o.a 1 ^p <p>) (<p> ^a 1 ^b 1)"], "o o.a p.a p.b"),
        (["(<c> ^query.o <o>) (<o> ^a 1 2)"], ""),
        (["(<c> ^query <q>) (<q> ^o <o> ^p <o>) (<o> ^a 1)"], ""),
        (["(<c> ^query.o <o>) (<s> ^o <o>)", "(<o> ^a 1)"], ""),
    ],
)
def test_a_chain_has_one_leaf_however_often_the_rules_fire(rules, chains, printed):
    bodies = [f"{COMMAND} {'(<s> ^o <o>)' * n} --> {actions}" for n, actions in enumerate(rules)]
    (query,) = needs_of(printed(*bodies), UNRECORDED).asks
    assert sorted(".".join(name[1:] for name in steps) for steps in query.chains) == chains.split()


def test_odd_symbols_are_read_as_soar_reads_them(printed):
    odd = (
        r'"a doc (string) --> {}" :o-support '
        + EPISODE
        + r" (<e> ^|<v>| |)| ^|a.b\|| |-->| ^7 |^| ^|7| |é|) --> "
    )
    needs = needs_of(printed(ASK, odd + "(<s> ^x |(| ^y (- 1 2) -)"), UNRECORDED)
    assert [need.steps for need in needs.reads] == [("i7",), ("s7",), ("s<v>",), ("sa.b|",)]


def test_too_many_ways_end_in_the_outline_and_its_assumption(printed, monkeypatch):
    monkeypatch.setattr(Flow, "most_work", 10)
    needs = needs_of(printed(ASK, *READS["through an operator and a substate"][1:]), UNRECORDED)
    assert ([str(need) for need in needs.reads], needs.assumes) == (["a.b"], True)
