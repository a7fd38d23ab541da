import re

import pytest

from course_files import notes
from support import run
from weakspot.cli.main import weakspot


def completed(monkeypatch, line):
    monkeypatch.setenv("_WEAKSPOT_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", line)
    monkeypatch.setenv("COMP_CWORD", str(line.count(" ")))
    return run("weakspot").stdout.split()


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("weakspot st", ["plain,study", "plain,stats"]),
        ("weakspot --ver", ["plain,--version"]),
        ("weakspot study b", ["plain,biology"]),
        ("weakspot turn start ", ["plain,art", "plain,biology"]),
        ("weakspot study ./", ["file,./"]),
        ("weakspot study art --rev", ["plain,--review"]),
    ],
)
def test_a_shell_completes_commands_options_and_subjects(home, monkeypatch, line, offered):
    for name in ("art", "biology"):
        notes(home / f"{name}.md", "")
    assert completed(monkeypatch, line) == offered


@pytest.mark.parametrize("name", weakspot.list_commands(None))
def test_every_command_has_an_example(name):
    assert re.search(rf"\x08\n\s*weakspot {name}\b", weakspot.get_command(None, name).help)
