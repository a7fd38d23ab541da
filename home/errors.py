"""The one error that reaches a learner."""


class Refusal(Exception):
    """Something Weakspot won't or can't do. The message names the place, the cause and the fix."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message

    @staticmethod
    def of(error: "Refusal | OSError") -> "Refusal":
        """The refusal itself, or a disk error as a refusal."""
        if isinstance(error, Refusal):
            return error
        return Refusal("disk", f"{disk_cause(error)}; mend that, and try again")


def disk_cause(error: OSError) -> str:
    """A disk error as `file: cause`, without Python's errno prefix."""
    cause = (error.strerror or str(error)).lower()
    return f"{error.filename}: {cause}" if error.filename else cause
