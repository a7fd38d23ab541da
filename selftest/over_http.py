"""A session's verbs through a real `weakspot serve`, called as the dashboard's page calls them."""

import json
import os
import re
import subprocess
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import quote

from weakspot.app.program import program
from weakspot.home.errors import Refusal

_SERVE = ["serve", "--port", "0", "--no-browser"]
_WAIT_SECONDS = 60


@contextmanager
def over_http(tracker: Path) -> Iterator[Callable[..., dict[str, Any]]]:
    """Yields `call(verb, **arguments)`, which raises a refusal as `session` would.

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
    with subprocess.Popen(
        [*program("weakspot"), *_SERVE],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        env=environment,
    ) as server:
        try:
            said = server.stdout.readline().decode() if server.stdout else ""
            if not (address := re.search(r"http://(\S+)/#token=(\S+)", said)):
                raise Refusal("no-server", "`weakspot serve` did not start; run it to see why")
            with closing(HTTPConnection(address[1], timeout=_WAIT_SECONDS)) as connection:
                yield (
                    connection,
                    {"Authorization": f"Bearer {address[2]}", "Content-Type": "application/json"},
                )
        finally:
            server.terminate()
