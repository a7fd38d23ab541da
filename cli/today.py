"""Bare `weakspot`: what is due, and what to do next."""

from datetime import datetime

from weakspot.cli.shared import say
from weakspot.home.clock import local_time
from weakspot.home.places import home_folder
from weakspot.subjects.today import today

FIRST_STEPS = """\
  weakspot demo --study            try the example subject
  weakspot ingest NAME FOLDER      make one from your own notes"""


def show_today(at: datetime | None) -> None:
    subjects = today(local_time(at))
    if not subjects:
        say(f"There are no subjects in {home_folder()} yet.\n\n{FIRST_STEPS}")
        return
    width = max(len(one.subject.name) for one in subjects)
    for one in subjects:
        say(f"{one.subject.name:<{width}}  {one.news}")
    first = subjects[0]
    if first.backlog:
        say("\nMore re-tests wait than a usual session holds.")
        say(f"Next: weakspot study {first.subject.argument} --review")
    elif first.has_work:
        say(f"\nNext: weakspot study {first.subject.argument}")
    else:
        say("\nNothing to study now. To add notes: weakspot ingest NAME FOLDER")
