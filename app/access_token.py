"""The secret that a browser must show to reach the dashboard."""

import os
import re
import secrets
from contextlib import suppress

from weakspot.home.places import home_local


def access_token(*, is_new: bool = False) -> str:
    """Kept from one run to the next, so that an open tab and a phone go on working after a restart."""
    file = home_local() / ".dashboard-token"
    with suppress(OSError, ValueError):
        if not is_new and re.fullmatch(r"[\w-]{32}", kept := file.read_text("ascii")):
            return kept
    token = secrets.token_urlsafe(24)
    file.unlink(missing_ok=True)
    with os.fdopen(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as opened:
        opened.write(token)
    return token
