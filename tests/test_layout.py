import ast
import inspect
import pkgutil
import subprocess
import sys
import tomllib
import typing
from collections import Counter
from graphlib import TopologicalSorter

import pytest

from support import AT, ROOT, new_rows, text_of, write
from weakspot.app.settings import change_settings

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"]
FOLDERS = list(PROJECT["package-dir"].values())
FRONT_ENDS = FOLDERS[FOLDERS.index("app") + 1 :]
# These hold no rule: they draw a cell, a date or a word, read what was typed, or name a process to start.
FOR_ANY_FRONT_END = (
    "weakspot.trackers.markup.",
    "weakspot.trackers.rendering.",
    "weakspot.trackers.dates.",
    "weakspot.home.words.",
    "weakspot.home.messages.for_page",
    "weakspot.home.clock.parse_time",
    "weakspot.home.encoding.decode",
    "weakspot.home.program.module_program",
)


def nodes(path):
    """Of a file, or of every file in a folder."""
    for file in (ROOT / path).rglob("*.py") if (ROOT / path).is_dir() else [ROOT / path]:
        yield from ast.walk(ast.parse(file.read_bytes()))


def imports(path):
    """Wherever they stand, so those in a function or under TYPE_CHECKING too."""
    for node in nodes(path):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def modules():
    files = (file.relative_to(ROOT) for folder in FOLDERS for file in (ROOT / folder).rglob("*.py"))
    return {
        ".".join(["weakspot", *file.with_suffix("").parts]).removesuffix(".__init__"): file for file in files
    }


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_folder_imports_only_from_those_before_it(folder):
    used = {name.split(".")[1] for name in imports(folder) if name.startswith("weakspot.")}
    assert used <= set(FOLDERS[: FOLDERS.index(folder) + 1])


def test_no_module_imports_itself_by_way_of_others():
    files = modules()
    needs = {
        module: {name if name in files else name.rpartition(".")[0] for name in imports(file)}
        for module, file in files.items()
    }
    assert set(TopologicalSorter(needs).static_order()) >= files.keys()  # a CycleError names the cycle


def test_no_class_name_is_defined_twice():
    names = Counter(
        node.name for folder in FOLDERS for node in nodes(folder) if isinstance(node, ast.ClassDef)
    )
    assert [name for name, times in names.items() if times > 1] == []


@pytest.mark.parametrize("folder", FRONT_ENDS)
def test_a_front_end_imports_from_app_and_takes_only_data_types_from_further_in(folder):
    def is_a_type(name):
        found = pkgutil.resolve_name(name)
        return inspect.isclass(found) or typing.get_origin(found)

    ours = {name for name in imports(folder) if name.startswith("weakspot.")}
    inner = {name for name in ours if name.split(".")[1] not in ("app", *FRONT_ENDS)}
    assert not {name for name in inner if not name.startswith(FOR_ANY_FRONT_END) and not is_a_type(name)}


def test_every_package_is_installed():
    found = {
        file.parent.relative_to(ROOT).parts for name in FOLDERS for file in (ROOT / name).rglob("__init__.py")
    }
    assert {".".join(["weakspot", *parts]) for parts in found} == set(PROJECT["packages"])
    assert {file.parent.name for file in ROOT.glob("*/__init__.py")} == set(FOLDERS)


def test_the_engine_touches_no_clock_file_or_chance():
    assert not {name.split(".")[0] for name in imports("engine")} & {
        "time",
        "random",
        "pathlib",
        "socket",
        "io",
    }
    assert not any(name.startswith(("weakspot.home", "weakspot.trackers.read")) for name in imports("engine"))
    called = [node.func for node in nodes("engine") if isinstance(node, ast.Call)]
    assert not {getattr(func, "attr", None) or getattr(func, "id", None) for func in called} & {
        "now",
        "today",
        "open",
    }


def loaded_by(*commands):
    """The modules that a new process has imported once it has run these commands."""
    script = f"""
import sys
from weakspot.cli.main import weakspot
for command in {commands!r}:
    weakspot(command, standalone_mode=False)
print(*sys.modules)
"""
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.decode()
    return set(output.splitlines()[-1].split())


@pytest.mark.parametrize("provider", ["none", "local"])
def test_a_turn_loads_no_heavy_library(provider):
    path = write(text_of(*new_rows(3)))
    change_settings({"provider": provider, "daily-tokens": "0", "probes": "none"})
    loaded = loaded_by(
        ["turn", "start", str(path), "--at", AT], ["turn", "answer", str(path), "Key number 1", "--at", AT]
    )
    assert "fsrs" in loaded
    assert not loaded & {"markdown_it", "mistune", "prompt_toolkit", "weakspot.material", "weakspot.points"}
    assert not loaded & {"anthropic", "httpx2", "pydantic", "tomlkit"}


def test_a_turn_within_a_session_reads_no_yaml():
    path = write(text_of(*new_rows(3)))
    assert "yaml" in loaded_by(["turn", "start", str(path), "--at", AT])
    loaded = loaded_by(["turn", "answer", str(path), "Key number 1", "--at", AT])
    assert ("fsrs" in loaded, "yaml" in loaded) == (True, False)


def test_an_ingest_with_no_model_loads_no_heavy_library(tmp_path):
    change_settings({"provider": "none"})
    (tmp_path / "cells.md").write_text("# Cells\n\n**Osmosis** is the flow of water across a membrane.\n")
    ingest = ["ingest", "biology", str(tmp_path / "cells.md")]
    loaded = loaded_by(ingest, ingest)
    assert "weakspot.points.makers" in loaded
    assert not loaded & {"pydantic", "weakspot.tutor", "weakspot.session", "weakspot.decks"}


def test_the_command_reference_is_up_to_date():
    made = subprocess.run([sys.executable, ROOT / "docs/make_commands.py"], capture_output=True, check=True)
    assert made.stdout.decode().splitlines() == (ROOT / "docs/commands.md").read_text("utf-8").splitlines()
