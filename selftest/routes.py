"""The ways into a session, each as a user's program would take it."""

import json
import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import quote

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from weakspot.app import turns
from weakspot.app.program import program
from weakspot.home.errors import Refusal
from weakspot.selftest.script import Call

_WAIT_SECONDS = 60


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


@contextmanager
def over_http(tracker: Path) -> Iterator[Call]:
    """Through a real `weakspot serve`, called as the dashboard's page calls it.

    The tracker's folder is the server's home, so the learner's own settings bring no model in.
    """
    with serving(tracker.parent) as (connection, headers):

        def call(verb: str, **arguments: Any) -> dict[str, Any]:
            route = f"/api/subjects/{quote(tracker.stem, safe='')}/turn/{verb}"
            connection.request("POST", route, json.dumps(arguments, default=str), headers)
            reply: dict[str, Any] = json.loads(connection.getresponse().read())
            if "error" in reply:
                raise Refusal(**reply["error"])
            return reply

        yield call


@contextmanager
def serving(home: Path) -> Iterator[tuple[HTTPConnection, dict[str, str]]]:
    """A connection to a server on this folder, and the headers that it asks for."""
    environment = os.environ | {"WEAKSPOT_HOME": str(home.absolute())}
    serve = [*program("weakspot"), "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(serve, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, env=environment) as server:
        try:
            said = server.stdout.readline().decode() if server.stdout else ""
            if not (address := re.search(r"http://(\S+)/#token=(\S+)", said)):
                raise Refusal("no-server", "`weakspot serve` did not start; run it to see why")
            headers = {"Authorization": f"Bearer {address[2]}", "Content-Type": "application/json"}
            with closing(HTTPConnection(address[1], timeout=_WAIT_SECONDS)) as connection:
                yield connection, headers
        finally:
            server.terminate()


def run(name: str, *arguments: str, stdin: str = "") -> bytes:
    done = subprocess.run(
        [*program(name), *arguments], input=stdin.encode(), capture_output=True, check=False
    )
    if done.returncode:
        said = (done.stderr or done.stdout).decode(errors="replace").strip()
        raise Refusal("selftest", f"{name} {' '.join(arguments)} exited with {done.returncode}: {said}")
    return done.stdout
