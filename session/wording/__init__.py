"""The sentences of a session, which every front end shows alike. They are made last, and never read back."""

from weakspot.session.wording.events import goodbye, news, outcome, replayed, summary_lines
from weakspot.session.wording.outlook import backlog, exam_plan, whats_due
from weakspot.session.wording.questions import (
    READY,
    label,
    remarks,
    say_lesson,
    say_marked,
    say_question,
    say_result,
    say_section,
    weak_spot_note,
)

__all__ = [
    "READY",
    "backlog",
    "exam_plan",
    "goodbye",
    "label",
    "news",
    "outcome",
    "remarks",
    "replayed",
    "say_lesson",
    "say_marked",
    "say_question",
    "say_result",
    "say_section",
    "summary_lines",
    "weak_spot_note",
    "whats_due",
]
