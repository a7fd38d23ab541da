"""Put one script of answers through every route, and compare the trackers that they leave."""

import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from weakspot.app.demo import copy_example
from weakspot.app.schedulers import schedulers
from weakspot.home.errors import Refusal
from weakspot.selftest import routes
from weakspot.selftest.script import Call, study

Route = Callable[[Path], AbstractContextManager[Call]]

SCHEDULERS = list(schedulers())
ROUTES: dict[str, Route] = {"turn": routes.by_turn, "MCP": routes.over_mcp, "HTTP": routes.over_http}


class Comparison(NamedTuple):
    scheduler: str
    route: str  # that is compared with the Python API
    saves: int
    difference: str | None  # None if the bytes are identical


def compare_routes() -> Iterator[Comparison]:
    """A front end never sees the scheduler, so each is tried under the first alone."""
    for scheduler in SCHEDULERS:
        with TemporaryDirectory() as folder, _as_home(folder):
            studied = _example(Path(folder, "python"), scheduler)
            untouched, saves = studied.read_bytes(), _study(routes.in_python, studied)
            others: dict[str, Callable[[Path], object]] = {"tracker-write": partial(_write, saves)}
            if scheduler == SCHEDULERS[0]:
                others |= {name: partial(_study, route) for name, route in ROUTES.items()}
            for name, follow in others.items():
                try:
                    follow(tracker := _example(Path(folder, name), scheduler))
                    difference = _difference(studied.read_bytes(), tracker.read_bytes(), name)
                except Refusal as refusal:
                    difference = refusal.message
                is_idle = studied.read_bytes() == untouched
                yield Comparison(scheduler, name, len(saves), "nothing was saved" if is_idle else difference)


def _study(route: Route, tracker: Path) -> list[list[str]]:
    with route(tracker) as call:
        return list(study(call))


def _write(saves: list[list[str]], tracker: Path) -> None:
    for arguments in saves:
        routes.run("tracker-write", str(tracker), *arguments)


@contextmanager
def _as_home(folder: str) -> Iterator[None]:
    """So that the learner's own settings bring no model in."""
    before = os.environ.get("WEAKSPOT_HOME", "")
    os.environ["WEAKSPOT_HOME"] = folder
    try:
        yield
    finally:
        os.environ["WEAKSPOT_HOME"] = before


def _example(folder: Path, scheduler: str) -> Path:
    tracker = copy_example(folder)[0].file
    tracker.write_bytes(tracker.read_bytes().replace(b"scheduler: fsrs", f"scheduler: {scheduler}".encode()))
    return tracker


def _difference(studied: bytes, written: bytes, route: str) -> str | None:
    pairs = zip_longest(studied.splitlines(keepends=True), written.splitlines(keepends=True), fillvalue=b"")
    for number, (one, other) in enumerate(pairs, 1):
        if one != other:
            sides = f"  {'Python':<14}{one.decode()!r}\n  {route:<14}{other.decode()!r}"
            return f"line {number} differs\n{sides}"
    return None
