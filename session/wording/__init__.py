"""The sentences of a session, which every front end shows alike. They are made last, and never read back."""

from weakspot.session.wording.events import goodbye, news, outcome, replayed, summary_lines
from weakspot.session.wording.outlook import backlog, exam_plan, whats_due
from weakspot.session.wording.questions import label, remarks, say_marked, say_question, weak_spot_note

__all__ = [
    "backlog",
    "exam_plan",
    "goodbye",
    "label",
    "news",
    "outcome",
    "remarks",
    "replayed",
    "say_marked",
    "say_question",
    "summary_lines",
    "weak_spot_note",
    "whats_due",
]
