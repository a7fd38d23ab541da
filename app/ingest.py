"""Adding a course's files to a subject."""

import os
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import NamedTuple

from weakspot.home.clock import local_time
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, SubjectName, find_subject
from weakspot.home.settings import Settings, usable_settings
from weakspot.material.course import Progress
from weakspot.material.files import course_files
from weakspot.points import revisions
from weakspot.points.coverage.block import refresh_coverage
from weakspot.points.ingest import run
from weakspot.points.ingest.run import Ingested
from weakspot.points.proposing.log import ProposalRun
from weakspot.trackers.sources import as_on_disk


class IngestOptions(NamedTuple):
    syllabus: str | None = None
    transcripts: Sequence[str] = ()
    rebuild: bool = False
    dry_run: bool = False
    uses_model: bool = True  # false where an assistant does the model's work
    proposes: bool = True


class FollowUp(NamedTuple):
    """What the model did after an ingest. It goes on writing questions in the background."""

    proposals: ProposalRun | None  # None if it was not asked for any
    tokens_today: int


class IngestReport(NamedTuple):
    done: Ingested
    settings: Settings
    trouble: str  # why the settings file can't be read, so that no model is used
    offers_build: bool
    follow_up: FollowUp | None = None

    @property
    def has_points(self) -> bool:
        return bool(self.done.added or self.done.known)


class IngestWatcher:
    """How a front end follows an ingest as it goes. This one shows nothing."""

    def reading(self) -> AbstractContextManager[Progress]:
        """Held while the files are read. It gives what is to be told of the progress."""
        return nullcontext(lambda _share, _name: None)

    def proposing(self) -> AbstractContextManager[Progress]:
        """The same, while the model proposes matches and links."""
        return nullcontext(lambda _share, _name: None)

    def show(self, report: IngestReport) -> None:
        """Called once the tracker is whole, and before the model is asked anything."""


def ingest(
    name: SubjectName,
    paths: Sequence[str | os.PathLike[str]],
    options: IngestOptions,
    watcher: IngestWatcher,
    staging: AbstractContextManager[object] | None = None,
) -> IngestReport:
    """Put the files' points into the tracker. A model then proposes matches and links, and writes ahead.

    `staging` is held until the tracker is saved, so that it can take its files away if that fails.
    """
    with staging or nullcontext(), watcher.reading() as progress:
        done = run.ingest(
            name,
            paths,
            syllabus=options.syllabus,
            transcripts=options.transcripts,
            rebuild=options.rebuild,
            dry_run=options.dry_run,
            progress=progress,
        )
    offers_build = bool(done.coverage.unbuilt) and options.proposes and not options.dry_run
    report = IngestReport(done, *usable_settings(), offers_build)
    watcher.show(report)
    if options.dry_run or not (options.uses_model and report.settings.has_model):
        return report
    return report._replace(follow_up=_follow_up(done.subject, report.settings, options, watcher))


def undo_rebuild(name: SubjectName) -> list[str]:
    """The IDs of the rows that the last rebuild retired, which are asked again."""
    subject = find_subject(name)
    restored = revisions.take_back(subject, "rebuild")
    refresh_coverage(subject)
    return restored


def subject_name_for(path: Path) -> str:
    """The name of the subject that a folder or a file makes, when none is given."""
    path = path.expanduser().resolve()
    return (path.name if path.is_dir() else path.stem).removesuffix(".md").lstrip(".")


def path_within(named: str, folders: Sequence[Path]) -> Path:
    """A file or folder, named from one of these folders or from beside one. One outside is refused."""
    given = Path(named).expanduser()
    within = (folder / given for folder in (*folders, *(folder.parent for folder in folders)))
    given = next((one for one in within if one.exists()), given)
    check_within([given], folders)
    return given


def check_within(paths: Sequence[Path], folders: Sequence[Path]) -> None:
    """Refuses a path outside these folders, and a file in one that is only a link to somewhere else."""
    paths = [as_on_disk(Path(), path) for path in paths]
    for path in paths:
        _check_within(path, folders)
    for _, file in course_files(paths):
        _check_within(file, folders)


def _check_within(path: Path, folders: Sequence[Path]) -> None:
    if not any(path.resolve().is_relative_to(folder) for folder in folders):
        fix = "start the server with `--folder` and that folder"
        if folders:
            fix += f", or name one in {', '.join(map(str, folders))}"
        raise Refusal("out-of-reach", f"{path}: it is outside the folders that may be read; {fix}")


def _follow_up(
    subject: Subject, settings: Settings, options: IngestOptions, watcher: IngestWatcher
) -> FollowUp:
    # Imported here, since a model's libraries would slow an ingest that uses none.
    from weakspot.points.proposing.jobs import propose
    from weakspot.tutor.orders import order_refill
    from weakspot.tutor.usage import tokens_today

    proposals = None
    if options.proposes:
        with watcher.proposing() as progress:
            proposals = propose(subject, settings, progress)
    order_refill(subject, local_time())
    return FollowUp(proposals, tokens_today())
