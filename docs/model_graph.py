"""Prints the graph of the models for Graphviz: model_graph.py WORK.duckdb [MODEL...]

The boxes and solid arrows come from the files of `sql/`. An oval is an input, which Python gives to a model,
and the dashed arrows show what stood for it in the run that kept the work. Naming models leaves only them
and what they are made from.
"""

import sys
from collections import defaultdict

import duckdb

from epmill.pipeline.core.models import MACRO, Model, catalogue


def reads_of(model: Model) -> set[str]:
    macros = (catalogue().get(name) for name in model.calls)
    return set(model.reads).union(*(reads_of(each) for each in macros if each and each.kind == MACRO))


def bindings(work: str) -> set[tuple[str, str]]:
    """Each model whose relation was given under another name, or appended to another, with that name."""
    query = """
        with reads as (select model, unnest(map_entries(reads), recursive := true) from kept_relations)
        select source.model, if(key = value, reads.model, key)
        from reads join kept_relations as source on value = relation
        where source.model != key
    """
    with duckdb.connect(work, read_only=True) as database:
        return set(database.execute(query).fetchall())


def graph(work: str, *wanted: str) -> str:
    models = {name: each for name, each in catalogue().items() if each.kind != MACRO}
    arrows = dict.fromkeys(bindings(work), " [style=dashed]")
    arrows |= {(source, name): "" for name, each in models.items() for source in reads_of(each)}
    for name in set(wanted) - models.keys():
        raise SystemExit(f"{name} is no model. Give the name of a file in sql/, without .sql.")
    shown = list(wanted or models)
    for name in shown:
        shown += sorted({source for source, target in arrows if target == name} - set(shown))
    folders = defaultdict(list)
    for name in sorted(models.keys() & shown):
        folders[models[name].folder].append(f'"{name}" [shape=box]')
    lines = [f'subgraph "cluster {f}" {{ label="{f}"; {"; ".join(boxes)} }}' for f, boxes in folders.items()]
    lines += [f'"{a}" -> "{b}"{style}' for (a, b), style in sorted(arrows.items()) if b in shown]
    return "\n    ".join(["digraph models {", "rankdir=LR", *lines]) + "\n}"


if __name__ == "__main__":
    print(graph(*sys.argv[1:]) if sys.argv[1:] else __doc__)
