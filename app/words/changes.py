"""What a change to points did, and what undoing it did."""

from collections.abc import Sequence

from weakspot.app.corrections import MarkInDoubt
from weakspot.app.undoing import UndoneChange
from weakspot.home.words import count, first_few
from weakspot.points.undoing import ChangeKind, PointChange

NOTHING_CHANGED = "Nothing needed to change."

_IDS_NAMED = 6
# Each kind as it is told, and as it is named once undone.
_WORDS: dict[ChangeKind, tuple[str, str]] = {
    "edit": ("Saved {points}", "the edit of {points}"),
    "add": ("Added {points} under {target}", "adding {points}"),
    "cover": ("Made {points} of your covers", "making {points}"),
    "drop": ("Dropped {points}", "dropping {points}"),
    "bring-back": ("Brought back {points}", "bringing back {points}"),
    "tag": ("Tagged {points} with {target}", "tagging {points} with {target}"),
    "untag": ("Took {target} off {points}", "taking {target} off {points}"),
    "move": ("Moved {points} to {target}", "moving {points} to {target}"),
    "merge": ("Merged {points} into {target}", "merging {points} into {target}"),
    "verify": ("Verified {points}, in the written words", "verifying {points}"),
    "link": ("Linked {points} to {target}", "linking {points} to {target}"),
    "unlink": ("Unlinked {points} from {target}", "unlinking {points} from {target}"),
    "rename-file": ("Renamed the source of {points} to {target}", "renaming a source to {target}"),
    "rename-topic": ("Renamed the topic of {points} to {target}", "renaming a topic to {target}"),
}


def change_in_words(change: PointChange | None) -> str:
    return f"{_filled(_WORDS[change.kind][0], change)}." if change else NOTHING_CHANGED


def done_to(done: str, ids: Sequence[str]) -> str:
    """Such as `Dropped 2 points: P1, P2.`"""
    return f"{done} {count(len(ids), 'point')}: {first_few(ids, 2 * _IDS_NAMED)}." if ids else NOTHING_CHANGED


def undone_in_words(undone: UndoneChange) -> str:
    change, left = undone.change, undone.left
    what = _filled(_WORDS[change.kind][1], change)
    since = f"{first_few(left, _IDS_NAMED)} {'has' if len(left) == 1 else 'have'} changed since"
    if len(left) == len(change.rows):
        return f"{since}, so {what} can't be undone."
    return f"Undid {what}." + (f" {since}, and {'was' if len(left) == 1 else 'were'} left." if left else "")


def doubt_in_words(mark: MarkInDoubt) -> str:
    return f"Your answer was marked {mark.result} against the old key."


def _filled(form: str, change: PointChange) -> str:
    named = first_few(change.ids, _IDS_NAMED)
    points = named if len(change.ids) == 1 else f"{count(len(change.ids), 'point')} ({named})"
    return form.format(points=points, target=change.target or "the points that they repeat")
