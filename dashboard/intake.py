"""Add a batch of uploads to a subject, printing each step as a line of JSON.

This is a process of its own, so that reading a long book slows no turn and a PDF can't crash the server.
"""

import json
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from weakspot.dashboard import uploads
from weakspot.dashboard.shelf import subject_named
from weakspot.home.clock import local_time
from weakspot.home.errors import Refusal, disk_cause
from weakspot.home.places import Subject, home_folder
from weakspot.home.settings import load_settings
from weakspot.material.decks.pictures import PICTURES
from weakspot.material.files import course_files
from weakspot.session.wording import count
from weakspot.subjects.importing import import_decks
from weakspot.subjects.ingest import ingest
from weakspot.tutor.orders import order_refill

_ONLY_DECKS = (".apkg", ".colpkg", ".csv", ".tsv", ".tab")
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
    decks = [name for name in names if as_cards or name.suffix.lower() in _ONLY_DECKS]
    if decks and not as_cards:
        decks += [name for name in names if name.suffix.lower() in PICTURES]
    course = [name for name in names if name not in decks]
    if course:
        _try(lambda: _ingest(subject, batch, course, folder / "course"))
    if decks:
        _try(lambda: _import(subject, batch, decks, folder / "decks"))


def _ingest(subject: Subject, batch: Path, names: list[Path], folder: Path) -> None:
    with uploads.moved_in(batch, names, folder):
        done = ingest(subject.path, [folder], progress=lambda share, name: _step("Reading", share, name))
    read = {file for _, file in course_files([folder])}
    known = f", {done.known} there already" * bool(done.known)
    lines = [f"{count(done.added, 'new point')} from {count(done.files, 'file')}{known}."]
    for kind, title in _CHANGES.items():
        lines += _listed(title, [change.id for change in done.changes if change.kind == kind])
    passed_over = [name.as_posix() for name in names if folder.resolve() / name not in read]
    lines += _listed("Not course files, and passed over", passed_over)
    if done.unverified:
        lines.append(f"Unverified, and not asked: {count(done.unverified, 'point')} from captions alone.")
    _tell(lines=lines, added=done.added)
    _propose(subject)


def _propose(subject: Subject) -> None:
    if not (settings := load_settings()).has_model:
        return
    from weakspot.subjects.proposing.run import propose

    made, left, cause = propose(subject, settings, lambda share, name: _step("Proposing", share, name))
    lines = [f"The model made {count(made.total(), 'proposal')}, for you to confirm or drop."] * bool(made)
    _tell(lines=lines + [f"The model stopped with {count(left, 'request')} to go: {cause}."] * bool(left))
    order_refill(subject, local_time())


def _import(subject: Subject, batch: Path, names: list[Path], folder: Path) -> None:
    _step("Importing", None, "")
    tops = dict.fromkeys(name.parts[0] for name in names if name.suffix.lower() not in PICTURES)
    with uploads.moved_in(batch, names, folder):
        done = import_decks(subject.path, [folder / top for top in tops] or [folder])
    progress = f", {done.with_progress} with progress" * bool(done.with_progress)
    known = f", {done.known} there already" * bool(done.known)
    losses = Counter(loss.cause for loss in done.losses)
    lines = [f"{count(done.added, 'new point')} from cards{progress}{known}.", *done.remarks]
    _tell(lines=lines + [f"Not carried: {cause} ({n})." for cause, n in losses.items()], added=done.added)


def _try(work: Callable[[], None]) -> None:
    try:
        work()
    except Refusal as refusal:
        _tell(errors=[refusal.message])
    except OSError as error:
        _tell(errors=[f"{disk_cause(error)}; mend that, and try again"])


def _listed(title: str, names: Sequence[str]) -> list[str]:
    more = f" and {len(names) - _NAMED} more" * (len(names) > _NAMED)
    return [f"{title}: {', '.join(names[:_NAMED])}{more}."] * bool(names)


def _step(stage: str, share: float | None, name: str) -> None:
    _tell(step={"stage": stage, "share": share, "name": name})


def _tell(**news: object) -> None:
    print(json.dumps(news), flush=True)


if __name__ == "__main__":
    subject_name, batch_name, kind = sys.argv[1:]
    add_batch(subject_named(subject_name), uploads.batch_folder(batch_name), as_cards=kind == "cards")
