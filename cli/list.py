"""`weakspot list`."""

from itertools import groupby

import click

from weakspot.app.points import ListedPoint, list_points, point_fields
from weakspot.cli.columns import row
from weakspot.cli.shared import (
    json_option,
    print_json,
    say,
    say_problems,
    subject_argument,
    tag_option,
    topic_option,
)
from weakspot.trackers.dates import write_date

_MARKS_SHOWN, _NEEDS_SHOWN = 5, 2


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
    tracker, listed = list_points(subject, topic=topic, tag=tag)
    if as_json:
        print_json([point_fields(one.point) for one in listed])
    else:
        _print_table(listed)
    say_problems(tracker)


def _print_table(listed: list[ListedPoint]) -> None:
    states = {one.point.id: _state(one) for one in listed}
    id_width, state_width = max(map(len, states), default=0), max(map(len, states.values()), default=0)
    for topic, group in groupby(listed, key=lambda one: one.topic):
        if topic:
            say(topic)
        for point in (one.point for one in group):
            say(row(f"  {point.id:<{id_width}}  {states[point.id]:<{state_width}}  ", point.cue))


def _state(listed: ListedPoint) -> str:
    point, needs = listed.point, listed.waits_on
    if point.set_aside:
        return point.set_aside
    if point.schedule.marks:
        return f"{write_date(point.schedule.due) or 'due'} {point.schedule.marks[-_MARKS_SHOWN:]}"
    more = "…" if len(needs) > _NEEDS_SHOWN else ""
    return f"after {', '.join(needs[:_NEEDS_SHOWN])}{more}" if needs else "new"
