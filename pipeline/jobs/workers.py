"""Where a sweep's runs are done: here, in other processes, or on a Dask cluster."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import replace
from functools import partial
from multiprocessing.process import BaseProcess
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from ..core.allowance import memory_for_each
from ..core.publish import clear_up
from ..core.workspace import clear_spills, first_line, log, usable_cores
from ..errors import EpmillError, SettingsError
from ..interrupts import deaf_children, interruptibly, next_of, uninterrupted
from ..settings import Settings
from ..settings.option import size_in_bytes
from ..settings.resources import LEAST_MEMORY
from ..text.display import counted
from .summaries import SweptRun

Work = Callable[[Path, Path, Settings], SweptRun]
Tasks = dict[str, tuple[Path, Path]]
"""The input and the output of each run, by name."""


def map_tasks(work: Work, tasks: Tasks, settings: Settings) -> Iterator[tuple[str, SweptRun]]:
    """Each run's name and result, as it finishes."""
    if settings.scheduler:
        return _passing_on_notes(_on_dask(work, tasks, settings))
    if min(settings.jobs, len(tasks)) > 1:
        return _passing_on_notes(_in_processes(work, tasks, settings))
    return ((name, work(*paths, settings)) for name, paths in tasks.items())


def _passing_on_notes(results: Iterator[tuple[str, SweptRun]]) -> Iterator[tuple[str, SweptRun]]:
    for name, result in results:
        for note in result.get("notes", {}).values():
            for message in note.get("messages", ()):
                log.warning(f"{name}: {message}")
        yield name, result


def _died(source: Path) -> SweptRun:
    return {
        "error": f"{source}: its worker kept dying, perhaps out of memory. Lower --memory-limit, and --resume."
    }


def _in_processes(work: Work, tasks: Tasks, settings: Settings) -> Iterator[tuple[str, SweptRun]]:
    jobs = min(settings.jobs, len(tasks))
    threads = max((settings.threads or usable_cores()) // jobs, 1)
    memory: int | None
    if settings.memory_limit is None:
        memory = memory_for_each(jobs, threads)
    else:
        memory = size_in_bytes(settings.memory_limit, "--memory-limit") // jobs
        if memory < LEAST_MEMORY:
            raise SettingsError(
                f"--memory-limit leaves each of {jobs} jobs under 500MB. Raise it, or lower --jobs."
            )
    share = replace(settings, threads=threads, memory_limit=memory)

    # A pool breaks as a whole when a process dies, so each process has its own.
    def new_pool() -> ProcessPoolExecutor:
        return ProcessPoolExecutor(
            1, mp_context=multiprocessing.get_context("spawn"), initializer=_start_worker
        )

    idle, waiting, retried = [new_pool() for _ in range(jobs)], list(reversed(tasks)), set()
    busy: dict[Future[SweptRun], tuple[str, ProcessPoolExecutor]] = {}
    ended: SimpleQueue[Future[SweptRun]] = SimpleQueue()
    processes: set[BaseProcess] = set()
    try:
        while waiting or busy:
            while waiting and idle:
                name, pool = waiting.pop(), idle.pop()
                try:
                    future = _submit(pool, partial(work, *tasks[name], share), processes)
                except BrokenProcessPool:
                    waiting.append(name)
                    idle.append(new_pool())
                else:
                    busy[future] = name, pool
                    future.add_done_callback(ended.put)
            future = next_of(ended)
            name, pool = busy.pop(future)
            idle.append(pool)
            if not isinstance(future.exception(), BrokenProcessPool | SystemExit):
                yield name, future.result()
            elif name in retried:
                yield name, _died(tasks[name][0])
            else:
                retried.add(name)
                waiting.append(name)
    except BaseException:
        for process in processes:
            process.terminate()
        raise
    finally:
        for pool in (*idle, *(pool for _, pool in busy.values())):
            pool.shutdown(cancel_futures=True)
        if sys.platform == "win32":
            # There a process that is told to stop dies at once, and cannot clean up.
            clear_spills(settings.temp_dir)
            for name, _ in busy.values():
                clear_up(tasks[name][1])


@uninterrupted
def _submit(
    pool: ProcessPoolExecutor, task: Callable[[], SweptRun], processes: set[BaseProcess]
) -> Future[SweptRun]:
    others = set(multiprocessing.active_children())
    try:
        with deaf_children():
            return pool.submit(_in_worker, task)
    finally:
        processes.update(set(multiprocessing.active_children()) - others)


def _start_worker() -> None:
    """It logs nothing, and ends with its parent: after a kill it would wait for work for ever."""

    def follow(parent: BaseProcess) -> None:
        parent.join()
        os._exit(1)

    logging.disable()
    threading.Thread(target=follow, args=[multiprocessing.parent_process()], daemon=True).start()


def _in_worker(task: Callable[[], SweptRun]) -> SweptRun:
    try:
        return interruptibly(task)
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _on_dask(work: Work, tasks: Tasks, settings: Settings) -> Iterator[tuple[str, SweptRun]]:
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise SettingsError(
            "--scheduler needs Dask. Install epmill with its extra: pip install '.[dask]'."
        ) from error
    try:
        with Client(settings.scheduler, timeout=10, set_as_default=False) as client:
            log.info(f"Sending {counted(len(tasks), 'run')} to {settings.scheduler}")
            names = {client.submit(work, *paths, settings, pure=False): name for name, paths in tasks.items()}
            ended: SimpleQueue[Any] = SimpleQueue()
            for future in names:
                future.add_done_callback(ended.put)
            for _ in names:
                future = next_of(ended)
                name = names[future]
                result = (
                    _died(tasks[name][0]) if isinstance(future.exception(), KilledWorker) else future.result()
                )
                yield name, result
    except (OSError, ValueError, CancelledError) as error:
        raise EpmillError(
            f"{settings.scheduler}: the Dask cluster did not do the work ({first_line(error)}). "
            "Check the address and the workers, and go on with --resume."
        ) from error
