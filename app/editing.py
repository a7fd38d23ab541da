"""Edit any row as a card. The editor works on a draft, so that nothing it does can damage a card."""

import os
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from weakspot.app.spoilers import has_seen_key
from weakspot.engine.answers import PointState
from weakspot.home.clock import local_time
from weakspot.home.errors import Refusal, disk_cause
from weakspot.home.messages import Message, arising_in, filled_in, strung
from weakspot.home.places import Subject
from weakspot.material.cards import Card, card_text, is_card, parse_card, sides_of, with_sides
from weakspot.material.files import read_text
from weakspot.material.limits import CannotRead
from weakspot.points.cards.files import card_file
from weakspot.points.ingest.ledger import load_ledger, note_wording
from weakspot.points.rows import set_cells, status_cell
from weakspot.points.undoing import recording
from weakspot.trackers.markup import printable
from weakspot.trackers.model import Point, Schedule, Tracker
from weakspot.trackers.read import read_tracker
from weakspot.trackers.splice import Splice
from weakspot.writer.changes import edit_to, find_point
from weakspot.writer.disk import make_folder, replace_file
from weakspot.writer.edit import edit_tracker
from weakspot.writer.records import RESET, new_id
from weakspot.writer.save import new_record, submit


class BrokenCard(Refusal):
    """A draft that can't be read as a card, which another turn in the editor can mend."""


class CardDraft(NamedTuple):
    subject: Subject
    point: Point
    file: Path
    opened: bytes
    card: Path | None  # the file that a save rewrites too
    card_bytes: bytes

    @property
    def version(self) -> str:
        return sha256(card_text(self.point.cue, self.point.answer).encode() + self.opened).hexdigest()[:16]

    @property
    def is_touched(self) -> bool:
        return self.file.is_file() and self.file.read_bytes() != self.opened


class EditResult(NamedTuple):
    is_saved: bool = False
    has_new_words: bool = False  # more than its spacing has changed
    offers_reset: bool = False  # its schedule was earned on other words


class Editable(NamedTuple):
    """A point's two sides as an editor is to show them."""

    point: Point
    question: str
    answer: str
    version: str  # which a save hands back, so that it can't overwrite a newer edit
    hides_key: bool = False  # since the learner has yet to answer


def editable_point(subject: Subject, point_id: str, *, asked: str | None = None) -> Editable:
    """`asked` is the token of the question on the screen, if the editor is opened from a session."""
    draft = _draft_of(subject, point_id)
    require_words_of_its_own(draft.point)
    text = read_text(draft.card) if draft.card and draft.opened == draft.card_bytes else draft.opened.decode()
    question, answer = ("\n".join(side).strip("\n") for side in sides_of(text))
    hides_key = asked is not None and not has_seen_key(subject, asked)
    return Editable(draft.point, question, answer, draft.version, hides_key)


def require_words_of_its_own(point: Point) -> None:
    if point.is_exercise:
        cause = f"{point.id} is a worked exercise, whose question and key come from its file"
        raise Refusal("bad-card", f"{cause}; edit {point.source}, or drop the point")


def open_draft(subject: Subject, point_id: str, version: str | None = None) -> CardDraft:
    """A copy of the point for an editor to work on. With a `version`, the point must still be at it."""
    draft = _draft_of(subject, point_id)
    if version not in (None, draft.version):
        cause = f"{draft.point.id} was changed elsewhere while you were editing it"
        raise Refusal("row-changed", f"{cause}, so your edit was not saved")
    make_folder(draft.file.parent)
    replace_file(draft.file, draft.opened)
    return draft


def _draft_of(subject: Subject, point_id: str) -> CardDraft:
    """Where a row and its card differ, the draft is of the one that was edited.

    If both were, it is of the row, and the card is left alone.
    """
    tracker = read_tracker(subject)
    point = find_point(tracker, point_id)
    own, row = card_file(tracker, point), (point.cue, point.answer)
    opened, card_bytes = card_text(*row).encode(), own.path.read_bytes() if own else b""
    agreed = load_ledger(subject).points.get(point.id) if own else None
    if own and row in (own.card, agreed):
        opened = card_bytes
    elif own and own.card != agreed:
        own = None
    file = subject.local / "edits" / f"{new_id()}.md"
    return CardDraft(subject, point, file, opened, own.path if own else None, card_bytes)


def abandon_draft(draft: CardDraft, error: Refusal | OSError) -> Refusal:
    """The refusal to give for an edit that failed. The draft stays on disk if anything was written in it."""
    cause = error.in_both_forms if isinstance(error, Refusal) else disk_cause(error)
    if not draft.is_touched:
        draft.file.unlink(missing_ok=True)
    kept = f" What you wrote is kept in\n{draft.file}" if draft.file.exists() else ""
    return Refusal("not-edited", strung("\n", [cause, filled_in("The edit was not saved.{}", Message(kept))]))


def save_draft(draft: CardDraft) -> EditResult:
    """The row keeps its ID and its schedule. After a refusal the draft is still on disk."""
    if not draft.is_touched:
        draft.file.unlink(missing_ok=True)
        return EditResult()
    card, before, point_id = _card_of(draft), _card_as_opened(draft), draft.point.id
    pairs = {"Point": (before.question, card.question), "Answer": (before.answer, card.answer)}
    cells = {name: new for name, (was, new) in pairs.items() if new != was}
    reworded = {name for name, (was, new) in pairs.items() if new.split() != was.split()}
    with recording(draft.subject, "edit") as ids:
        after = edit_tracker(draft.subject, lambda found: _rewrite(found, draft, cells, "Answer" in reworded))
        ids.append(point_id)
    if draft.card:
        replace_file(Path(os.path.realpath(draft.card)), draft.file.read_bytes())
        note_wording(draft.subject, point_id, *card)
    draft.file.unlink(missing_ok=True)
    has_schedule = after.points[point_id].schedule != Schedule() or point_id in after.queue
    return EditResult(bool(cells or draft.card), bool(reworded), bool(reworded) and has_schedule)


def edit_point(
    subject: Subject, point_id: str, question: str | None, answer: str | None, version: str | None = None
) -> Point:
    """Edit the point with no editor, and return its row. A side that is None stays as it is."""
    draft = open_draft(subject, point_id, version)
    try:
        sides = (side if side is None else printable(side) for side in (question, answer))
        replace_file(draft.file, with_sides(read_text(draft.file), *sides).encode())
        save_draft(draft)
    except (Refusal, OSError) as error:
        raise abandon_draft(draft, error) from None
    return find_point(read_tracker(subject), point_id)


def put_card_back(subject: Subject, tracker: Tracker, edited: Point, restored: Point) -> None:
    """Have a card follow the undoing of its row's edit, unless the card has been edited again."""
    own = card_file(tracker, restored)
    if own and own.card == (edited.cue, edited.answer):
        pairs = ((edited.cue, restored.cue), (edited.answer, restored.answer))
        text = with_sides(read_text(own.path), *(None if new == old else old for new, old in pairs))
        replace_file(Path(os.path.realpath(own.path)), text.encode())
        note_wording(subject, restored.id, restored.cue, restored.answer)


def reset_schedule(subject: Subject, point_id: str) -> None:
    """Make the point new again. Its answers stay in the history."""
    edit_tracker(
        subject,
        lambda tracker: edit_to(tracker, find_point(tracker, point_id), PointState(Schedule(), None)).splices,
    )
    # Or else the row would look as if an older copy had been saved over it.
    submit(subject, replace(new_record(subject, point_id, None, local_time()), kind=RESET))


def _card_as_opened(draft: CardDraft) -> Card:
    """A cell that was typed by hand may read back otherwise from the draft, and that is no edit."""
    if not draft.card:
        with suppress(CannotRead):
            return parse_card(draft.opened.decode())
    return Card(draft.point.cue, draft.point.answer)


def _rewrite(tracker: Tracker, draft: CardDraft, cells: dict[str, str], has_new_answer: bool) -> list[Splice]:
    old = draft.point
    point = find_point(tracker, old.id)
    is_card_changed = draft.card and draft.card.read_bytes() != draft.card_bytes
    if (point.cue, point.answer) != (old.cue, old.answer) or is_card_changed:
        cause = f"{old.id} was changed while it was in the editor"
        raise Refusal("row-changed", arising_in(tracker.path, f"{cause}; edit it again", point.line.number))
    is_correction = has_new_answer and point.source and not draft.card and "Status" in point.within.columns
    status = {"Status": status_cell(point, add=["corrected"])} if is_correction else {}
    return [set_cells(tracker, point, cells | status)]


def _card_of(draft: CardDraft) -> Card:
    try:
        text = read_text(draft.file) if draft.file.read_bytes().strip() else ""
        card = parse_card(text)
        if draft.card and not is_card(draft.card, text):
            fix = "keep it short, with no headings, and end the question with ?"
            raise CannotRead(f"ingest would take {draft.card.name} for notes; {fix}")
    except CannotRead as error:
        raise BrokenCard("bad-card", f"{draft.point.id}: {error}") from None
    return card
