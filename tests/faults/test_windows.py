"""Whatever only POSIX has is used beside a path for Windows."""

import ast
import tomllib

import pytest

from support import ROOT
from weakspot.home.places import find_subject

FOLDERS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]["package-dir"]
POSIX_ONLY = {
    *("fcntl", "grp", "pty", "pwd", "resource", "termios", "tty", "start_new_session", "preexec_fn"),
    *("os.chown", "os.fork", "os.getuid", "os.killpg", "os.nice", "os.setpriority", "os.setsid", "os.wait4"),
    *("signal.SIGALRM", "signal.SIGHUP", "signal.SIGKILL", "signal.SIGPIPE", "signal.SIGWINCH", "time.tzset"),
    "shlex.quote",
}
ASKS_WHICH_SYSTEM = ("sys.platform", "os.name", "hasattr(")


def names_in(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute):
            yield ast.unparse(node) if isinstance(node.value, ast.Name) else ""
        elif isinstance(node, ast.alias | ast.keyword):
            yield node.name if isinstance(node, ast.alias) else node.arg
        elif isinstance(node, ast.ImportFrom):
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))


def test_what_is_posix_only_is_used_only_where_the_system_is_asked_about():
    found = {
        (file.name, name): any(asks in ast.unparse(statement) for asks in ASKS_WHICH_SYSTEM)
        for folder in FOLDERS.values()
        for file in (ROOT / folder).rglob("*.py")
        for statement in ast.parse(file.read_bytes()).body
        for name in POSIX_ONLY.intersection(names_in(statement))
    }
    assert ("lock.py", "fcntl") in found
    assert [use for use, is_guarded in found.items() if not is_guarded] == []


@pytest.mark.parametrize(("system", "quoted"), [("win32", '"my notes"'), ("linux", "'my notes'")])
def test_a_suggested_command_is_quoted_for_the_systems_shell(monkeypatch, system, quoted):
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", system)
        assert (find_subject("my notes").argument, find_subject("law").argument) == (quoted, "law")
