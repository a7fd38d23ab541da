"""`weakspot due`."""

import shutil
import sys
from collections import Counter
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

import click

from weakspot.cli.columns import labelled
from weakspot.cli.listings import row, say_problems, trackers_of
from weakspot.cli.shared import at_option, json_option, optional_subject, print_json, say
from weakspot.engine.days import Now, now_at
from weakspot.engine.order import Plan, default_length
from weakspot.engine.overview import Overview
from weakspot.home.clock import local_time
from weakspot.home.places import Subject
from weakspot.home.words import day_name
from weakspot.reports.due import Agenda, DatedPoint, agenda
from weakspot.session import wording
from weakspot.session.planning import todays_plan
from weakspot.trackers.dates import write_date
from weakspot.trackers.model import Point, Tracker

_DAYS_NAMED = 3


class _View(NamedTuple):
    name: str
    exam: date | None
    news: list[str]
    by_day: list[str]
    left: Agenda


@click.command("due")
@optional_subject
@click.option(
    "--all", "everything", is_flag=True, help="On a terminal, list every point, and not just what fits."
)
@json_option
@at_option
def command(subject: str | None, everything: bool, as_json: bool, at: datetime | None) -> int:
    """List what is due now, what is coming up and what is blocked, in one subject or all.

    \b
    weakspot due
    weakspot due bookkeeping --all
    """
    (found, status), time = trackers_of(subject, may_be_none=as_json), local_time(at)
    views = [_view(place, tracker, time) for place, tracker in found]
    if as_json:
        print_json([*map(_fields, views)])
        return status
    if lines := _fitted(views) if sys.stdout.isatty() and not everything else _lines(views):
        say("\n".join(lines))
    for _, tracker in found:
        say_problems(tracker)
    return status


def _view(place: Subject, tracker: Tracker, time: datetime) -> _View:
    now = now_at(time, tracker.settings.day_starts)
    left = agenda(tracker, now)
    seen = Overview(
        len(left.due), sum(one.is_weak_spot for one in left.due), len(left.new), len(left.blocked)
    )
    news = [f"{place.name}: {wording.whats_due(seen, now)}."]
    if plan := todays_plan(place, tracker, now):
        news.append(wording.exam_plan(plan))
    elif seen.is_backlog(usual := Plan(default_length(tracker))):
        news.append(wording.backlog(seen, usual))
    by_day = [row("Coming up: ", _by_day(left.coming, now))] if left.coming else []
    return _View(place.name, tracker.settings.exam, labelled("", "\n".join(news)).split("\n"), by_day, left)


def _fields(view: _View) -> dict[str, Any]:
    def dated(one: DatedPoint) -> dict[str, Any]:
        return {
            "id": one.point.id,
            "point": one.point.cue,
            "date": write_date(one.due) or None,
            "weak_spot": one.is_weak_spot,
        }

    left = view.left
    return {
        "subject": view.name,
        "exam": write_date(view.exam) or None,
        "due": [*map(dated, left.due)],
        "coming": [*map(dated, left.coming)],
        "blocked": [{"id": point.id, "point": point.cue, "waits_on": needs} for point, needs in left.blocked],
        "new": [point.id for point in left.new],
    }


def _fitted(views: Sequence[_View]) -> list[str]:
    """As many points as leave it all on one screen. What is due now has the first claim on the room."""
    height = shutil.get_terminal_size().lines - 1
    most_due = most = 0
    if len(_lines(views, 0, 0)) < height:
        for _ in range(height):
            if len(_lines(views, most_due + 1, most)) <= height:
                most_due += 1
            if most < most_due and len(_lines(views, most_due, most + 1)) <= height:
                most += 1
    return _lines(views, most_due, most)


def _lines(views: Sequence[_View], most_due: int = sys.maxsize, most: int = sys.maxsize) -> list[str]:
    lines, is_cut = list[str](), False
    for view in views:
        due, coming, blocked, _ = view.left
        if lines:
            lines.append("")
        lines += view.news + _listed("Due now", len(due), _dated(due[:most_due]))
        lines += view.by_day + _listed("", len(coming), _dated(coming[:most]))
        waiting = [(f"waits on {', '.join(needs)}", point) for point, needs in blocked[:most]]
        lines += _listed("Blocked", len(blocked), waiting)
        is_cut = is_cut or len(due) > most_due or max(len(coming), len(blocked)) > most
    return [*lines, "--all lists every point."] if is_cut else lines


def _by_day(coming: Sequence[DatedPoint], now: Now) -> str:
    days = [*Counter(now.day_of(one.due) for one in coming if one.due).items()]
    near = {now.day: "later today", now.day + timedelta(1): "tomorrow"}
    parts = [f"{n} {near.get(day) or f'on {day_name(day)}'}" for day, n in days[:_DAYS_NAMED]]
    later = len(coming) - sum(n for _, n in days[:_DAYS_NAMED])
    return ", ".join([*parts, f"{later} later"] if later else parts)


def _dated(rows: Sequence[DatedPoint]) -> list[tuple[str, Point]]:
    return [(write_date(one.due) + (" weak spot" if one.is_weak_spot else ""), one.point) for one in rows]


def _listed(title: str, whole: int, rows: Sequence[tuple[str, Point]]) -> list[str]:
    if not rows:
        return []
    width, id_width = min(max(len(about) for about, _ in rows), 24), max(len(point.id) for _, point in rows)
    lines = [row(f"  {point.id:<{id_width}}  {about:<{width}}  ", point.cue) for about, point in rows]
    heading = f"{title} ({len(rows)} of {whole})" if whole > len(rows) else title
    return [heading, *lines] if title else lines
