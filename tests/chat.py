"""An assistant with no memory: it runs only the command lines that the last reply gave it."""

import json
import re
import shlex

from click.testing import CliRunner

from support import AT
from weakspot.cli.main import weakspot


def call(*arguments, stdin=""):
    done = CliRunner().invoke(
        weakspot,
        ["turn", *map(str, arguments), "--at", AT],
        stdin,
        standalone_mode=False,
        catch_exceptions=False,
    )
    return json.loads(done.stdout)


def command_for(reply, when):
    return next(one["run"] for one in reply["next"]["calls"] if one["when"].startswith(when))


def follow(reply, when, *fill, text=""):
    """`fill` is for the placeholders on the line, and `text` for the here-document."""
    line, fill = command_for(reply, when).partition(" <<")[0], iter(fill)
    words = shlex.split(re.sub(r"<[^>]*>", lambda _: shlex.quote(next(fill)), line))
    return call(*words[words.index("turn") + 1 :], stdin=text if isinstance(text, str) else json.dumps(text))


def verbs(reply):
    return [re.search(r" turn (\w+)", one["run"])[1] for one in reply["next"]["calls"]]
