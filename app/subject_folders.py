"""The folders that are named after a subject, and go wherever it goes."""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Literal

from weakspot.home.errors import Refusal
from weakspot.home.messages import arising_in
from weakspot.home.places import Subject
from weakspot.tutor.orders import worker_lock
from weakspot.writer.disk import make_folder
from weakspot.writer.lock import locked

BackgroundJob = Literal["intake", "builder"]

_WAIT_SECONDS = 2
_BUSY: dict[BackgroundJob, str] = {
    "intake": "files are still being added to",
    "builder": "a model is still building",
}


def folders_of(subject: Subject) -> dict[str, Path]:
    """Each folder by its job, whether or not it exists. The state folder is last."""
    beside = subject.file.parent
    folders = {job: beside / job / subject.file.stem for job in ("cards", "exercises")}
    folders["pictures"] = subject.pictures
    if subject.uploads.parent.resolve() == beside:
        folders["uploads"] = beside / subject.uploads.name
    return folders | {"state": subject.state}


def own_folders(subject: Subject) -> dict[str, Path]:
    """Those that exist, but for any that another tracker names too, as a copy of this one does."""
    beside = subject.file.parent
    others = [one for one in beside.glob("*.md") if one.is_file() and one.resolve() != subject.file]
    texts = [one.read_bytes() for one in others]

    def is_shared(folder: Path) -> bool:
        return any(map(mentions_of(folder.relative_to(beside).as_posix()).search, texts))

    return {
        job: folder
        for job, folder in folders_of(subject).items()
        if folder.is_dir() and (job == "state" or not is_shared(folder))
    }


def mentions_of(path: str) -> re.Pattern[bytes]:
    """Finds this folder as a setting, a Source cell or a link names it from the tracker's folder."""
    start = rb"(?:(?<![\w/\x80-\xff-])|(?<=\./))"
    return re.compile(start + re.escape(path.encode(errors="replace")) + rb"(?=[/'\"\r\n])")


def require_a_file(subject: Subject) -> None:
    """The tracker need not be readable, but it must be there, and not a link to one elsewhere."""
    if not subject.file.is_file():
        raise Refusal("no-subject", f"there is no subject {subject.name!r}; check the name")
    if subject.path.is_symlink():
        raise Refusal("bad-name", arising_in(subject.path, f"it is only a link; name {subject.file} instead"))


def job_running(subject: Subject, job: BackgroundJob) -> ExitStack:
    """Take the guard that is held until a job ends. Refuses if one of this kind is running on the subject."""
    held = ExitStack()
    try:
        held.enter_context(locked(_guard_of(subject, job), 0))
    except Refusal:
        raise Refusal("busy", f"{_BUSY[job]} {subject.name}; wait until that is done") from None
    return held


def require_no_job(subject: Subject) -> None:
    for job in _BUSY:
        if _guard_of(subject, job).exists():
            job_running(subject, job).close()


def _guard_of(subject: Subject, job: BackgroundJob) -> Path:
    """It is outside the subject's own folders, since the job may be the one that makes the subject."""
    return subject.state.parent / ".jobs" / f"{subject.state.name}.{job}.guard"


@contextmanager
def at_rest(subject: Subject) -> Iterator[None]:
    """Keep out every turn, build and writer of questions, or refuse if one of them or a job is at work."""
    require_no_job(subject)
    with ExitStack() as held:
        try:
            for guard in ("session.guard", "sitting.guard", "build.guard"):
                held.enter_context(locked(subject.state / guard, _WAIT_SECONDS))
            held.enter_context(worker_lock(subject, _WAIT_SECONDS))
        except Refusal:
            raise Refusal("busy", f"{subject.name} is being worked on; wait until that is done") from None
        yield


@contextmanager
def moved(pairs: Sequence[tuple[Path, Path]]) -> Iterator[None]:
    """Move each file or folder to its new place. A failure, here or in the block, moves them all back."""
    with ExitStack() as undo:
        for old, new in pairs:
            make_folder(new.parent)
            old.rename(new)
            undo.callback(new.rename, old)
        yield
        undo.pop_all()
