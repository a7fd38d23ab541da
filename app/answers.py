"""Saving an answer outside a session, for scripts: the public calls of `weakspot.writer`."""

from weakspot.writer import replay, save_answer, undo_last

__all__ = ["replay", "save_answer", "undo_last"]
