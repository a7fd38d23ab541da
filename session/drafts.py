"""An answer that is still being typed, kept so that closing the terminal does not lose it."""

from contextlib import suppress

from weakspot.home.places import Subject
from weakspot.writer.disk import replace_file


def keep_draft(subject: Subject, token: str, text: str) -> None:
    """Called on every key, so it is not synced, and a failure must not interrupt the typing."""
    with suppress(OSError):
        replace_file(subject.draft, f"{token}\n{text}".encode(errors="replace"), sync=False)


def draft_for(subject: Subject, token: str) -> str:
    try:
        kept_for, _, text = subject.draft.read_bytes().decode(errors="replace").partition("\n")
    except OSError:
        return ""
    return text if kept_for == token else ""
