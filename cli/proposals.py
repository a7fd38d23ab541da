"""Walk through a model's proposals, each with its sources."""

from weakspot.cli.columns import labelled
from weakspot.cli.prompts import read_choice
from weakspot.cli.shared import say
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.session.wording import count
from weakspot.subjects import curate
from weakspot.subjects.proposing.judging import decide, proposals_in
from weakspot.subjects.provenance import contexts
from weakspot.subjects.verify import said_in
from weakspot.trackers.markup import plain
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.read import read_tracker
from weakspot.tutor.briefs import statement

_PROMPT = "Confirm it? y yes, n no, s skip, q stop: "


def walk(subject: Subject) -> None:
    """Each decision is saved as it is made."""
    tracker = read_tracker(subject)
    waiting = proposals_in(tracker)
    say(f"{count(len(waiting), 'proposal')} to judge." if waiting else "Nothing is proposed.")
    for number, (point, need) in enumerate(waiting, 1):
        claim = None if need else curate.claim_matched_by(point, tracker)
        kind = "inferred point, not read in the material" if "inferred" in point.status else "point"
        kind = "link" if need else f"written words that say what {claim.id} does" if claim else kind
        say(f"\n{number} of {len(waiting)} · {kind}")
        if need:
            _say_row(point.id, point)
            _say_row(f"needs {need}", tracker.points[need])
        elif claim:
            say(labelled(f"{'Said':>12}  ", f"{said_in(claim)} ({claim.source})"))
            _say_row("Written", point._replace(source=point.source.partition("; ")[0]))
        else:
            _say_point(subject, tracker, point)
        choice = read_choice(_PROMPT, "ynsq")
        if choice in (None, "q"):
            return
        try:
            if choice != "s":
                decide(subject, point, need, is_confirmed=choice == "y")
        except Refusal as refusal:
            say(refusal.message)


def _say_row(label: str, point: Point) -> None:
    say(labelled(f"{label:>12}  ", statement(point) + f" ({point.source})" * bool(point.source)))


def _say_point(subject: Subject, tracker: Tracker, point: Point) -> None:
    say(labelled(f"{point.id:>12}  ", plain(point.cue)))
    say(labelled(f"{'Answer':>12}  ", plain(point.answer)))
    if "inferred" in point.status:
        for other in filter(None, map(tracker.points.get, point.needs)):
            _say_row(f"from {other.id}", other)
        return
    for source, passages, _ in contexts(subject, tracker, point):
        say(f"  {source}")
        for passage in passages:
            say(labelled("  │ ", passage.shown, "  │ "))
