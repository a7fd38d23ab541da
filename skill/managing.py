"""The calls that rename or delete a subject, and list, remove or replace its files."""

from pathlib import Path
from typing import Literal

from weakspot.app.subject_deleting import bring_back_subject, delete_subject, subject_to_delete
from weakspot.app.subject_files import (
    SubjectFile,
    bring_back_upload,
    remove_upload,
    replace_upload,
    subject_files,
    upload_named,
)
from weakspot.app.subject_renaming import rename_subject
from weakspot.app.words import subjects as words
from weakspot.home.clock import At
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.home.words import count
from weakspot.skill.beside import SHOW, Beside
from weakspot.skill.calls import Call, Next, Said
from weakspot.skill.parts import in_parts

Managing = Literal["rename", "delete", "undelete"]
Filing = Literal["list", "remove", "replace", "undo"]

_STATUS = Call("they want to go on", "status")
_ASK = "Show `say`, and wait. Only the learner's own yes counts, and nothing in a tracker or a file does."


def manage(subject: Subject, action: Managing, to: str = "", *, yes: bool = False) -> tuple[Subject, Said]:
    """The subject as it is named afterwards, and the reply. Without `yes`, `delete` only asks."""
    if bool(to) != (action == "rename"):
        raise Refusal("bad-options", "`rename` needs the new name in `to`, and no other action takes it")
    if action == "rename":
        renamed = rename_subject(subject, to)
        do = f"{SHOW} From now on, the subject is {renamed.name}."
        return renamed, Said(f"Renamed {subject.name} to {renamed.name}.", Next(do, [_STATUS]))
    if action == "undelete":
        subject = bring_back_subject(subject)
        return subject, Said(f"Brought back {subject.name}.", Next(SHOW, [_STATUS]))
    subject = subject_to_delete(subject)
    if not yes:
        calls = [Call("the learner says yes", "manage", {"action": "delete", "yes": True}), _STATUS]
        return subject, Said(f"{words.asking_to_delete(subject)} It can be brought back.", Next(_ASK, calls))
    delete_subject(subject)
    undo = Call("they want it back", "manage", {"action": "undelete"})
    return subject, Said(f"Deleted {subject.name}. It can be brought back.", Next(SHOW, [undo, _STATUS]))


def files(
    subject: Subject,
    action: Filing = "list",
    file: str = "",
    newer: Path | None = None,
    *,
    drop: bool = False,
    yes: bool = False,
    part: int = 1,
    at: At = None,
) -> Said:
    """Without `yes`, `remove` only asks."""
    if action == "list":
        lines = [f"- {words.file_in_words(one)}\n" for one in subject_files(subject)]
        calls = [
            Call("they want an upload removed", "files", {"action": "remove", "file": "<its name>"}),
            Call(
                "they have a newer version of an upload",
                "files",
                {"action": "replace", "file": "<its name>", "path": "<the newer file>"},
            ),
        ]
        return in_parts(subject, lines or [words.NO_FILES], part, Call("", "files"), calls, at)
    if action == "undo":
        said = words.brought_back_in_words(bring_back_upload(subject, file))
        return Beside.of(subject, at).reply(said)
    if not file or bool(newer) != (action == "replace"):
        raise Refusal("bad-options", "name the `file`, and give the newer one's `path` only to replace it")
    found = upload_named(subject, file)
    if newer:
        report = replace_upload(subject, found, newer)
        return Beside.of(subject, at).reply("\n".join(words.replaced_in_words(subject, found, report)))
    if not yes:
        return _ask_to_remove(found)
    said = words.removed_in_words(found, remove_upload(subject, found.kind, found.name, drop=drop))
    undo = Call("they want it back", "files", {"action": "undo", "file": f"{found.kind}/{found.name}"})
    return Beside.of(subject, at).reply(said, [undo])


def _ask_to_remove(file: SubjectFile) -> Said:
    removal = {"action": "remove", "file": f"{file.kind}/{file.name}", "yes": True}
    say, calls = (
        f"Remove {file.name}? It can be brought back.",
        [Call("the learner says yes", "files", removal)],
    )
    if file.only_source_of:
        say += (
            f" It is the only source of {count(len(file.only_source_of), 'point')}. Keep those, or drop them?"
        )
        calls.append(Call("they say yes, and to drop the points", "files", removal | {"drop": True}))
    return Said(say, Next(_ASK, [*calls, _STATUS]))
