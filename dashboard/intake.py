"""The job that adds a batch of uploads to a subject."""

import json
import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from weakspot.app.imports import Imported
from weakspot.app.ingest import FollowUp, IngestReport
from weakspot.app.subject_files import sort_replacement, upload_listed
from weakspot.app.upload_batches import SET_ASIDE
from weakspot.app.uploads import Upload, UploadWatcher, add_upload, sort_upload
from weakspot.app.words import ingest as words
from weakspot.app.words.imports import reviews_in_words
from weakspot.dashboard.jobs import tell, tell_step
from weakspot.decks.model import Options
from weakspot.home.errors import Refusal
from weakspot.home.messages import for_page
from weakspot.home.words import count, some_of
from weakspot.material.course import Progress

_NAMED = 10


@dataclass
class _PageWatcher(UploadWatcher):
    files: set[Path] = field(default_factory=set)

    def placed(self, files: set[Path]) -> None:
        self.files = files

    def reading(self) -> AbstractContextManager[Progress]:
        return nullcontext(partial(tell_step, "Reading"))

    def proposing(self) -> AbstractContextManager[Progress]:
        return nullcontext(partial(tell_step, "Proposing"))

    def show(self, report: IngestReport) -> None:
        done = report.done
        # The whole folder of uploads is read again, but only this batch is news.
        unread = {gap.file.path for gap in done.coverage.gaps if gap.file and gap.file.reading.cause}
        files = len(self.files - unread)
        own = done._replace(files=files, known=done.known if files == done.files else 0)
        lines = [words.added_in_words(own)] if own.files else []
        for kind, heading in words.change_headings().items():
            lines += _listed(heading, [change.id for change in done.changes if change.kind == kind])
        lines += words.unread_in(done, self.files)
        if done.unverified:
            lines.append(words.unverified_in_words(done))
        step = words.step_after_ingest(report)
        errors = [report.trouble] if report.trouble else []
        tell(lines=lines, errors=errors, added=done.added, next=step and step._asdict())

    def importing(self, share: float, name: str) -> None:
        tell_step("Importing", share, name)


def _add(upload: Upload, options: Options, *, replaces: bool) -> None:
    others = [file.as_posix() for file in sorted({*upload.others} - {*upload.support})]
    report = add_upload(upload, _PageWatcher(), options, replaces=replaces)
    follow_up, imported, refusals, renamed, replaced, _ = report
    if follow_up:
        tell(lines=_proposed(follow_up))
    if imported:
        tell(lines=_imported(imported), added=imported.added)
    kept = [f"{name.as_posix()} is kept as {new.as_posix()}" for name, new in renamed.items()]
    tell(lines=_listed("An earlier file has the same name, so both are kept", kept))
    aside = f"Replaced, with the earlier copy kept in {upload.subject.uploads.name}/{SET_ASIDE}"
    tell(lines=_listed(aside, [name.as_posix() for name in replaced]))
    passed_over = _listed("Neither course files nor decks, and passed over", others)
    tell(lines=passed_over, errors=[refusal.in_both_forms for refusal in refusals])


def _proposed(follow_up: FollowUp) -> list[str]:
    if not follow_up.proposals:
        return ["The model was not asked for proposals, since rows cite files outside the subject's folders."]
    made, left, cause = follow_up.proposals
    lines = [f"The model made {count(made.total(), 'proposal')}, for you to confirm or drop."] if made else []
    if left:
        lines.append(f"The model stopped with {count(left, 'request')} to go: {cause}.")
    return lines


def _imported(done: Imported) -> list[str]:
    progress = f", {done.with_progress} with progress" if done.with_progress else ""
    known = f", {done.known} there already" if done.known else ""
    lines = [
        f"{count(done.added, 'new point')} from cards{progress}{known}.",
        *reviews_in_words(done),
        *(done.remarks if done.added or not done.exported else ()),
    ]
    losses = Counter(loss.cause for loss in done.losses)
    return lines + [f"Not carried ({number}): {for_page(cause)}." for cause, number in losses.items()]


def _listed(heading: str, names: Sequence[str]) -> list[str]:
    """One line with the first few names, or no line if there are none."""
    return [f"{heading}: {some_of(names, _NAMED)}."] if names else []


if __name__ == "__main__":
    tracker, batch, kind, clash, replacing, options = sys.argv[1:]
    path = Path(tracker)
    with suppress(KeyboardInterrupt, BrokenPipeError):  # the server was stopped
        try:
            if replacing:
                upload = sort_replacement(path, upload_listed(path, *replacing.partition("/")[::2]), batch)
            else:
                upload = sort_upload(path, batch, as_cards=kind == "cards")
            _add(upload, Options(**json.loads(options)), replaces=clash == "replace")
        except Refusal as refusal:
            tell(errors=[refusal.in_both_forms])
