"""A pseudo-terminal, and what is on its screen."""

import os
import re
import signal
import time

import pexpect
import pyte
import pytest

from support import SCRIPTS


class Terminal:
    def __init__(self, *arguments, rows=24, columns=80, **environment):
        self.screen = pyte.Screen(columns, rows)
        self.stream = pyte.ByteStream(self.screen)
        inherited = {name: value for name, value in os.environ.items() if name not in ("NO_COLOR", "VISUAL")}
        self.child = pexpect.spawn(
            str(SCRIPTS / "weakspot"),
            [*map(str, arguments)],
            dimensions=(rows, columns),
            env=inherited | {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | environment,
            # A run in the background ignores Ctrl+C, and its children would too.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.child.delaybeforesend = None

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    def press(self, keys, *, until):
        self.child.send(keys)
        deadline = time.monotonic() + 30
        while not re.search(until, self.text, re.S):
            assert time.monotonic() < deadline, self.text
            if self.child.expect([r"(?s).+", pexpect.TIMEOUT, pexpect.EOF], timeout=0.2) == 0:
                self.stream.feed(self.child.after)

    def finish(self, keys=""):
        self.child.send(keys)
        self.child.expect(pexpect.EOF)
        self.stream.feed(self.child.before)
        return self.child.wait()


def terminals(kind, *, ready):
    """A fixture's body: it opens terminals, waits until each shows `ready`, and closes them afterwards."""
    if os.name == "nt":
        pytest.skip("needs a POSIX pseudo-terminal")
    opened = []

    def start(*arguments, **options):
        opened.append(kind(*arguments, **options))
        opened[-1].press("", until=ready)
        return opened[-1]

    yield start
    for one in opened:
        one.child.close(force=True)
