"""The ways into a session, each as a user's program would take it."""

import json
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from weakspot.app import turns
from weakspot.app.program import program
from weakspot.home.errors import Refusal
from weakspot.selftest.script import Call


@contextmanager
def in_python(tracker: Path) -> Iterator[Call]:
    yield lambda verb, **arguments: getattr(turns, verb)(tracker, **arguments).to_json()


@contextmanager
def by_turn(tracker: Path) -> Iterator[Call]:
    def call(verb: str, words: str | None = None, **arguments: Any) -> dict[str, Any]:
        given = [] if words is None else ["-"]
        if verb == "mark":
            given.append(arguments.pop("result"))
        given += [
            f"--{name}" if value is True else f"--{name}={value}"
            for name, value in arguments.items()
            if value
        ]
        return dict(json.loads(run("weakspot", "turn", verb, str(tracker), *given, stdin=words or "")))

    yield call


@contextmanager
def over_mcp(tracker: Path) -> Iterator[Call]:
    executable, *arguments = program("weakspot")
    server = StdioServerParameters(
        command=executable, args=[*arguments, "mcp", str(tracker)], env=dict(os.environ)
    )
    failure = None

    def call(verb: str, **arguments: Any) -> dict[str, Any]:
        result = portal.call(partial(client.call_tool, verb, {"subject": str(tracker), **arguments}))
        if result.is_error:
            raise Refusal("selftest", f"{verb} was refused: {result.content}")
        return dict(result.structured_content)

    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server)) as client:
        try:
            yield call
        except Refusal as refusal:  # which the client would wrap in a group
            failure = refusal
    if failure:
        raise failure


def run(name: str, *arguments: str, stdin: str = "") -> bytes:
    done = subprocess.run(
        [*program(name), *arguments], input=stdin.encode(), capture_output=True, check=False
    )
    if done.returncode:
        said = (done.stderr or done.stdout).decode(errors="replace").strip()
        raise Refusal("selftest", f"{name} {' '.join(arguments)} exited with {done.returncode}: {said}")
    return done.stdout
