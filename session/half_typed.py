"""An answer that is still being typed. It is kept on disk, for any front end."""

from contextlib import suppress

from weakspot.home.places import Subject, SubjectName, find_subject
from weakspot.session.state import Session
from weakspot.writer.disk import replace_file


def keep_draft(name: SubjectName, token: str, text: str) -> None:
    """Keep an answer that is still being typed, in place of any other.

    It is called on every key, so it is not synced, and a failure must not interrupt the typing.
    """
    with suppress(OSError):
        replace_file(find_subject(name).draft, f"{token}\n{text}".encode(errors="replace"), sync=False)


def draft_for(name: SubjectName, token: str) -> str:
    """What had been typed for this question, if anything."""
    try:
        kept_for, _, text = find_subject(name).draft.read_bytes().decode(errors="replace").partition("\n")
    except OSError:
        return ""
    return text if kept_for == token else ""


def is_half_typed(subject: Subject, session: Session) -> bool:
    """Whether the learner has begun to type an answer to the open question."""
    return bool(session.open and not session.awaits_mark and draft_for(subject, session.open.token).strip())
