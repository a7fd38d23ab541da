"""Tell a subject's worker what to write, and start it. Nothing here waits for it."""

import os
import sys
import time
from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from datetime import datetime
from typing import Any

from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, home_folder
from weakspot.home.program import module_program
from weakspot.tutor import pool
from weakspot.writer.lock import locked

_PAUSE_AFTER_TROUBLE_SECONDS = 60


def order_points(subject: Subject, point_ids: Sequence[str]) -> None:
    """Have questions written for these points, in this order. It replaces any earlier order."""
    _order(subject, {"points": point_ids})


def order_refill(subject: Subject, at: datetime) -> None:
    """Have questions written for the sessions that would come next after this time."""
    _order(subject, {"refill": at.isoformat()})


def trouble(subject: Subject) -> str:
    """Why the model could not be used just now. Until that has passed, no worker is started."""
    note = pool.read_note(subject, "trouble")
    is_recent = 0 <= time.time() - note.get("time", 0) < _PAUSE_AFTER_TROUBLE_SECONDS
    return str(note.get("cause", "")) if is_recent else ""


def worker_lock(subject: Subject, wait_seconds: float) -> AbstractContextManager[None]:
    return locked(subject.pool / "worker.lock", wait_seconds)


def is_working(subject: Subject) -> bool:
    try:
        with worker_lock(subject, 0):
            return False
    except Refusal:
        return True


def _order(subject: Subject, order: dict[str, Any]) -> None:
    with suppress(OSError):  # study goes on without it
        pool.write_note(subject, "order", {**order, "time": time.time()})
        if not trouble(subject) and not is_working(subject):
            _start_worker(subject)


def _start_worker(subject: Subject) -> None:
    """Detached, and with none of our streams, or a caller that reads them to their end would wait for it."""
    import subprocess
    import threading

    detached: dict[str, Any] = {"start_new_session": True}
    if sys.platform == "win32":
        # A hidden console. With DETACHED_PROCESS there is none, so the Python that a virtual environment's
        # launcher starts would open a window. Windows ignores CREATE_NO_WINDOW if it is given both.
        detached = {"creationflags": subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP}
    worker = subprocess.Popen(
        [*module_program("tutor.worker"), subject.file],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"WEAKSPOT_HOME": str(home_folder().absolute())},
        **detached,
    )
    if sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, worker.pid, 19)  # so that its start-up does not slow the turn
    threading.Thread(target=worker.wait, daemon=True).start()  # a long session must not collect zombies
