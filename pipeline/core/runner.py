"""The runner. A stage is a function: it is called with all its inputs and parameters, and gives its outputs.

A model is made when it is first asked for, after the models that it reads. Its table lives as long as the call does,
or as long as Python refers to it.
"""

import threading
from collections import defaultdict
from functools import partial

from .models import Model, macros, stage_named
from .relation import Relation
from .session import Database


class Call:
    """One call of a stage. `call["name"]` is an output.

    An input is a relation, or a function that gives one when a model first reads it.
    """

    def __init__(self, database: Database, stage: str, /, **given: object) -> None:
        self._database, self._stage = database, stage_named(stage)
        declared = self._stage.inputs.keys() | self._stage.parameters.keys()
        if wrong := sorted(declared ^ given.keys()):
            raise TypeError(f"sql/{stage} takes {', '.join(sorted(declared))}; the call differs in {wrong}")
        self._given = given
        self._made: dict[str, Relation] = {}
        self._locks: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)

    def __getitem__(self, output: str) -> Relation:
        if output not in self._stage.outputs:
            raise LookupError(f"sql/{self._stage.name} has no output {output}")
        return self.relation(output)

    def take(self, *outputs: str) -> dict[str, object]:
        """Some outputs, as the inputs of those names for another call."""
        return {name: partial(self.__getitem__, name) for name in outputs}

    def relation(self, name: str) -> Relation:
        """Any input or model of the stage, for a test to look at."""
        if name in self._stage.inputs:
            given = self._given[name]
            given = given() if callable(given) else given
            assert isinstance(given, Relation), f"the input {name} of sql/{self._stage.name} is no relation"
            return given
        with self._locks[name]:
            if name not in self._made:
                self._made[name] = self._run(self._stage.models[name])
            return self._made[name]

    def _run(self, model: Model) -> Relation:
        reads = {name: self.relation(name) for name in model.reads}
        parameters = {name: self._given[name] for name in sorted(model.parameters)}
        address = f"relations.{self._database.new_name(model.name)}"
        statement = self._statement(model, address, reads)
        self._define_macros(model)
        self._database.drop_unused()
        with self._database.session() as session:
            session.persisting(lambda: session.connection.execute(statement, parameters))
        relation = Relation(self._database, address, model.name, model.kind, model.file)
        relation.needs = list(reads.values()) if model.kind == "view" else []
        relation.sources = {name: each.address for name, each in reads.items()}
        relation.parameters = parameters
        if self._database.kept is not None:
            self._database.kept.append(relation)
        return relation

    def _statement(self, model: Model, address: str, reads: dict[str, Relation]) -> str:
        """Each name that the model reads is a CTE, which of an input has only the declared columns."""
        if model.kind == "appended":
            return model.text.replace(f"create table {model.name}", f"create table {address}", 1)
        names = ", ".join(
            f"{name} as not materialized (select {self._stage.inputs.get(name, '*')} from {each.address})"
            for name, each in reads.items()
        )
        shape = "view" if model.kind == "view" else "table"
        select = model.text[: model.text.rindex(";")]
        return f"create {shape} {address} as {'with ' * bool(names)}{names} from (\n{select}\n)"

    def _define_macros(self, model: Model) -> None:
        for macro in (macros()[name] for name in model.calls if name in macros()):
            self._define_macros(macro)
            self._database.define(macro.name, macro.text)
