"""Whatever only POSIX has is used beside a path for Windows."""

import ast
import re
import tomllib
from types import SimpleNamespace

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
WINDOWS = {"sys": SimpleNamespace(platform="win32"), "os": SimpleNamespace(name="nt"), "__builtins__": {}}


def names_of(node):
    if isinstance(node, ast.Attribute):
        return {ast.unparse(node)}
    if isinstance(node, ast.ImportFrom):
        return {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
    if isinstance(node, ast.alias):
        return {node.name}
    return {node.arg} if isinstance(node, ast.keyword) else set()


def branch_on_windows(node):
    """The side of an `if` that Windows takes, or None if it is no `if` about the system."""
    if not isinstance(node, ast.If | ast.IfExp) or not re.search(
        r"sys\.platform|os\.name", ast.unparse(node.test)
    ):
        return None
    try:
        side = node.body if eval(ast.unparse(node.test), dict(WINDOWS)) else node.orelse
    except NameError:
        return None
    return side if isinstance(side, list) else [side]


def reached_on_windows(*nodes):
    """The POSIX-only names in the code that Windows can come to run."""
    found = set()
    for node in nodes:
        branch = branch_on_windows(node)
        found |= POSIX_ONLY & names_of(node)
        found |= reached_on_windows(*(ast.iter_child_nodes(node) if branch is None else branch))
        if branch and isinstance(branch[-1], ast.Return | ast.Raise):
            break
    return found


def test_windows_never_reaches_what_only_posix_has():
    files = [file for folder in FOLDERS.values() for file in (ROOT / folder).rglob("*.py")]
    reached = {file: reached_on_windows(ast.parse(file.read_bytes())) for file in files}
    assert files
    assert {file: names for file, names in reached.items() if names} == {}


@pytest.mark.parametrize(
    ("source", "reached"),
    [
        ("import fcntl", {"fcntl"}),
        ("from os import fork", {"os.fork"}),
        ("Popen(command, preexec_fn=quiet)", {"preexec_fn"}),
        ("if hasattr(path, 'name'): os.fork()", {"os.fork"}),
        ("if sys.platform == 'win32': os.fork()", {"os.fork"}),
        ("if sys.platform != 'darwin': os.fork()", {"os.fork"}),
        ("if is_wanted or os.name != 'nt': os.fork()", {"os.fork"}),
        ("def f():\n if os.name == 'nt': print()\n os.fork()", {"os.fork"}),
        ("def f():\n if os.name == 'nt': return\n os.fork()", set()),
        ("if sys.platform != 'win32': os.fork()", set()),
        ("user = 0 if os.name == 'nt' else os.getuid()", set()),
    ],
)
def test_only_a_branch_that_windows_does_not_take_hides_a_use(source, reached):
    assert reached_on_windows(ast.parse(source)) == reached


@pytest.mark.parametrize(("system", "quoted"), [("win32", '"my notes"'), ("linux", "'my notes'")])
def test_a_suggested_command_is_quoted_for_the_systems_shell(monkeypatch, system, quoted):
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", system)
        assert (find_subject("my notes").argument, find_subject("law").argument) == (quoted, "law")
