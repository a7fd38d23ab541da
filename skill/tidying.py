"""The call that tags, moves and merges points, and undoes any change to them."""

from typing import Literal

from weakspot.app.changes import change_points
from weakspot.app.undoing import undo_change
from weakspot.app.words.changes import change_in_words, undone_in_words
from weakspot.home.clock import At
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.points.selection import Choice
from weakspot.skill.beside import Beside, leading_to
from weakspot.skill.calls import Call, Said

Tidying = Literal["tag", "untag", "move", "merge", "undo"]

UNDO = Call("they want that undone", "tidy", {"action": "undo"})


def tidy(subject: Subject, action: Tidying, choice: Choice, to: str, *, at: At = None) -> Said:
    """`to` is the tag, the topic, or the ID of the point that stays."""
    if action == "undo":
        if to or choice != Choice():
            raise Refusal("bad-options", "`undo` takes back the last change, and names no points")
        undone = undo_change(subject, at=at)
        if undone.reopened:
            return leading_to(subject, undone.reopened, undone_in_words(undone), [])
        return Beside.of(subject, at).reply(undone_in_words(undone))
    if not to or choice == Choice():
        fix = "and give the tag, the topic or the ID that stays in `to`"
        raise Refusal("bad-options", f"name the points by their IDs, a `file` or a `topic`, {fix}")
    change = change_points(subject, action, choice, to, at=at)
    return Beside.of(subject, at).reply(change_in_words(change), [UNDO] if change else [])
