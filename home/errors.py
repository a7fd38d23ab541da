"""The one error that reaches a learner."""

from pathlib import Path

from weakspot.home.messages import Message, about_file, filled_in, for_page


class Refusal(Exception):
    """Something Weakspot won't or can't do. The message names the place, the cause and the fix.

    A message with a path or a command in it is a `Message`, so that a page has words of its own.
    """

    def __init__(self, code: str, message: str) -> None:
        self.code = code
        self.message = str(message)
        self.in_both_forms = Message(message, for_page(message))
        super().__init__(self.message)

    @staticmethod
    def of(error: "Refusal | OSError") -> "Refusal":
        """The refusal itself, or a disk error as a refusal."""
        if isinstance(error, Refusal):
            return error
        return Refusal("disk", filled_in("{}; mend that, and try again", disk_cause(error)))


def disk_cause(error: OSError) -> str:
    """A disk error as `file: cause`, without Python's errno prefix."""
    cause = (error.strerror or str(error)).lower()
    return about_file(Path(str(error.filename)), cause) if error.filename else cause
