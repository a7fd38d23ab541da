"""The only code that changes a tracker: lock, splice, history, replay."""

from weakspot.writer.save import Receipt, replay, save_answer, undo_last

__all__ = ["Receipt", "replay", "save_answer", "undo_last"]
