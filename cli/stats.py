"""`weakspot stats`."""

import json
import math
from dataclasses import asdict
from datetime import datetime

import click

from weakspot.app.progress import stats_report
from weakspot.app.words.stats import habits_in_words, totals_in_words
from weakspot.cli.columns import row
from weakspot.cli.shared import at_option, json_option, optional_subject, say, say_unreadable
from weakspot.reports.stats import Stats
from weakspot.trackers.markup import escape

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
    library, stats = stats_report(subject, at=at)
    subjects, unreadable = library
    say_unreadable(unreadable)
    if stats and as_json:
        say(json.dumps(asdict(stats), ensure_ascii=False, default=str))
    elif stats:
        several = len(subjects) > 1
        say(totals_in_words(library, stats))
        say("".join(f"  {label:<11}{part}\n" for label, part in habits_in_words(stats).items()))
        for chart, mastery in zip(_chart(stats), _mastery(stats), strict=True):
            say(f"{chart:<44}{mastery}".rstrip())
        _say_weakest_topics(stats, with_subject=several)
        _say_often_missed(stats, with_subject=several)
    elif not unreadable:
        from weakspot.cli.today import no_subjects  # here, since it loads all that a session needs

        raise no_subjects()
    return 1 if unreadable else 0


def _chart(stats: Stats) -> list[str]:
    most = max(day.answers for day in stats.days)
    eighths = [math.ceil(day.answers * _CHART_LINES * 8 / max(most, 1)) for day in stats.days]
    bars = [
        "".join(f" {_BLOCKS[min(max(height - 8 * line, 0), 8)] * 2}" for height in eighths)
        for line in reversed(range(_CHART_LINES))
    ]
    return [
        f"Answers in the last {len(stats.days)} days" + (f" (most: {most})" if most else ""),
        *bars,
        "".join(f"{day.day.day:>3}" for day in stats.days),
    ]


def _mastery(stats: Stats) -> list[str]:
    width, most = len(str(stats.points)), max(stats.mastery.values()) or 1
    bars = {name: "█" * math.ceil(n * _BAR_CELLS / most) for name, n in stats.mastery.items()}
    return ["Mastery", *(f" {name:<13} {n:>{width}} {bars[name]}" for name, n in stats.mastery.items())]


def _say_weakest_topics(stats: Stats, *, with_subject: bool) -> None:
    if stats.weakest_topics:
        say("\nWeakest topics")
    width = max((len(str(one.marks)) for one in stats.weakest_topics), default=0)
    for one in stats.weakest_topics:
        name = one.with_subject if with_subject else one.topic or one.subject
        say(row(f"  {one.right:>3.0%} right of {one.marks:<{width}}  ", escape(name)))


def _say_often_missed(stats: Stats, *, with_subject: bool) -> None:
    if shown := stats.missed_again[: _WEAKNESSES_SHOWN - len(stats.weakest_topics)]:
        more = f" ({len(shown)} of {len(stats.missed_again)}; --json lists all)"
        say("\nMissed again and again" + (more if shown != stats.missed_again else ""))
    names = [f"{one.subject} {one.id}" if with_subject else one.id for one in shown]
    for trouble, name in zip(shown, names, strict=True):
        times = f"{trouble.misses:>{len(str(shown[0].misses))}} times"
        say(row(f"  ✗ {times}  {name:<{max(map(len, names))}}  ", trouble.point))
