"""How to run one of our modules in another process."""

import sys
from pathlib import Path


def module_program(module: str) -> list[str]:
    """The words that run one of our modules, such as `tutor.worker`, with this Python."""
    return [Path(sys.executable).as_posix(), "-P", "-m", f"weakspot.{module}"]
