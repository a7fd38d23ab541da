"""One study turn, from question to saved: the API that every front end calls."""

from weakspot.session.actions import hint, overrule, skip, undo, void
from weakspot.session.answering import answer, mark
from weakspot.session.examining import examine
from weakspot.session.lifecycle import end, start
from weakspot.session.reply import Reply

__all__ = ["Reply", "answer", "end", "examine", "hint", "mark", "overrule", "skip", "start", "undo", "void"]
