"""Knowledge by context, for --by: what held whenever some paths had the same values.

A context names its values by their paths' last steps, and the rest hangs below in the shape that it had. An episode
that lacks a path has no context. What holds in every context is written once, and a context repeats only a key.
"""

from functools import partial

from ...core.history import History
from ...settings.consolidation import Consolidation, context_paths
from ...text.display import counted
from ..history.paths import follow as follow_paths
from .graph import Explain, explain, follow
from .ledger import Coverage, Ledger


def observe(ledger: Ledger, history: History, settings: Consolidation, coverage: Coverage) -> Explain:
    space = history.workspace
    followed = follow(ledger, history, settings, coverage, everything=True)
    space.step("Finding contexts")
    on_paths = []
    for name, path in context_paths(settings).items():
        taken = follow_paths(history, [path], below=False)._asdict() | followed.facts.take("fact_spans")
        on_paths.append(history.call("consolidate/context_path", **taken, name=name)["path_facts"])
        message = f"{history.origin.name} has nothing at {path}, so it has no contexts. Check --by."
        space.note("unmatched_names", not on_paths[-1].count(), message)
    contexts = history.call(
        "consolidate/contexts",
        **followed.homes.take("attributes", "kinds"),
        **followed.objects.take("followed_objects"),
        **followed.facts.take("fact_windows"),
        path_facts=space.union(*on_paths),
        paths=len(on_paths),
        keys=[{"kind": key.kind, "feature": each} for key in ledger.keys.values() for each in key.features],
        threshold=settings.threshold,
        namespace=ledger.namespace,
        last=history.episodes,
    )
    rare, found = contexts["contexts"].aggregate("count(*) filter (where is_rare), count(*)")
    space.note(
        "rare_contexts",
        rare,
        f"Left out {counted(rare, 'context')} of {found:,}, for having under "
        f"{counted(settings.threshold, 'episode')}. A lower --threshold takes more, on less evidence.",
    )
    ledger.add(history, coverage, contexts["objects_in_contexts"], contexts["facts_in_contexts"])
    return partial(explain, ledger, history, settings, followed, followed.objects["followed_objects"])
