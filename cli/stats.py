"""`weakspot stats`."""

import json
import math
from dataclasses import asdict
from datetime import datetime

import click

from weakspot.cli.listings import row, trackers_of
from weakspot.cli.shared import at_option, json_option, optional_subject, say
from weakspot.home.clock import local_time
from weakspot.home.words import count
from weakspot.reports.stats import Stats, stats
from weakspot.trackers.markup import escape
from weakspot.trackers.model import UNDER

_BLOCKS = " ▁▂▃▄▅▆▇█"
_CHART_LINES, _BAR_CELLS = 3, 14
_WEAKNESSES_SHOWN = 8  # topics and points together, so that it all fits in 24 lines


@click.command("stats")
@optional_subject
@json_option
@at_option
def command(subject: str | None, as_json: bool, at: datetime | None) -> int:
    """Show how study has gone, in one subject or all.

    \b
    weakspot stats
    """
    found, status = trackers_of(subject)
    if not found:
        return status
    it = stats(found, local_time(at))
    if as_json:
        say(json.dumps(asdict(it), ensure_ascii=False, default=str))
        return status
    name = found[0][0].name if len(found) == 1 else count(len(found), "subject")
    totals = [count(it.points, "point"), f"{it.seen} seen", count(it.weak_spots, "weak spot")]
    say(f"{name}: {', '.join(totals)}, {count(it.answers, 'answer')}.")
    say(f"  Due        {it.due_today} today, {it.due_this_week} this week")
    retention = f"{it.retention or 0:.0%} of {count(it.retests, 're-test')}"
    say(f"  Retention  {retention if it.retests else 'no re-tests yet'}")
    nudge = "; one answer today keeps it" if it.streak_days and not it.days[-1].answers else ""
    say(f"  Streak     {count(it.streak_days, 'day')}{nudge}")
    say(f"  Time       {_duration(it.days[-1].seconds)} today, {_duration(it.seconds)} in all\n")
    for chart, mastery in zip(_chart(it), _mastery(it), strict=True):
        say(f"{chart:<44}{mastery}".rstrip())
    _say_weaknesses(it, with_subject=len(found) > 1)
    return status


def _chart(it: Stats) -> list[str]:
    most = max(day.answers for day in it.days)
    eighths = [math.ceil(day.answers * _CHART_LINES * 8 / max(most, 1)) for day in it.days]
    bars = [
        "".join(f" {_BLOCKS[min(max(height - 8 * line, 0), 8)] * 2}" for height in eighths)
        for line in reversed(range(_CHART_LINES))
    ]
    return [
        f"Answers in the last {len(it.days)} days" + (f" (most: {most})" if most else ""),
        *bars,
        "".join(f"{day.day.day:>3}" for day in it.days),
    ]


def _mastery(it: Stats) -> list[str]:
    width, most = len(str(it.points)), max(it.mastery.values()) or 1
    bars = (
        f" {name:<13} {n:>{width}} {'█' * math.ceil(n * _BAR_CELLS / most)}" for name, n in it.mastery.items()
    )
    return ["Mastery", *bars]


def _say_weaknesses(it: Stats, *, with_subject: bool) -> None:
    if it.weakest_topics:
        say("\nWeakest topics")
    width = max((len(str(one.marks)) for one in it.weakest_topics), default=0)
    for one in it.weakest_topics:
        is_named = one.topic.partition(UNDER)[0].casefold() == one.subject.casefold()
        subject = one.subject if not one.topic or (with_subject and not is_named) else ""
        name = UNDER.join(filter(None, [subject, one.topic]))
        say(row(f"  {one.right:>3.0%} right of {one.marks:<{width}}  ", escape(name)))
    if shown := it.missed_again[: _WEAKNESSES_SHOWN - len(it.weakest_topics)]:
        more = f" ({len(shown)} of {len(it.missed_again)}; --json lists all)"
        say("\nMissed again and again" + (more if shown != it.missed_again else ""))
    names = [f"{one.subject} {one.id}" if with_subject else one.id for one in shown]
    for trouble, name in zip(shown, names, strict=True):
        times = f"{trouble.misses:>{len(str(shown[0].misses))}} times"
        say(row(f"  ✗ {times}  {name:<{max(map(len, names))}}  ", trouble.point))


def _duration(seconds: int) -> str:
    hours, minutes = divmod(math.ceil(seconds / 60), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"
