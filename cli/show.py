"""`weakspot show`."""

from collections.abc import Iterator

import click

from weakspot.cli.columns import labelled
from weakspot.cli.shared import json_option, print_json, say, subject_argument
from weakspot.cli.verify import say_offer
from weakspot.engine.prerequisites import merge_chain
from weakspot.home.places import Subject, find_subject
from weakspot.points.provenance import Context, contexts
from weakspot.points.verify import spoken_claims
from weakspot.reports.listing import point_fields
from weakspot.trackers.dates import write_date
from weakspot.trackers.markup import plain
from weakspot.trackers.model import SIGNS, Point, Tracker
from weakspot.trackers.notes import notes_of
from weakspot.trackers.read import read_tracker
from weakspot.trackers.sources import without_card_keys
from weakspot.writer import history
from weakspot.writer.changes import find_point
from weakspot.writer.records import Record


@click.command("show")
@subject_argument
@click.argument("point_id", metavar="ID")
@json_option
def command(subject: str, point_id: str, as_json: bool) -> None:
    """Print a point's row, the passage that it comes from, and its history.

    \b
    weakspot show bookkeeping P23
    """
    place = find_subject(subject)
    tracker = read_tracker(place)
    point = find_point(tracker, point_id)
    if as_json:
        print_json(_fields(place, tracker, point))
        return
    topics = [heading.title for heading in point.within.table.headings if heading.level > 2]
    say(" · ".join(filter(None, [point.id, " › ".join(topics) or point.topic])) + "\n")
    for label, text in _cells(tracker, point):
        if text:
            say(labelled(f"{label:<10}", text))
    _say_passages(list(contexts(place, tracker, point)))
    for offer in spoken_claims(place, tracker) if point.is_waiting else ():
        if offer.point is point:
            say_offer(offer)
    say("\nHistory")
    for line in list(_history(place, tracker, point)) or ["No answers are on record."]:
        say(labelled("  ", line))


def _fields(subject: Subject, tracker: Tracker, point: Point) -> dict[str, object]:
    spot = tracker.spot(point.id)
    return point_fields(point) | {
        "notes": notes_of(point),
        "weak_spot": spot
        and {"since": write_date(spot.since), "retest": write_date(spot.retest), "note": spot.note},
        "passages": [
            {"source": str(source), "text": "\n".join(one.shown for one in passages), "trouble": trouble}
            for source, passages, trouble in contexts(subject, tracker, point)
        ],
        "history": [
            {"at": one.at, "result": one.result, "saved": one.saved, "words": one.words, "note": one.note}
            for one in _answers(subject, tracker, point)
        ],
    }


def _answers(subject: Subject, tracker: Tracker, point: Point) -> list[Record]:
    return [one for one in history.marked_answers(subject) if point in merge_chain(one.point, tracker.points)]


def _cells(tracker: Tracker, point: Point) -> Iterator[tuple[str, str]]:
    schedule = point.schedule
    yield "Point", plain(point.cue)
    yield "Answer", plain(point.answer)
    yield "Notes", plain(notes_of(point))
    yield "Source", without_card_keys(point.source)
    yield "Tags", ", ".join(point.tags)
    yield "Status", ", ".join(point.status)
    yield "Needs", ", ".join(point.needs)
    yield "Marks", schedule.marks
    yield "Last", write_date(schedule.last)
    yield "Due", write_date(schedule.due)
    if spot := tracker.spot(point.id):
        days = f"since {write_date(spot.since)}, re-test {write_date(spot.retest)}"
        yield "Weak spot", f"{days}. {plain(spot.note)}"


def _say_passages(found: list[Context]) -> None:
    """A deck's PDF is not printed after the deck."""
    printed: set[str] = set()
    for source, passages, trouble in found:
        words = {word for passage in passages for word in passage.shown.split()}
        is_repeat = bool(words) and len(words - printed) < len(words) / 5
        note = trouble or ("the same words" if is_repeat else "")
        say(f"\n{source} ({note})" if note else f"\n{source}")
        for passage in () if is_repeat else passages:
            if passage.kind == "code":
                say("\n".join(f"  │   {line}" for line in passage.shown.split("\n")))
            elif len(passage.shown) > 2 or len(passages) < 8:  # the labels of a diagram say nothing here
                say(labelled("  │ ", passage.shown, "  │ "))
        printed |= words


def _history(subject: Subject, tracker: Tracker, point: Point) -> Iterator[str]:
    for record in _answers(subject, tracker, point):
        if not record.result:
            continue
        kinds = [record.kind] if record.kind else []
        if record.probe and record.kind != "probe":
            kinds.append("probe")
        if record.saved == "practice":
            kinds.append("practice")
        if record.point != point.id:
            kinds.append(f"as {record.point}")
        mark = f"{record.time:%Y-%m-%d %H:%M} {SIGNS[record.result]} {record.result}"
        words = record.words and f"“{record.words}”"
        yield " · ".join(filter(None, [mark, ", ".join(kinds), words, record.note]))
