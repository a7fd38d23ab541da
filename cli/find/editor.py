"""Hand a point to the learner's editor, and say what came of it."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

from weakspot.app import editing
from weakspot.cli.prompts import read_yes
from weakspot.cli.shared import say
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject

_USUAL_EDITORS = ("notepad",) if os.name == "nt" else ("editor", "nano", "vi")


def edit(subject: Subject, point_id: str) -> None:
    draft = editing.open_draft(subject, point_id)
    try:
        edited = _edit_until_saved(draft)
    except (Refusal, OSError) as error:
        raise editing.abandon_draft(draft, error) from None
    if not edited.is_saved:
        say(f"{point_id} is unchanged.")
    elif not edited.has_new_words:
        say(f"Saved {point_id} in {subject.name}. Its words are the same, so its schedule stays.")
    else:
        say(f"Saved {point_id} in {subject.name}.")
    if edited.offers_reset:
        if read_yes("Reset its schedule, so that it is asked as a new point?"):
            editing.reset_schedule(subject, point_id)
            say(f"{point_id} is new again.")
        else:
            say("Its schedule stays.")


def _edit_until_saved(draft: editing.CardDraft) -> editing.EditResult:
    while True:
        _run_editor(draft.file)
        try:
            return editing.save_draft(draft)
        except editing.BrokenCard as broken:
            say(broken.message, err=True)
            if not read_yes("Edit it again?", default=True):
                raise Refusal(broken.code, "") from None


def _run_editor(file: Path) -> None:
    named = (os.environ.get(name, "").strip() for name in ("VISUAL", "EDITOR"))
    editor = next(filter(None, named), None) or next(filter(shutil.which, _USUAL_EDITORS), None)
    fix = "set VISUAL or EDITOR to one, such as nano or 'code --wait'"
    if not editor:
        raise Refusal("no-editor", f"No editor was found; {fix}")
    try:
        # A path with spaces is as likely as arguments, and on Windows a backslash is no escape.
        words = [editor] if shutil.which(editor) else shlex.split(editor, posix=os.name != "nt")
        program = words[0].strip('"')
        status = subprocess.call([shutil.which(program) or program, *words[1:], file])
    except (OSError, ValueError) as error:
        cause = (getattr(error, "strerror", None) or str(error)).lower()
        raise Refusal("no-editor", f"{editor}: this editor can't be run ({cause}); {fix}") from None
    except KeyboardInterrupt:
        raise Refusal("editor-failed", f"{editor}: the editor was interrupted") from None
    if status:
        raise Refusal("editor-failed", f"{editor}: the editor ended with status {status}")
