"""`weakspot due`."""

import shutil
import sys
from collections.abc import Sequence
from datetime import datetime
from typing import Any

import click

from weakspot.app.due import Agenda, due_report
from weakspot.app.words.due import coming_by_day, headlines
from weakspot.cli.columns import labelled, row, rows
from weakspot.cli.shared import (
    at_option,
    json_option,
    optional_subject,
    print_json,
    say,
    say_problems,
    say_unreadable,
)
from weakspot.cli.today import no_subjects
from weakspot.reports.states import PointStatus
from weakspot.trackers.dates import write_date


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
    agendas, unreadable = due_report(subject, at=at)
    say_unreadable(unreadable)
    if as_json:
        print_json([*map(_fields, agendas)])
    elif agendas:
        say("\n".join(_fitted(agendas) if sys.stdout.isatty() and not everything else _lines(agendas)))
        for agenda in agendas:
            say_problems(agenda.tracker)
    elif not unreadable:
        raise no_subjects()
    return 1 if unreadable else 0


def _fields(agenda: Agenda) -> dict[str, Any]:
    return {
        "subject": agenda.subject.name,
        "exam": write_date(agenda.tracker.settings.exam) or None,
        "due": [*map(_dated_fields, agenda.due)],
        "coming": [*map(_dated_fields, agenda.coming)],
        "blocked": [
            {"id": one.point.id, "point": one.point.cue, "waits_on": one.waits_on} for one in agenda.blocked
        ],
        "new": [one.point.id for one in agenda.new],
    }


def _dated_fields(dated: PointStatus) -> dict[str, Any]:
    point, day = dated.point, write_date(dated.next) or None
    return {"id": point.id, "point": point.cue, "date": day, "weak_spot": dated.is_weak_spot}


def _fitted(agendas: Sequence[Agenda]) -> list[str]:
    """The lines, with as many points as fit on one screen. What is due now has first claim on the room."""
    height = shutil.get_terminal_size().lines - 1
    most_due = most_others = 0
    if len(_lines(agendas, 0, 0)) < height:
        for _ in range(height):
            if len(_lines(agendas, most_due + 1, most_others)) <= height:
                most_due += 1
            if most_others < most_due and len(_lines(agendas, most_due, most_others + 1)) <= height:
                most_others += 1
    return _lines(agendas, most_due, most_others)


def _lines(
    agendas: Sequence[Agenda], most_due: int = sys.maxsize, most_others: int = sys.maxsize
) -> list[str]:
    lines, is_cut = list[str](), False
    for agenda in agendas:
        due, coming, blocked = agenda.due, agenda.coming, agenda.blocked
        if lines:
            lines.append("")
        lines += labelled("", "\n".join(headlines(agenda))).split("\n")
        lines += _listed("Due now", due, most_due)
        if coming:
            lines.append(row("Coming up: ", coming_by_day(agenda)))
        lines += _listed("", coming, most_others)
        lines += _listed("Blocked", blocked, most_others)
        is_cut = is_cut or len(due) > most_due or max(len(coming), len(blocked)) > most_others
    return [*lines, "--all lists every point."] if is_cut else lines


def _listed(title: str, statuses: Sequence[PointStatus], most: int) -> list[str]:
    if not (listed := [(_about(one), one.point) for one in statuses[:most]]):
        return []
    width = min(max(len(about) for about, _ in listed), 24)
    id_width = max(len(point.id) for _, point in listed)
    lines = rows(
        (f"  {point.id.ljust(id_width)}  {about.ljust(width)}  ", point.cue) for about, point in listed
    )
    heading = f"{title} ({most} of {len(statuses)})" if len(statuses) > most else title
    return [heading, *lines] if title else lines


def _about(status: PointStatus) -> str:
    if status.waits_on:
        return f"waits on {', '.join(status.waits_on)}"
    return write_date(status.next) + (" weak spot" if status.is_weak_spot else "")
