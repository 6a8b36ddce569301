"""The main job: every stage on one run."""

from copy import copy
from dataclasses import replace
from pathlib import Path

from ..core.history import History
from ..core.publish import clear_up, flush, publish
from ..core.receipts import MANIFEST, SUMMARY, sha256, write_listing
from ..core.store import size_on_disk
from ..core.workspace import workspace
from ..errors import OutputError
from ..kernel.rules import Sourced
from ..results import ConsolidationCounts, Kept
from ..settings import DEFAULTS, Reading, Settings
from ..stages.consolidate import consolidate
from ..stages.consolidate.ledger import Ledger
from ..stages.inspect.compare import differences
from ..stages.read import read
from ..stages.read.audit import audit
from ..stages.report.figures import Growth
from ..stages.report.growth import analyse
from ..stages.retain.evict import Retained, retain
from ..stages.write import database
from ..stages.write.loader import DATABASE, require_loadable, write_loader
from ..stages.write.script import CHANGE, COMPLETE, write_script
from ..stages.write.work import keeping_work
from ..text.encoding import carried
from ..text.habits import Habits
from .agents import with_agent
from .common import PathLike, habits_of, load, open_ledger, saved
from .nights import LEDGER, archives_to_carry, going_on, keep_ledger
from .resume import FORMAT, finished, journal_hashes, settings_record
from .retain import database_size, write_archive_and_map
from .summaries import Input, Summary

REPORT = "report.html"

# The limit under which consolidation and the report, side by side, do not spill on the rover.
_BYTES_AN_INTERVAL = 250


def run(
    source: PathLike,
    output: PathLike,
    settings: Settings = DEFAULTS,
    *,
    force: bool = False,
    keep_work: PathLike | None = None,
) -> Summary:
    """Ingest, filter, consolidate, evict, export and report on one run. Returns what summary.json holds.

    `keep_work` names a DuckDB file in which to save every relation that the run makes.
    """
    settings, agent = with_agent(settings)
    return run_for(agent, Path(source), Path(output), settings, force=force, keep_work=keep_work)


def run_for(
    agent: Sourced | None,
    source: Path,
    output: Path,
    settings: Settings,
    *,
    force: bool,
    keep_work: PathLike | None = None,
) -> Summary:
    """`run`, with the agent read already, as a sweep reads it only once."""
    as_given = settings_record(settings, agent)
    if settings.resume and (done := finished(source, output, as_given, force=force)):
        clear_up(output)
        return {**done, "skipped": True}
    # An empty folder, as a batch script may make, holds nothing to lose.
    force = force or (settings.resume and output.is_dir() and not any(output.iterdir()))
    if settings.consolidate or settings.export:
        require_loadable(output)
    inputs = [source, settings.ledger, settings.smem, settings.cues, settings.agent]
    with (
        publish(output, force=force, inputs=inputs, folder=True, minds_archives=True) as draft,
        workspace(settings) as space,
        keeping_work(space, keep_work, output, force=force, inputs=inputs),
    ):
        draft.mkdir()
        habits = habits_of(space, settings, agent)
        # Before the reading, so that --resume sees whatever an agent adds meanwhile.
        journals = journal_hashes(source)
        recorded, history = load(space, source, settings)
        earlier = archives_to_carry(output, source, recorded)
        ledger = None
        if settings.consolidate:
            settings = going_on(settings, source, recorded, output)
            ledger = open_ledger(space, settings)
            ledger.naming.agent_has_ltis |= bool(agent and agent.has_smem)
        keep_ledger(settings, source, recorded, output, draft)
        before = recorded.size()
        # Tasks that spill evict each other's tables, so a long run's report waits its turn.
        report_beside = settings.report and space.memory.has_room_for(
            _BYTES_AN_INTERVAL * before["intervals"]
        )
        # Planning a query, and all of SQLite's writing, takes only one core.
        # Eviction comes first, as it may refuse the settings.
        (retained, after, hashes), consolidation, growth = space.together(
            lambda: _keep(history, draft, settings, habits),
            lambda: ledger and _consolidate(ledger, recorded, history, draft, settings),
            lambda: report_beside and _prepare_report(recorded, settings, habits),
        )
        if ledger:
            if retained.final is not retained.kept:
                ledger.follow_renumbering(retained.kept, retained.final.origin.numbering)
            ledger.save(draft / LEDGER)
        described, size = _describe_input(source, recorded)
        summary: Summary = {
            "format": FORMAT,
            "version": 1,
            "input": {**described, "journals": journals} if journals else described,
            "before": {**before, "bytes": size},
            "after": after,
            "eviction": write_archive_and_map(retained, earlier, draft, settings),
            "consolidation": consolidation,
            "settings": as_given,
            "notes": space.notes,
            "files": {},
        }
        if ledger and settings.ledger:
            summary["ledger"] = carried(str(settings.ledger))
        if ledger or settings.export:
            write_loader(history, draft, output, ledger.naming if ledger else None, settings)
        if settings.verify:
            _verify(retained, draft, output)
        if settings.report:
            growth = growth or _prepare_report(recorded, settings, habits)
            from ..stages.report.page import write_run_page

            summary["growth"] = write_run_page(
                space, ledger.judged if ledger else None, growth, summary, draft / REPORT
            )
        # Tasks that run side by side warn in no fixed order.
        summary["notes"] = dict(sorted(space.notes.items()))
        summary["files"] = write_listing(draft / SUMMARY, summary, hashes)
        return summary


def _describe_input(source: Path, recorded: History) -> tuple[Input, int]:
    """What the input is, and its bytes."""
    origin = recorded.origin
    form, digest, size = origin.recording, origin.sha256, origin.bytes
    if source.is_dir():
        form, digest, size = "store", sha256(source / MANIFEST), size_on_disk(source)
    return Input(name=origin.name, format=form, sha256=digest), size


def _consolidate(
    ledger: Ledger, recorded: History, history: History, draft: Path, settings: Settings
) -> ConsolidationCounts:
    consolidate.observe(ledger, recorded, history, settings)
    counts = consolidate.judge(ledger, settings)
    ledger.naming.choose(ledger.tables["known_objects"], settings)
    write_script(ledger, draft / CHANGE, settings, complete=False)
    if settings.ledger:
        write_script(ledger, draft / COMPLETE, settings, complete=True)
    return counts


def _prepare_report(recorded: History, settings: Settings, habits: Habits) -> Growth:
    # Jinja is slow to import, and only a page needs it.
    from ..stages.report.page import compile_templates

    compile_templates()
    return analyse(recorded, settings, habits)


def _keep(
    history: History, draft: Path, settings: Settings, habits: Habits
) -> tuple[Retained, Kept, dict[str, str]]:
    """Evict, and write the store and any database, whose bytes and hash are then given."""
    retained = retain(history, settings, database_size, habits)
    final = retained.final
    if settings.consolidate and not settings.by:
        # A copy, as the other tasks may be reading this very history.
        final = copy(final)
        final.origin = replace(final.origin, consolidated_to=final.last_episode)
    store = saved(final, draft / "store")
    counts: Kept = {**store, "store_bytes": store["bytes"]}
    if not settings.export:
        return retained, counts, {}
    file = draft / DATABASE
    database.write(final, file, history.origin.engine)
    # Here the other tasks go on while this waits for the disk.
    flush(file)
    return retained, {**counts, "bytes": size_on_disk(file)}, {DATABASE: sha256(file)}


def _verify(retained: Retained, draft: Path, output: Path) -> None:
    space = retained.whole.workspace
    for name in ("store", DATABASE, "archive"):
        path = draft / name
        if not path.exists() or (name == "archive" and retained.kept is retained.whole):
            continue
        problems = audit(space, path)
        if not problems:
            written = read(space, path, Reading())
            renumbered = name != "archive" and retained.final is not retained.kept
            problems = differences(written, retained.final if renumbered else retained.whole)
            archived = retained.whole.episodes - retained.chosen.episodes
            if written.episodes != (archived if name == "archive" else retained.kept.episodes):
                problems.append(("lost episodes", 1, f"it has {written.episodes:,}"))
            if name != "archive" and written.clock.faded != retained.kept.clock.faded:
                problems.append(("wrongly faded episodes", 1, f"it has {written.clock.faded:,}"))
            del written
        for kind, _, example in problems:
            raise OutputError(
                f"{output / name} failed --verify ({kind}: {example}), so nothing was written. Check the disk."
            )
