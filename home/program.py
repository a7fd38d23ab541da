"""How to start this very install of Weakspot in another process, whatever is on PATH."""

import os
import sys
import sysconfig
from pathlib import Path

_MODULES = {"weakspot": "cli", "tracker-write": "cli.tracker_write"}


def program(name: str = "weakspot") -> list[str]:
    """The words that run one of our commands: its installed script, or else its module."""
    script = f"{name}.exe" if os.name == "nt" else name
    for folder in (Path(sysconfig.get_path("scripts")), Path(sys.argv[0]).absolute().parent):
        if (folder / script).is_file():
            return [(folder / script).as_posix()]  # which Git Bash and PowerShell both take
    return module_program(_MODULES[name])


def module_program(module: str) -> list[str]:
    """The words that run one of our modules, such as `tutor.worker`, with this Python."""
    return [Path(sys.executable).as_posix(), "-P", "-m", f"weakspot.{module}"]
