"""One study turn, from question to saved: the API that every front end calls."""

from weakspot.session.appeals import overrule, void
from weakspot.session.reply import Reply
from weakspot.session.sessions import end, start
from weakspot.session.turns import answer, hint, mark, skip, undo

__all__ = ["Reply", "answer", "end", "hint", "mark", "overrule", "skip", "start", "undo", "void"]
