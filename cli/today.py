"""Bare `weakspot`: what is due, and what to do next."""

from datetime import datetime

from weakspot.app.today import Today, next_up, today
from weakspot.app.words.today import news_of, no_subjects_yet, plan_fields, plan_of, why_a_review
from weakspot.cli.columns import labelled
from weakspot.cli.shared import print_json, say
from weakspot.home.errors import Refusal

_FIRST_STEPS = """\
  weakspot demo --study            try the example subject
  weakspot ingest NAME FOLDER      make one from your own notes
  weakspot import NAME FILE        or from an Anki deck or a spreadsheet"""


def no_subjects() -> Refusal:
    return Refusal("no-subject", f"{no_subjects_yet()}\n\n{_FIRST_STEPS}")


def show_today(at: datetime | None, *, as_json: bool) -> None:
    subjects = today(at=at)
    if as_json:
        print_json([*map(_fields, subjects)])
        return
    if not subjects:
        say(no_subjects().message)
        return
    width = max(len(one.subject.name) for one in subjects)
    for one in subjects:
        news = f"{news_of(one)}\n{plan_of(one)}" if one.plan else news_of(one)
        say(labelled(f"{one.subject.name:<{width}}  ", news))
    if not (first := next_up(subjects)):
        say("\nNothing to study now. To add notes: weakspot ingest NAME FOLDER")
    elif first.is_plan_done:
        say(f"\nTo get ahead of the plan: weakspot study {first.subject.argument}")
    elif first.offer == "plan":
        say(f"\nNext: weakspot study {first.subject.argument} --plan")
    elif first.offer == "review":
        say("\n" + labelled("", why_a_review(first)))
        say(f"Next: weakspot study {first.subject.argument} --review")
    else:
        say(f"\nNext: weakspot study {first.subject.argument}")


def _fields(one: Today) -> dict[str, object]:
    return {
        "subject": one.subject.name,
        "news": news_of(one),
        "open": one.is_open,
        "due": one.waiting.due,
        "new": one.waiting.new,
        "plan": plan_fields(one.plan),
    }
