"""Installing a part of Weakspot that is too large for everyone to have."""

import subprocess
import sys
from importlib.metadata import requires

from weakspot.home.errors import Refusal


def install_extra(extra: str) -> None:
    """Have pip install its libraries beside this Weakspot. pip's own messages go to the terminal."""
    listed = (line.partition(";") for line in requires("weakspot") or ())
    libraries = [library.strip() for library, _, marker in listed if f'extra == "{extra}"' in marker]
    pip = [sys.executable, "-m", "pip", "install", "--disable-pip-version-check"]
    if not libraries or subprocess.call([*pip, *libraries], stdin=subprocess.DEVNULL):
        fix = f"check the network and try again, or install Weakspot again with its extra `{extra}`"
        raise Refusal("not-installed", f"{extra} could not be installed; {fix}")
