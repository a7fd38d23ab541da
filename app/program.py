"""How an assistant or a script is to start this very install of Weakspot, whatever is on its PATH."""

import os
import sys
import sysconfig
from pathlib import Path

from weakspot.home.places import home_folder
from weakspot.home.program import module_program

_MODULES = {"weakspot": "cli", "tracker-write": "cli.tracker_write"}


def program(name: str = "weakspot") -> list[str]:
    """The words that run one of our commands: its installed script, or else its module."""
    script = f"{name}.exe" if os.name == "nt" else name
    for folder in (Path(sysconfig.get_path("scripts")), Path(sys.argv[0]).absolute().parent):
        if (folder / script).is_file():
            return [(folder / script).as_posix()]  # which Git Bash and PowerShell both take
    return module_program(_MODULES[name])


def home_arguments() -> list[str]:
    """The words that pass on WEAKSPOT_HOME, which an assistant that no shell started never sees."""
    return ["--home", home_folder().absolute().as_posix()] if os.environ.get("WEAKSPOT_HOME") else []
