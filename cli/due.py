"""`weakspot due`."""

import sys
from collections.abc import Sequence
from datetime import datetime
from typing import Any

import click

from weakspot.cli.listings import say_row, trackers_of
from weakspot.cli.shared import at_option, json_option, print_json, say
from weakspot.engine.days import Now, now_at
from weakspot.engine.order import Plan, default_length
from weakspot.home.clock import local_time
from weakspot.session import wording
from weakspot.session.overview import Overview
from weakspot.session.planning import todays_plan
from weakspot.subjects.due import Agenda, Dated, agenda
from weakspot.trackers.dates import write_date
from weakspot.trackers.model import Point

_ROWS_FOR_ONE, _ROWS_FOR_EACH = 6, 3


@click.command("due")
@click.argument("subject", required=False)
@click.option(
    "--all", "everything", is_flag=True, help="On a terminal, list every point, and not just the first."
)
@json_option
@at_option
def command(subject: str | None, everything: bool, as_json: bool, at: datetime | None) -> int:
    """List what is due now, what is coming up and what is blocked, in one subject or all.

    \b
    weakspot due
    weakspot due bookkeeping --all
    """
    (found, status), time, listed = trackers_of(subject), local_time(at), []
    most = _ROWS_FOR_ONE if len(found) == 1 else _ROWS_FOR_EACH
    is_short = not everything and sys.stdout.isatty()
    for number, (place, tracker) in enumerate(found):
        now = now_at(time, tracker.settings.day_starts)
        left = agenda(tracker, now)
        if as_json:
            listed.append(
                {"subject": place.name, "exam": write_date(tracker.settings.exam) or None, **_fields(left)}
            )
            continue
        seen = Overview(
            len(left.due), sum(one.is_weak_spot for one in left.due), len(left.new), len(left.blocked)
        )
        say("\n" * bool(number) + f"{place.name}: {wording.whats_due(seen, now)}.")
        if plan := todays_plan(place, tracker, now):
            say(wording.exam_plan(plan))
        elif seen.is_backlog(usual := Plan(default_length(tracker))):
            say(wording.backlog(seen, usual))
        _say_agenda(left, now, most if is_short else None)
        for problem in tracker.problems:
            say(problem.describe(tracker.path), err=True)
    if as_json:
        print_json(listed)
    return status


def _fields(left: Agenda) -> dict[str, Any]:
    def dated(one: Dated) -> dict[str, Any]:
        return {
            "id": one.point.id,
            "point": one.point.cue,
            "date": write_date(one.due) or None,
            "weak_spot": one.is_weak_spot,
        }

    return {
        "due": [*map(dated, left.due)],
        "coming": [*map(dated, left.coming)],
        "blocked": [{"id": point.id, "point": point.cue, "waits_on": needs} for point, needs in left.blocked],
        "new": [point.id for point in left.new],
    }


def _say_agenda(left: Agenda, now: Now, most: int | None) -> None:
    def dated(rows: Sequence[Dated]) -> list[tuple[str, Point]]:
        return [(write_date(one.due) + " weak spot" * one.is_weak_spot, one.point) for one in rows[:most]]

    blocked = [(f"waits on {', '.join(needs)}", point) for point, needs in left.blocked[:most]]
    parts = [
        ("Due now", dated(left.due), len(left.due)),
        ("Coming up", dated(left.coming), len(left.coming)),
        ("Blocked", blocked, len(left.blocked)),
    ]
    for title, rows, whole in parts:
        if not rows:
            continue
        say(title + f" (the first {len(rows)} of {whole}; --all lists them)" * (whole > len(rows)))
        width, id_width = (
            min(max(len(about) for about, _ in rows), 24),
            max(len(point.id) for _, point in rows),
        )
        for about, point in rows:
            say_row(f"  {point.id:<{id_width}}  {about:<{width}}  ", point.cue)
