"""The job that adds a batch of uploads to a subject."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from weakspot.app.courses import follow_up, gap_in_words, ingest
from weakspot.app.own_files import files_beyond, reach_of
from weakspot.app.steps import step_after_adding
from weakspot.app.subjects import subject_named
from weakspot.dashboard import uploads
from weakspot.dashboard.jobs import tell, tell_step
from weakspot.decks.pictures import PICTURES
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, home_folder
from weakspot.home.settings import Settings, load_settings
from weakspot.home.words import count
from weakspot.material.files import MARKDOWN, TEXT, course_files
from weakspot.points.importing import import_decks
from weakspot.trackers.read import read_tracker

_PACKAGES, _SHEETS = (".apkg", ".colpkg"), (".csv", ".tsv", ".tab")
_CHANGES = {
    "verified": "Verified by written material",
    "changed": "Answers that changed with their source",
    "reworded": "Questions that changed with their source",
    "kept": "Answers that differ from their source's, and stay as they are",
    "gone": "Marked “source gone”, and still asked until you drop them",
}
_NAMED = 10


def add_batch(subject: Subject, batch: Path, *, as_cards: bool) -> None:
    names, folder = uploads.files_in(batch), home_folder() / f"{subject.name}-uploads"
    material = {file.relative_to(root) for root, file in course_files([batch])}
    pictures = [name for name in names if name.suffix.lower() in PICTURES]
    decks = [name for name in names if _is_deck(name, as_cards=as_cards)]
    course = [name for name in names if name in material and name not in decks]
    passed_over = sorted(name.as_posix() for name in set(names).difference(course, decks, pictures))
    if course:
        _try(_ingest, subject, batch, course + pictures * (not decks), folder / "course")
    if decks:
        _try(_import, subject, batch, decks + pictures, folder / "decks")
    if course or decks:
        tell(lines=_listed("Neither course files nor decks, and passed over", passed_over))
    else:
        (cause,) = _listed("Nothing here can be read", [name.as_posix() for name in names])
        tell(errors=[f"{cause} Give Markdown, text, PDF, PPTX, DOCX, HTML, captions, a deck or CSV."])


def _is_deck(name: Path, *, as_cards: bool) -> bool:
    """A spreadsheet inside a course's folder is more likely its data than its cards."""
    suffix = name.suffix.lower()
    is_named_sheet = suffix in _SHEETS and len(name.parts) == 1
    return suffix in _PACKAGES or is_named_sheet or (as_cards and suffix in (*_SHEETS, *MARKDOWN, *TEXT))


def _ingest(subject: Subject, batch: Path, names: list[Path], folder: Path) -> None:
    with uploads.moved_in(batch, names, folder):
        done = ingest(subject.path, [folder], progress=lambda share, name: tell_step("Reading", share, name))
    known = f", {done.known} there already" * bool(done.known)
    lines = [f"{count(done.added, 'new point')} from {count(done.files, 'file')}{known}."]
    for kind, title in _CHANGES.items():
        lines += _listed(title, [change.id for change in done.changes if change.kind == kind])
    added = {(folder / name).resolve() for name in names}
    unread = (gap for gap in done.coverage.gaps if gap.cause == "unread")
    lines += [gap_in_words(gap) for gap in unread if gap.file and gap.file.path in added]
    if done.unverified:
        lines.append(f"Unverified, and not asked: {count(done.unverified, 'point')} from captions alone.")
    tell(lines=lines, added=done.added)
    settings = load_settings()
    if step := step_after_adding(done, settings):
        tell(next=step._asdict())
    if settings.has_model:
        _propose(subject, settings)


def _propose(subject: Subject, settings: Settings) -> None:
    """Not where a row cites a file outside, since a match would send that file's sentences."""
    tracker = read_tracker(subject)
    may_send = not files_beyond(subject, tracker, reach_of(tracker))
    proposals = follow_up(
        subject, settings, lambda share, name: tell_step("Proposing", share, name), proposes=may_send
    )
    if not proposals:
        tell(
            lines=[
                "The model was not asked for proposals, since rows cite files outside the subject's folders."
            ]
        )
        return
    made, left, cause = proposals
    lines = [f"The model made {count(made.total(), 'proposal')}, for you to confirm or drop."] * bool(made)
    tell(lines=lines + [f"The model stopped with {count(left, 'request')} to go: {cause}."] * bool(left))


def _import(subject: Subject, batch: Path, names: list[Path], folder: Path) -> None:
    tell_step("Importing", None, "")
    tops = dict.fromkeys(name.parts[0] for name in names if name.suffix.lower() not in PICTURES)
    with uploads.moved_in(batch, names, folder):
        done = import_decks(subject.path, [folder / top for top in tops])
    progress = f", {done.with_progress} with progress" * bool(done.with_progress)
    known = f", {done.known} there already" * bool(done.known)
    losses = Counter(loss.cause for loss in done.losses)
    lines = [f"{count(done.added, 'new point')} from cards{progress}{known}.", *done.remarks]
    if any(" --" in remark for remark in done.remarks):
        lines.append("An option that begins with -- is one of “weakspot import”, in a terminal.")
    tell(lines=lines + [f"Not carried: {cause} ({n})." for cause, n in losses.items()], added=done.added)


def _try(work: Callable[..., None], subject: Subject, batch: Path, names: list[Path], folder: Path) -> None:
    try:
        work(subject, batch, names, folder)
    except Refusal as refusal:  # the files are gone from the folder by now, so it is not named
        message = refusal.message.replace(f"{folder.resolve()}{os.sep}", "").replace(f"{folder}{os.sep}", "")
        tell(errors=[message.replace(f"{folder}:", "These files:")])
    except OSError as error:
        tell(errors=[Refusal.of(error).message])


def _listed(title: str, names: Sequence[str]) -> list[str]:
    more = f" and {len(names) - _NAMED} more" * (len(names) > _NAMED)
    return [f"{title}: {', '.join(names[:_NAMED])}{more}."] * bool(names)


if __name__ == "__main__":
    subject_name, batch_name, kind = sys.argv[1:]
    with suppress(KeyboardInterrupt, BrokenPipeError):  # the server was stopped
        add_batch(subject_named(subject_name), uploads.batch_folder(batch_name), as_cards=kind == "cards")
