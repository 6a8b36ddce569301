"""What lasted, as facts for semantic memory. consolidate.py is the way in.

In graph mode a fact passes these stages of sql/consolidate/, called from the module on the right.

    homes      Each node's stays in working memory, and the kind of each         sightings.py
    features   What could tell the nodes of a kind apart; keys.py chooses        sightings.py
    sightings  Which thing, role or part a node is, and for how long             sightings.py
    objects    Those that are worth following, each with its alias               graph.py
    facts      Their WMEs as facts, whatever nodes they were on                  graph.py
    snapshots  What each held when it was last seen, and what of that lasted     graph.py
    ledger     That, added to what earlier inputs showed                         ledger.py
    verdicts   Whether each fact is written, and why not                         consolidate.py
    changes    What to add and retract                                           consolidate.py
    sections, script   The lines, in their order                                 ../write/script.py

A stay is a longest span in which the top state reaches a node, and a sighting a span in which a node is one object.
kinds.py says what homes, kinds and their families are, and graph.py what things, roles and parts are. In a ledger,
a `family` is another matter: one run, under all its numberings.
"""
