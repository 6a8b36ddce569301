"""Knowledge by context: what held whenever some paths had the same values. docs/consolidation.md has the rules."""

from ...core.history import History
from ...core.scope import Scope
from ...settings.consolidation import Consolidation, context_paths
from ...text.display import counted
from ..history.filter import follow_paths
from .graph import follow
from .ledger import Coverage, Ledger


def observe(ledger: Ledger, history: History, settings: Consolidation, coverage: Coverage) -> Scope:
    followed = follow(ledger, history, settings, coverage, everything=True)
    history.workspace.step("Finding contexts")
    paths = context_paths(settings)
    path_facts = followed.new("path_facts")
    for name, path in paths.items():
        windows = follow_paths(history.scope, [path], [], below=False)["windows_on_path"]
        found = path_facts.append(followed.given("path", chosen_windows=windows, name=name)["facts_on_path"])
        message = f"{history.origin.name} has nothing at {path}, so it has no contexts. Check --by."
        history.workspace.note("unmatched_names", int(not found), message)
    keys = [
        {"candidate": 0, "kind": key.kind, "features": list(key.features)}
        for key in ledger.keys.values()
        if key.features
    ]
    contexts = followed.given("contexts", path_facts=path_facts, paths=len(paths), candidates=keys)
    rare = contexts["rare_contexts"].count()
    history.workspace.note(
        "rare_contexts",
        rare,
        f"Left out {counted(rare, 'context')} of {contexts['contexts'].count():,}, for having under "
        f"{counted(settings.threshold, 'episode')}. A lower --threshold takes more, on less evidence.",
    )
    facts = contexts.given("accumulated", observed_facts=contexts["facts_in_contexts"])["accumulated_facts"]
    objects = ledger.scope.new("known_objects")
    objects.append(contexts.given("mentioned", facts=facts)["objects_in_contexts"])
    ledger.replace(objects, facts)
    return followed
