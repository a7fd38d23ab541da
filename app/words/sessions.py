"""The kinds of session, in words."""

from weakspot.session.options import SessionOptions

_KINDS = {"mock": "the mock exam", "cram": "the cram", "review": "the review", "plan": "today's plan"}


def start_instead_in_words(options: SessionOptions) -> str:
    """The choice of ending an open session for the sake of this one."""
    kind = next((words for name, words in _KINDS.items() if name in options.given), "the new session")
    return f"end it, and start {kind}"
