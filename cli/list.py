"""`weakspot list`."""

from itertools import groupby

import click

from weakspot.cli.listings import row, say_problems
from weakspot.cli.shared import json_option, print_json, say, subject_argument, tag_option, topic_option
from weakspot.engine.prerequisites import waits_on
from weakspot.home.places import find_subject
from weakspot.points.choosing import Choice
from weakspot.reports.listing import point_fields
from weakspot.trackers.dates import write_date
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.read import read_tracker
from weakspot.trackers.sections import full_topic

_MARKS_SHOWN = 5


@click.command("list")
@subject_argument
@json_option
@topic_option
@tag_option
def command(subject: str, as_json: bool, topic: str | None, tag: str | None) -> None:
    """List a subject's points, with their marks and dates.

    \b
    weakspot list bookkeeping
    """
    tracker = read_tracker(find_subject(subject))
    rows = Choice(topic=topic, tag=tag, everything=True).rows(tracker)
    if as_json:
        print_json([point_fields(point) for point in rows])
    else:
        _print_table(tracker, rows)
    say_problems(tracker)


def _print_table(tracker: Tracker, rows: list[Point]) -> None:
    states = {point.id: _state(tracker, point) for point in rows}
    id_width, state_width = max(map(len, states), default=0), max(map(len, states.values()), default=0)
    for topic, points in groupby(rows, key=full_topic):
        if topic:
            say(topic)
        for point in points:
            say(row(f"  {point.id:<{id_width}}  {states[point.id]:<{state_width}}  ", point.cue))


def _state(tracker: Tracker, point: Point) -> str:
    if point.set_aside:
        return point.set_aside
    if point.schedule.marks:
        return f"{write_date(point.schedule.due) or 'due'} {point.schedule.marks[-_MARKS_SHOWN:]}"
    needs = waits_on(point, tracker.points)
    return f"after {', '.join(needs[:2])}{'…' * (len(needs) > 2)}" if needs else "new"
