"""The bundled example subject."""

from importlib.resources import files
from pathlib import Path

from weakspot.home.places import Subject, find_subject, home_folder
from weakspot.writer.edit import create_tracker

_TRACKER, _NOTES = "bookkeeping.md", "bookkeeping-notes"


def copy_example(folder: Path | None = None) -> tuple[Subject, bool]:
    """The subject in this folder or at home, and whether it is new. Nothing is overwritten."""
    folder = folder or home_folder()
    example, subject = files("weakspot.trackers") / "example", find_subject(folder / _TRACKER)
    if subject.file.exists():
        return subject, False
    (folder / _NOTES).mkdir(parents=True, exist_ok=True)
    for note in (example / _NOTES).iterdir():
        if not (copy := folder / _NOTES / note.name).exists():
            copy.write_bytes(note.read_bytes())
    return subject, create_tracker(subject, (example / _TRACKER).read_text(encoding="utf-8"))
