"""The calls that add a card, correct a point and drop points."""

from collections.abc import Sequence

from weakspot.app.cards import add_card
from weakspot.app.corrections import (
    CorrectedPoint,
    WhichQuestion,
    bring_back_points,
    correct_point,
    drop_points,
)
from weakspot.app.words.changes import done_to
from weakspot.home.clock import At
from weakspot.home.places import Subject
from weakspot.home.words import cut
from weakspot.points.selection import Choice
from weakspot.skill.beside import SHOW, Beside, leading_to
from weakspot.skill.calls import Call, Next, Said
from weakspot.skill.examining import way_back
from weakspot.trackers.model import Point

_MOST_IDS = 12
_SIDE_LETTERS = 250


def add(
    subject: Subject, question: str, answer: str, topic: str = "", tags: Sequence[str] = (), *, at: At = None
) -> Said:
    """The card is read back, so that the learner sees what was stored."""
    point, _, is_new_subject = add_card(subject, question, answer, topic=topic, tags=tags)
    beside = Beside.of(subject, at)
    place = f"the new subject {subject.name}" if is_new_subject else subject.name
    under = f", under {point.topic}" if beside.may_show(point.topic) else ""
    sides = _sides(beside, {"Question": point.cue, "Answer": point.answer})
    return beside.reply("\n".join([f"Added {point.id} to {place}{under}.", *sides]))


def edit(
    subject: Subject,
    point_id: str | None,
    which: WhichQuestion,
    wording: str | None,
    answer: str | None,
    *,
    at: At = None,
) -> Said:
    """If the last mark was given against the old key, the learner is asked whether to change it."""
    corrected = correct_point(subject, point_id, which, wording=wording, answer=answer, at=at)
    beside = Beside.of(subject, at)
    said = _say_corrected(beside, corrected)
    if not (mark := corrected.mark_in_doubt):
        return beside.reply(said)
    calls = [
        Call("they want the mark changed", "overrule", {"result": "<their mark>", "question": mark.token}),
        Call("the mark stands", "start") if beside.session else way_back(subject),
    ]
    offer = f"Your answer was marked {mark.result} against the old key. Do you want that mark changed?"
    return Said(f"{said}\n\n{offer}", Next(SHOW, calls))


def drop(
    subject: Subject, choice: Choice, which: WhichQuestion, *, undo: bool = False, at: At = None
) -> Said:
    """With `undo`, the points are brought back."""
    if undo:
        points, beside = bring_back_points(subject, choice), Beside.of(subject, at)
        return beside.reply(_say_changed(beside, "Brought back", points))
    (points, moved_on), beside = drop_points(subject, choice, which, at=at), Beside.of(subject, at)
    said = _say_changed(beside, "Dropped", points)
    ids = [point.id for point in points]
    calls = (
        [Call("they want it back", "drop", {"ids": ids, "undo": True})] if 0 < len(ids) <= _MOST_IDS else []
    )
    return leading_to(subject, moved_on, said, calls) if moved_on else beside.reply(said, calls)


def _say_corrected(beside: Beside, corrected: CorrectedPoint) -> str:
    before, after, _ = corrected
    if (before.cue, before.answer) == (after.cue, after.answer):
        return f"{after.id} says that already, so nothing was changed."
    sides = {"Question": after.cue}
    if before.cue != after.cue:
        sides["It was"] = before.cue
    keys = {"Key": after.answer, "The key was": before.answer} if before.answer != after.answer else {}
    return "\n".join([f"Corrected {after.id}.", *_sides(beside, sides), *_sides(beside, keys, after.id)])


def _say_changed(beside: Beside, done: str, points: Sequence[Point]) -> str:
    if len(points) == 1:
        return ": ".join([f"{done} {points[0].id}", *beside.lines([points[0].cue])])
    return done_to(done, [point.id for point in points])


def _sides(beside: Beside, sides: dict[str, str], key_of: str = "") -> list[str]:
    shown = {name: cut(text, _SIDE_LETTERS) for name, text in sides.items() if beside.may_show(text, key_of)}
    return [f"- {name}: " + text.replace("\n", "\n  ") for name, text in shown.items()]
