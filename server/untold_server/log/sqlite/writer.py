"""The one thread that writes: a single commit, and so a single fsync, for all who wait."""

import asyncio
import sqlite3
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

from untold_server.log.sqlite.causes import cause_of
from untold_server.log.sqlite.queries import Append, append_all, checkpoint
from untold_server.log.store import StoreError, Unavailable

T = TypeVar("T")

_MAX_BATCH_JOBS = 120
"""Their values must fit one statement, and their statements the connection's cache."""


class _Job(NamedTuple):
    work: Callable[[sqlite3.Connection], Any]
    answer: asyncio.Future[Any]


class Writer:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.failing = False
        self._db = db
        self._loop = asyncio.get_running_loop()
        self._gathering: list[_Job] = []
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="sqlite-writer", daemon=True)
        self._thread.start()

    async def write(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run `work` in the next transaction, and return once that is on disk.

        The transaction is shared, so `work` may raise a StoreError only before it writes.
        """
        if self._closed:
            raise Unavailable("The database is closed.")
        answer: asyncio.Future[T] = self._loop.create_future()
        if not self._gathering:
            self._loop.call_soon(self._hand_over)
        self._gathering.append(_Job(work, answer))
        return await answer

    def close(self) -> None:
        """Finish the writes that are waiting, then let go of the file."""
        self._closed = True
        self._hand_over()
        self._jobs.put(None)
        self._thread.join()
        self._db.close()

    def _hand_over(self) -> None:
        """Once for each turn of the event loop. A thread woken sooner would commit job by job."""
        for job in self._gathering:
            self._jobs.put(job)
        self._gathering.clear()

    def _run(self) -> None:
        while True:
            taken = [self._jobs.get()]
            while len(taken) < _MAX_BATCH_JOBS and not self._jobs.empty():
                taken.append(self._jobs.get())
            if batch := [job for job in taken if job is not None]:
                self._loop.call_soon_threadsafe(_answer, batch, self._commit(batch))
            if taken[-1] is None:
                return

    def _commit(self, batch: list[_Job]) -> list[Any]:
        # Each call into SQLite costs two handovers of the GIL, so the usual batch makes only one.
        appends = [job.work for job in batch if isinstance(job.work, Append)]
        if len(appends) == len(batch) and not self.failing:
            with suppress(Exception):  # The slow way will meet it again, and say whose it is.
                return append_all(self._db, appends)
        if any(job.work is checkpoint for job in batch):
            with suppress(sqlite3.Error):
                self._db.execute("PRAGMA wal_checkpoint(PASSIVE)")
        changes_before = self._db.total_changes
        try:
            self._db.execute("BEGIN IMMEDIATE")
            outcomes = [self._attempt(job) for job in batch]
            self._db.execute("COMMIT")
        except Exception as error:
            self._roll_back()
            if isinstance(error, sqlite3.OperationalError):
                self.failing = True
            elif len(batch) > 1:
                # One job's own fault, or its own damaged table, must not fail its neighbours.
                return [self._commit([job])[0] for job in batch]
            elif not isinstance(error, sqlite3.Error):
                return [error]
            return [
                Unavailable(f"The database cannot be written: {cause_of(error)}.") for _ in batch
            ]
        if self._db.total_changes > changes_before:
            self.failing = False
        return outcomes

    def _attempt(self, job: _Job) -> Any:
        try:
            return job.work(self._db)
        except StoreError as refusal:
            return refusal

    def _roll_back(self) -> None:
        try:
            self._db.rollback()
        except sqlite3.Error:
            self.failing = True


def _answer(batch: list[_Job], outcomes: list[Any]) -> None:
    for job, outcome in zip(batch, outcomes, strict=True):
        if job.answer.cancelled():
            continue
        if isinstance(outcome, Exception):
            job.answer.set_exception(outcome)
        else:
            job.answer.set_result(outcome)
