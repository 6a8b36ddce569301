"""How a script names its LTIs: in a way that the agent's engine loads, and that no recorded mark means.

- Aliases need Soar 9.6.4 and an smem with the table `smem_lti_alias`. One ends in a hash, and stays the same in a
  longer run as long as the key does. Only a ledger guarantees that.
- Numbers serve an older Soar whose smem is given. The ledger keeps them.
- Variables make new LTIs at each load. So with a ledger the script is whole again, and such a ledger is refused
  with --smem, as its LTIs cannot be found. For JSoar and Soar 9.5 they start with a letter that no marked LTI has.
"""

import json
from dataclasses import dataclass, field
from functools import cached_property
from string import ascii_lowercase
from typing import Any, Literal

from ...core.history import History
from ...core.relation import Relation
from ...core.runner import Call
from ...core.workspace import Workspace
from ...errors import InputError
from ...settings.consolidation import Consolidation

Form = Literal["aliases", "numbers", "variables"]

# Soar numbers its own LTIs upwards: from 1, or from the highest in the database that it has reopened.
# So it never comes to those that are handed out downwards from here.
TOP_NUMBER = 1_000_000_000
# A loader has Soar number a script's LTIs from here up. So the agent's own keep their numbers, and a mark shows
# whose LTI it is.
FIRST_NUMBER = 100_000_000


@dataclass(kw_only=True)
class Naming:
    """What a ledger and its inputs say about names."""

    workspace: Workspace
    names_objects: bool
    """Whether the method of consolidation has objects that a later script can find."""
    smem_tables: dict[str, Relation]
    """The agent's smem, as it was read. They are empty without --smem."""
    numbers: dict[str, int] = field(default_factory=dict)
    """The numbers that stand for aliases: those of earlier scripts, and after `choose` this one's too."""
    form: Form = "aliases"
    """That of this job's script, once `choose` has been called."""
    earlier: Form | None = None
    """That of the ledger's last script."""
    smem_has_aliases: bool = True
    highest_mark: int = 0
    """Of all nights, since an archive can bring evicted episodes back."""
    lowest_high_mark: int = TOP_NUMBER + 1
    agent_has_ltis: bool = False
    """Whether any night's marks show that the agent has semantic knowledge of its own."""
    marked_letters: set[str] = field(default_factory=set)
    """JSoar and Soar 9.5 name an LTI by a letter and a number."""
    engine_has_aliases: bool = True

    def recall(self, kept: dict[str, Any]) -> None:
        """Take up what `to_keep` gave on an earlier night, if any."""
        self.earlier, self.highest_mark = kept.get("form"), kept.get("highest_mark", 0)
        self.numbers, self.agent_has_ltis = kept.get("numbers", {}), kept.get("agent_has_ltis", False)

    def to_keep(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("form", "highest_mark", "agent_has_ltis", "numbers")}

    @cached_property
    def smem(self) -> Call:
        return self.workspace.call("consolidate/smem", **self.smem_tables, numbers=json.dumps(self.numbers))

    def marks_of(self, history: History) -> Call:
        return history.call("consolidate/marks", **self.smem.take("smem_ltis"), top=TOP_NUMBER)

    def meet(self, recorded: History) -> None:
        """Take in the marks of an input, as it was recorded."""
        self.engine_has_aliases = recorded.origin.engine == "soar"
        marks = self.marks_of(recorded)["recorded_marks"].record()
        self.agent_has_ltis |= marks["lowest"] < FIRST_NUMBER
        self.marked_letters.update(marks["letters"])
        if recorded.origin.layout == "soar":
            self.highest_mark = max(self.highest_mark, marks["highest"])
            self.lowest_high_mark = min(self.lowest_high_mark, marks["lowest_high"])

    def choose(self, known_objects: Relation, settings: Consolidation) -> None:
        """Settle the form, once the ledger holds all its objects."""
        self.form = self.form_for(settings)
        message = (
            "Recorded LTIs start with every letter, so a new LTI may take the name of one that smem lacks."
        )
        self.workspace.note("no_free_letter", int(self.form == "variables" and not self.letter), message)
        if self.form == "numbers":
            taken = self.smem.take("earlier_numbers", "smem_ltis")
            numbering = self.workspace.call(
                "consolidate/numbers",
                **taken,
                known_objects=known_objects,
                top=TOP_NUMBER,
                below=self.lowest_high_mark,
            )
            self.numbers = dict(sorted(numbering["given_numbers"].rows()))
            (strangers,) = self.smem["smem_ltis"].aggregate(f"bool_or(lti = {TOP_NUMBER})")
            message = (
                f"{settings.smem} holds LTIs that an earlier script numbered, and this one will repeat them. "
                "Give that script's ledger with --ledger."
            )
            self.workspace.note(
                "earlier_script_in_smem", int(bool(strangers) and not settings.ledger), message
            )

    def is_portable(self, settings: Consolidation) -> bool:
        """Whether the engine is one without aliases, as far as anything tells."""
        if settings.dialect:
            return settings.dialect == "portable"
        if not self.smem_has_aliases:
            return True
        if self.earlier and self.names_objects:
            return self.earlier != "aliases"
        return not self.engine_has_aliases and not settings.smem

    def form_for(self, settings: Consolidation) -> Form:
        if not self.names_objects:
            return "variables"
        if not self.is_portable(settings):
            if not self.smem_has_aliases:
                raise InputError(
                    f"{settings.smem} was made by Soar 9.6.3 or older, and even a newer Soar cannot keep "
                    "aliases in it. Leave out --dialect soar."
                )
            if self.earlier == "numbers":
                raise InputError(
                    f"{settings.ledger} knows its LTIs by number, not by alias. Leave out --dialect soar."
                )
            return "aliases"
        if settings.smem and self.earlier == "variables":
            raise InputError(
                f"{settings.ledger} was written with a script of variables, whose LTIs cannot be found again in "
                f"{settings.smem}. Leave out --smem if the agent's smem starts empty each time. Otherwise leave "
                "out --ledger, and give an smem without that script: with --smem, a script numbers its LTIs."
            )
        return "numbers" if settings.smem or self.earlier == "numbers" else "variables"

    @property
    def first_number(self) -> int | None:
        """Where Soar 9.6 must start to number new LTIs, unless the script numbers them itself."""
        return None if self.form == "numbers" else max(self.highest_mark + 1, FIRST_NUMBER)

    @property
    def letter(self) -> str | None:
        """A letter to start the variables, which becomes that of their LTIs. None if marks have taken all."""
        return next((each for each in "o" + ascii_lowercase if each not in self.marked_letters), None)
